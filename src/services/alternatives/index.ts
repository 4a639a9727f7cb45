import type { QueryGraph } from '../../engine/query-graph.ts';
import { checkChoice, checkInteger, checkNumber, invalidInput } from '../../errors.ts';
import { noRoute } from '../../itinerary/explain/index.ts';
import { ALGORITHMS, type Finder, finderFor } from '../../itinerary/finder.ts';
import { findItinerary, type Itinerary, snapAll } from '../../itinerary/itinerary.ts';
import { type Snap, snapLimitsOf } from '../../snap/snap.ts';
import { type Route, type RouteOptions, routeFeature } from '../route/index.ts';
import { chooseLegs } from './choose.ts';

export interface AlternativeOptions extends RouteOptions {
  /** How many routes at most, the best included. Default 3. */
  maxRoutes?: number;
  /** How much dearer than the best an alternative may be. Default 0.25. */
  maxExtra?: number;
  /** How much of an alternative may run on the routes before it. Default 0.7. */
  maxShared?: number;
}

const MAX_ROUTES = 10;
const EXACT_ALGORITHMS = ALGORITHMS.filter((name) => name !== 'genetic');

export function alternatives(queryGraph: QueryGraph, points: unknown, options: AlternativeOptions): Route[] {
  const snaps = snapAll(queryGraph, points, snapLimitsOf(options));
  if (snaps.length > 2) {
    throw invalidInput(`Alternatives were asked for ${snaps.length} points; expected two. Ask for each leg by itself.`);
  }
  // Alternatives are measured against the best route, so the search must be exact.
  const algorithm = checkChoice('The algorithm for alternatives', options.algorithm ?? 'auto', EXACT_ALGORITHMS);
  const finder = finderFor(queryGraph, { algorithm, landmarks: options.landmarks });
  const found = alternativesFromSnaps(queryGraph, finder, snaps, options);
  if (typeof found === 'number') throw noRoute(queryGraph, snaps, found);
  return found.map((itinerary) => routeFeature(queryGraph, itinerary, finder, options.steps));
}

/**
 * The best itinerary, then its alternatives; with via points, the best alone. If there is no route it returns the
 * failed leg, as `findItinerary` does. The finder must be exact and give whole paths.
 */
export function alternativesFromSnaps(
  queryGraph: QueryGraph,
  finder: Finder,
  snaps: Snap[],
  { maxRoutes = 3, maxExtra = 0.25, maxShared = 0.7, continueStraight }: AlternativeOptions = {},
): Itinerary[] | number {
  const rules = {
    maxRoutes: checkInteger('maxRoutes', maxRoutes, 1, MAX_ROUTES),
    maxExtra: checkNumber('maxExtra', maxExtra, 0, 10),
    maxShared: checkNumber('maxShared', maxShared, 0, 1),
  };
  const best = findItinerary(queryGraph, finder, snaps, continueStraight);
  if (typeof best === 'number') return best;
  if (snaps.length > 2 || maxRoutes === 1 || best.legs[0].cost === 0) return [best];
  return chooseLegs(queryGraph, finder, best, rules).map((leg) => ({ snaps: best.snaps, legs: [leg] }));
}
