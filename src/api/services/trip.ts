import { RoutingError } from '../../errors.ts';
import { finderFor } from '../../itinerary/finder.ts';
import { orderFromSnaps, type TripPlan, tripItinerary } from '../../services/trip/index.ts';
import type { Call } from '../call.ts';
import { ApiError } from '../errors.ts';
import { checkCount, LIMITS } from '../limits.ts';
import { osrmRouteOf, routeFormatOf } from '../osrm-route.ts';
import { waypointWriter } from '../waypoints.ts';

export function tripService(call: Call): object {
  const { options, points } = call;
  checkCount('coordinates', points.length, 2, LIMITS.tripPoints);
  const limits = call.snapLimits();
  const format = routeFormatOf(options);
  const writeWaypoint = waypointWriter(options);
  const roundTrip = options.flag('roundtrip') ?? true;
  const startsAtFirst = options.choice('source', ['any', 'first']) === 'first';
  const fixedEnd = options.choice('destination', ['any', 'last']) === 'last';
  const seed = options.number('seed');
  options.finish();
  call.needBySize(points.length, 0, 12, 5);

  const queryGraph = call.queryGraph();
  const snaps = call.snap(queryGraph, limits);
  let plan: TripPlan;
  try {
    plan = orderFromSnaps(queryGraph, snaps, {
      roundTrip,
      fixedStart: startsAtFirst || (roundTrip && !fixedEnd),
      fixedEnd,
      seed,
    });
  } catch (error) {
    throw error instanceof RoutingError && error.code === 'NoRoute'
      ? new ApiError('NoTrips', error.message, error.details)
      : error;
  }
  const waypointAt = (stop: number): object => {
    const visit = plan.order.indexOf(stop);
    return { ...writeWaypoint?.(queryGraph, plan.snaps[visit]), waypoint_index: visit, trips_index: 0 };
  };
  return {
    code: 'Ok',
    trips: [osrmRouteOf(queryGraph, tripItinerary(queryGraph, finderFor(queryGraph, {}), plan), format)],
    waypoints: writeWaypoint && points.map((_, stop) => waypointAt(stop)),
  };
}
