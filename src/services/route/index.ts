import type { Feature, LineString } from 'geojson';
import type { QueryGraph } from '../../engine/query-graph.ts';
import type { LonLat } from '../../geo/sphere.ts';
import { type Step, stepsOf } from '../../guidance/steps.ts';
import { noRoute } from '../../itinerary/explain/index.ts';
import { type Finder, type FinderOptions, finderFor } from '../../itinerary/finder.ts';
import { findItinerary, type Itinerary, snapAll } from '../../itinerary/itinerary.ts';
import { edgeSpansOf } from '../../itinerary/legs.ts';
import { lineOf, sourceIdsOf } from '../../itinerary/line.ts';
import { reported } from '../../itinerary/rounding.ts';
import type { SourceId } from '../../network/network.ts';
import { type Snap, snapLimitsOf } from '../../snap/snap.ts';

export interface RouteOptions extends FinderOptions {
  /** How far from a road a point may lie. Default 5000. */
  maxSnapMeters?: number;
  /** Forbids reversing at a via point. Default: on for cars. */
  continueStraight?: boolean;
  /** Adds turn-by-turn steps to each leg. */
  steps?: boolean;
}

export interface Waypoint {
  /** Where on the road the point was put. */
  location: LonLat;
  snapMeters: number;
  /** The nearest road gave no route, so the point was moved to the main part of the network. */
  movedToMainNetwork: boolean;
}

export interface RouteLeg {
  distanceMeters: number;
  durationSeconds: number;
  /** What was minimised: seconds, metres or the user's cost. Unlike the other two, it may hold penalties. */
  weight: number;
  steps?: Step[];
}

export interface RouteProperties extends Omit<RouteLeg, 'steps'> {
  algorithm: Finder['algorithm'];
  waypoints: Waypoint[];
  legs: RouteLeg[];
  /** The ways or features travelled, in order. */
  sourceIds: SourceId[];
  /** What the search cost: the vertices that it settled or, for the genetic algorithm, expanded. */
  settledVertices: number;
}

export type Route = Feature<LineString, RouteProperties>;

export function route(queryGraph: QueryGraph, points: unknown, options: RouteOptions): Route {
  const snaps = snapAll(queryGraph, points, snapLimitsOf(options));
  const finder = finderFor(queryGraph, options);
  const itinerary = findItinerary(queryGraph, finder, snaps, options.continueStraight);
  if (typeof itinerary === 'number') throw noRoute(queryGraph, snaps, itinerary);
  return routeFeature(queryGraph, itinerary, finder, options.steps);
}

export function waypointOf({ location, meters, isMoved }: Snap): Waypoint {
  return { location, snapMeters: reported(meters), movedToMainNetwork: isMoved };
}

export function routeFeature(
  queryGraph: QueryGraph,
  itinerary: Itinerary,
  { algorithm, work }: Pick<Finder, 'algorithm' | 'work'>,
  withSteps = false,
): Route {
  const { weightScale } = queryGraph.engine.roads;
  const { snaps } = itinerary;
  let meters = 0;
  let seconds = 0;
  let cost = 0;
  const legs = itinerary.legs.map((leg, i) => {
    meters += leg.meters;
    seconds += leg.seconds;
    cost += leg.cost;
    const summary: RouteLeg = {
      distanceMeters: reported(leg.meters),
      durationSeconds: reported(leg.seconds),
      weight: leg.cost / weightScale,
    };
    if (withSteps) summary.steps = stepsOf(queryGraph, edgeSpansOf(queryGraph, leg), snaps[i], snaps[i + 1]);
    return summary;
  });
  return {
    type: 'Feature',
    properties: {
      distanceMeters: reported(meters),
      durationSeconds: reported(seconds),
      weight: cost / weightScale,
      algorithm,
      waypoints: snaps.map(waypointOf),
      legs,
      sourceIds: sourceIdsOf(queryGraph, itinerary.legs),
      settledVertices: work,
    },
    geometry: { type: 'LineString', coordinates: lineOf(queryGraph, itinerary) },
  };
}
