import { noRoute } from '../../itinerary/explain/index.ts';
import { ALGORITHMS, finderFor } from '../../itinerary/finder.ts';
import { findItinerary } from '../../itinerary/itinerary.ts';
import { alternativesFromSnaps } from '../../services/alternatives/index.ts';
import { type Call, QUICK, SLOW } from '../call.ts';
import { ApiError } from '../errors.ts';
import { geneticOptionsOf } from '../genetic-options.ts';
import { checkCount, LIMITS } from '../limits.ts';
import { badOption, type Options } from '../options.ts';
import { needsTotalsOnly, osrmRouteOf, routeFormatOf } from '../osrm-route.ts';
import { waypointWriter } from '../waypoints.ts';

const MAX_ALTERNATIVES = 3;

export function routeService(call: Call): object {
  const { options, points } = call;
  checkCount('coordinates', points.length, 2, LIMITS.routePoints);
  const limits = call.snapLimits();
  const format = routeFormatOf(options);
  const writeWaypoint = waypointWriter(options);
  const continueStraight = options.flag('continue_straight');
  const stops = stopsOf(options, points.length);
  const alternativeCount = alternativeCountOf(options);
  const wantsAlternatives = alternativeCount > 0 && points.length === 2;
  const algorithm = options.choice('algorithm', ALGORITHMS);
  const genetic = algorithm === 'genetic' ? geneticOptionsOf(options) : undefined;
  options.finish();
  if (genetic && wantsAlternatives) throw new ApiError('InvalidOptions', 'Alternatives need an exact algorithm.');

  call.needBySize(points.length, 10, LIMITS.routePoints, 5);
  if (genetic || algorithm === 'hierarchy') call.need(genetic || !call.isReady ? SLOW : QUICK);
  else if (wantsAlternatives || algorithm !== 'auto') call.need(points.length <= 5 ? QUICK : SLOW);
  const queryGraph = call.queryGraph();
  const snaps = call.snap(queryGraph, limits);
  const finder = finderFor(queryGraph, { ...genetic, algorithm }, needsTotalsOnly(format) && !wantsAlternatives);
  const found = wantsAlternatives
    ? alternativesFromSnaps(queryGraph, finder, snaps, { maxRoutes: alternativeCount + 1, continueStraight })
    : findItinerary(queryGraph, finder, snaps, continueStraight);
  if (typeof found === 'number') {
    call.need(QUICK);
    throw noRoute(queryGraph, snaps, found);
  }
  const itineraries = Array.isArray(found) ? found : [found];
  const ends = stops ? stops.map((stop) => itineraries[0].snaps[stop]) : itineraries[0].snaps;
  return {
    code: 'Ok',
    routes: itineraries.map((itinerary) => osrmRouteOf(queryGraph, itinerary, format, stops)),
    waypoints: writeWaypoint && ends.map((snap) => writeWaypoint(queryGraph, snap)),
  };
}

function alternativeCountOf(options: Options): number {
  const text = options.text('alternatives') ?? 'false';
  if (text === 'true' || text === 'false') return Number(text === 'true');
  if (!/^\d+$/.test(text)) throw badOption('alternatives', text, 'true, false or a whole number');
  checkCount('alternatives', Number(text), 0, MAX_ALTERNATIVES);
  return Number(text);
}

function stopsOf(options: Options, count: number): number[] | undefined {
  const stops = options.indexes('waypoints', count);
  if (
    !stops ||
    (stops[0] === 0 && stops.at(-1) === count - 1 && stops.every((stop, i) => i === 0 || stop > stops[i - 1]))
  ) {
    return stops;
  }
  throw new ApiError(
    'InvalidValue',
    `waypoints is ${stops.join(';')}; expected rising indexes from 0 to ${count - 1}.`,
  );
}
