import type { Feature, LineString } from 'geojson';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { RoutingError } from '../../errors.ts';
import { formatPosition } from '../../geo/sphere.ts';
import { type Finder, finderFor } from '../../itinerary/finder.ts';
import { type Itinerary, snapAll } from '../../itinerary/itinerary.ts';
import { findLegs, type Leg } from '../../itinerary/legs.ts';
import { AS_END, AS_START, AS_VIA, movedToMain, type Snap, snapLimitsOf } from '../../snap/snap.ts';
import { type CellOptions, matrixFromSnaps } from '../matrix/cells.ts';
import { type RouteOptions, type RouteProperties, routeFeature } from '../route/index.ts';
import { bestOrder, type OrderOptions, type StopOrder, shapeOf } from './stop-order.ts';

export interface TripOptions
  extends OrderOptions,
    Pick<CellOptions, 'algorithm'>,
    Pick<RouteOptions, 'maxSnapMeters' | 'steps'> {}

/** A route whose waypoints and legs are in the order of visiting. */
export type Trip = Feature<LineString, RouteProperties & StopOrder>;

export interface TripPlan extends StopOrder {
  /** The stops in the order of visiting, a round trip's first again at the end. Some may have moved to the main part. */
  snaps: Snap[];
}

const MAX_STOPS = 5000;

export function trip(queryGraph: QueryGraph, stops: unknown, options: TripOptions): Trip {
  const plan = orderFromSnaps(queryGraph, snapAll(queryGraph, stops, snapLimitsOf(options)), options);
  const finder = finderFor(queryGraph, { algorithm: options.algorithm });
  const route = routeFeature(queryGraph, tripItinerary(queryGraph, finder, plan), finder, options.steps);
  return { ...route, properties: { order: plan.order, exact: plan.exact, ...route.properties } };
}

/** The best order of two or more snapped stops. Throws `NoRoute` if no order connects them all. */
export function orderFromSnaps(queryGraph: QueryGraph, stops: Snap[], options: TripOptions = {}): TripPlan {
  const size = stops.length;
  if (size > MAX_STOPS) {
    throw new RoutingError('TooBig', `The trip has ${size} stops; the limit is ${MAX_STOPS}. Split it up by district.`);
  }
  const { roundTrip, fixedStart, fixedEnd } = shapeOf(options);
  const roles = stops.map((_, stop) => {
    if (!roundTrip && fixedStart && stop === 0) return AS_START;
    return !roundTrip && fixedEnd && stop === size - 1 ? AS_END : AS_VIA;
  });
  const costsBetween = (snaps: Snap[]): Float64Array =>
    matrixFromSnaps(queryGraph, snaps, snaps, { algorithm: options.algorithm, distances: false }, false).weight;

  // A stop must be in one place for both of its legs, so stops move for the whole trip and not cell by cell.
  let snaps = stops;
  let costs = costsBetween(snaps);
  if (
    costs.some((cost, at) => cost === Infinity && roles[Math.floor(at / size)] & AS_START && roles[at % size] & AS_END)
  ) {
    snaps = stops.map((snap, stop) => movedToMain(queryGraph, snap, roles[stop]));
    if (snaps.some((snap, stop) => snap !== stops[stop])) costs = costsBetween(snaps);
  }
  const { order, exact } = bestOrder({ size, costs }, options);
  const visits = roundTrip ? [...order, order[0]] : order;
  const gap = visits.findIndex((stop, i) => i > 0 && costs[visits[i - 1] * size + stop] === Infinity);
  if (gap > 0) throw noTrip(queryGraph, snaps, costs, visits[gap - 1], visits[gap]);
  return { order, exact, snaps: visits.map((stop) => snaps[stop]) };
}

/** Each leg is routed by itself, as it was in the matrix: a vehicle that has stopped may leave either way. */
export function tripItinerary(queryGraph: QueryGraph, finder: Finder, { snaps }: TripPlan): Itinerary {
  const legs = snaps.slice(1).flatMap((to, i) => findLegs(queryGraph, finder, [snaps[i], to], false) as Leg[]);
  return { snaps, legs };
}

/** Blames whichever end of a missing leg is cut off from more of the stops. */
function noTrip(queryGraph: QueryGraph, snaps: Snap[], costs: Float64Array, from: number, to: number): RoutingError {
  const size = snaps.length;
  const gapsAt = (stop: number): number =>
    snaps.filter((_, other) => costs[stop * size + other] + costs[other * size + stop] === Infinity).length;
  const point = gapsAt(from) > gapsAt(to) ? from : to;
  const name = (stop: number): string => `point ${stop + 1} (${formatPosition(snaps[stop].location)})`;
  const cause = `no roads open to profile ${queryGraph.engine.profile.name} lead from ${name(from)} to ${name(to)}`;
  return new RoutingError('NoRoute', `No order connects all the stops: ${cause}. Move or drop point ${point + 1}.`, {
    point,
    location: snaps[point].location,
  });
}
