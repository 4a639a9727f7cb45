import type { Journey } from '../../engine/journey.ts';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { FINDER_OPTIONS } from '../../itinerary/finders.ts';
import { planItinerary, planJourney, VIA_OPTIONS } from '../../itinerary/itinerary.ts';
import type { OptionsOf, SettingsOf } from '../../options.ts';
import { STOP_OPTIONS } from '../../snap/options.ts';
import { REQUEST_OPTIONS } from '../request.ts';
import { type Route, routeFeature, STEP_OPTIONS } from '../route-feature.ts';

export const ROUTE_OPTIONS = {
  ...STOP_OPTIONS,
  ...VIA_OPTIONS,
  ...STEP_OPTIONS,
  ...REQUEST_OPTIONS,
  ...FINDER_OPTIONS,
};
export type RouteOptions = OptionsOf<typeof ROUTE_OPTIONS>;

export function route(queryGraph: QueryGraph, points: unknown, settings: SettingsOf<typeof ROUTE_OPTIONS>): Route {
  return routeFeature(queryGraph, planItinerary(queryGraph, points, settings), settings.steps);
}

export function timedRoute(journey: Journey, points: unknown, settings: SettingsOf<typeof ROUTE_OPTIONS>): Route {
  return routeFeature(journey.queryGraph, planJourney(journey, points, settings), settings.steps);
}
