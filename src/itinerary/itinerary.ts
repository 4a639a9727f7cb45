// The one way from points to a route, for the library, the server and the batch alike.
import type { Journey } from '../engine/journey.ts';
import type { QueryGraph } from '../engine/query-graph.ts';
import { RoutingError } from '../errors.ts';
import { boolean, type OptionsOf } from '../options.ts';
import { isMotorVehicle } from '../profile/profile.ts';
import { type SnapSettings, snapAll } from '../snap/options.ts';
import { AS_END, AS_START, AS_VIA, movedToMain, type Snap } from '../snap/snap.ts';
import { noRoute } from './explain/index.ts';
import type { Finder } from './finder.ts';
import { type FinderSettings, finderFor } from './finders.ts';
import type { Leg } from './leg.ts';
import { findLegs } from './legs.ts';
import { TimedFinder } from './timed-finder.ts';

/** A found route, before it is put into any output format. */
export interface Itinerary<By = Pick<Finder, 'algorithm' | 'work'>> {
  snaps: Snap[];
  legs: Leg[];
  /** Which of the request's points each snap is, if they are not in the order given. */
  points?: number[];
  /** What found it. */
  finder: By;
}

export const VIA_OPTIONS = {
  continueStraight: boolean({
    help: 'never turn round at a stop on the way (default for cars and lorries)',
    helpIfFalse: 'allow turning round there',
    parameter: 'continue_straight',
  }),
};

export interface ItinerarySettings extends SnapSettings, FinderSettings, OptionsOf<typeof VIA_OPTIONS> {
  /** Finding out why there is no route can take as long as a thousand routes. This is called first, and may throw. */
  beforeExplaining?: () => void;
}

/** The best route through a user's points. Throws if there is none. */
export function planItinerary(
  queryGraph: QueryGraph,
  points: unknown,
  settings: ItinerarySettings,
  finder?: Finder,
): Itinerary<Finder> {
  const snaps = snapAll(queryGraph, points, settings);
  const found = findItinerary(queryGraph, finder ?? finderFor(queryGraph, settings), snaps, settings.continueStraight);
  if (typeof found !== 'number') return found;
  throw noRoute(queryGraph, snaps, found, settings.beforeExplaining);
}

/** `planItinerary` by the clock. If there is no route, the points may move to roads that are open at departure. */
export function planJourney(journey: Journey, points: unknown, settings: ItinerarySettings): Itinerary {
  const { queryGraph } = journey;
  const { continueStraight } = settings;
  const finder = new TimedFinder(journey, settings);
  const snaps = snapAll(queryGraph, points, settings);
  let found = findItinerary(queryGraph, finder, snaps, continueStraight);
  if (typeof found !== 'number') return found;

  const atDeparture = journey.atDeparture();
  const moved = allMovedToMain(atDeparture, snapAll(atDeparture, points, settings)).map((snap, i) =>
    snap.meters > snaps[i].meters ? { ...snap, isMoved: true } : snaps[i],
  );
  if (moved.some((snap, i) => snap !== snaps[i])) found = findItinerary(queryGraph, finder, moved, continueStraight);
  if (typeof found !== 'number') return found;

  // This throws if the time is not to blame.
  planItinerary(queryGraph, points, { ...settings, algorithm: 'astar' });
  throw new RoutingError(
    'NoRoute',
    `No route from point ${found + 1} to point ${found + 2}: each way there is closed at the time it is reached. Leave at another time.`,
    { point: found, reason: 'time', location: snaps[found + 1].location },
  );
}

function allMovedToMain(queryGraph: QueryGraph, snaps: Snap[]): Snap[] {
  const last = snaps.length - 1;
  return snaps.map((snap, i) => movedToMain(queryGraph, snap, i === 0 ? AS_START : i === last ? AS_END : AS_VIA));
}

/**
 * Routes through the snaps. If that fails, those that the main part of the network does not serve may move onto it.
 * Returns the index of the first leg that has no way if there is still no route.
 */
export function findItinerary<By extends Finder | TimedFinder>(
  queryGraph: QueryGraph,
  finder: By,
  snaps: Snap[],
  continueStraight = isMotorVehicle(queryGraph.engine.profile),
): Itinerary<By> | number {
  const legs = findLegs(queryGraph, finder, snaps, continueStraight);
  if (typeof legs !== 'number') return { snaps, legs, finder };
  const moved = allMovedToMain(queryGraph, snaps);
  if (moved.every((snap, i) => snap === snaps[i])) return legs;
  const movedLegs = findLegs(queryGraph, finder, moved, continueStraight);
  return typeof movedLegs === 'number' ? movedLegs : { snaps: moved, legs: movedLegs, finder };
}
