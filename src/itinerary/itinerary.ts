import type { QueryGraph } from '../engine/query-graph.ts';
import { invalidInput, quote, RoutingError } from '../errors.ts';
import { isMotorVehicle } from '../profile/profile.ts';
import { AS_END, AS_START, AS_VIA, movedToMain, type Snap, type SnapLimits, snapPoint } from '../snap/snap.ts';
import type { Finder } from './finder.ts';
import { findLegs, type Leg } from './legs.ts';

/** A found route, before it is put into any output format. */
export interface Itinerary {
  snaps: Snap[];
  legs: Leg[];
}

const MAX_POINTS = 10_000;

export function snapAll(queryGraph: QueryGraph, points: unknown, limits: SnapLimits): Snap[] {
  if (!Array.isArray(points) || points.length < 2) {
    throw invalidInput(
      `The points are ${quote(points)}; expected a list of at least two, as [[lon, lat], [lon, lat]].`,
    );
  }
  if (points.length > MAX_POINTS) {
    throw new RoutingError('TooBig', `The route has ${points.length} points; the limit is ${MAX_POINTS}. Split it up.`);
  }
  const snaps: Snap[] = [];
  for (let index = 0; index < points.length; index++) snaps.push(snapPoint(queryGraph, points[index], index, limits));
  return snaps;
}

/**
 * Routes through the snaps. If that fails, those that the main part of the network does not serve may move onto it.
 * Returns the index of the first leg that has no way if there is still no route.
 */
export function findItinerary(
  queryGraph: QueryGraph,
  finder: Finder,
  snaps: Snap[],
  continueStraight = isMotorVehicle(queryGraph.engine.profile),
): Itinerary | number {
  const legs = findLegs(queryGraph, finder, snaps, continueStraight);
  if (typeof legs !== 'number') return { snaps, legs };
  const last = snaps.length - 1;
  const moved = snaps.map((snap, i) =>
    movedToMain(queryGraph, snap, i === 0 ? AS_START : i === last ? AS_END : AS_VIA),
  );
  if (moved.every((snap, i) => snap === snaps[i])) return legs;
  const movedLegs = findLegs(queryGraph, finder, moved, continueStraight);
  return typeof movedLegs === 'number' ? movedLegs : { snaps: moved, legs: movedLegs };
}
