import { METERS_PER_DEGREE, RADIANS, wrapLongitude } from '../geo/sphere.ts';
import { isBackward, reverseOf } from '../network/directed-edge.ts';
import type { Network } from '../network/network.ts';
import { ROUNDABOUT, type RoadGraphArrays } from './road-graph.ts';

type Roads = Pick<RoadGraphArrays, 'edgeWeight' | 'edgeFlags'>;

// A driver judges a turn by where the road leads, not by how its first few metres are drawn.
const NEAR_METERS = 10;
const FAR_METERS = 40;
const HALF_LANE_METERS = 1.6;
/** Following a roundabout's curve is no turn, so there only its first metres count. */
const ROUNDABOUT_METERS = 2;
const MAX_EDGES = 8;

/** The direction in which a directed edge leaves its junction: that of the far view if it is straight, else the near. */
export function exitBearing(network: Network, roads: Roads, exit: number): number {
  const isRoundabout = (roads.edgeFlags[exit] | roads.edgeFlags[reverseOf(exit)]) & ROUNDABOUT;
  let view = viewAhead(network, roads, exit, isRoundabout ? ROUNDABOUT_METERS : FAR_METERS);
  if (!isStraight(view)) view = viewAhead(network, roads, exit, NEAR_METERS);
  return (Math.atan2(view[view.length - 2], view[view.length - 1]) / RADIANS + 360) % 360;
}

/**
 * The road's shape for some metres, as east and north of its junction in turn. The view runs on through junctions
 * where only closed roads branch off, such as a pedestrian crossing for a car.
 */
function viewAhead(network: Network, { edgeWeight }: Roads, exit: number, meters: number): number[] {
  const { points } = network.arrays;
  const eastScale = METERS_PER_DEGREE * Math.cos(points[2 * network.firstPointOf(exit) + 1] * RADIANS);
  const view: number[] = [];
  let east = 0;
  let north = 0;
  let remaining = meters;
  for (let directedEdge = exit, count = 0; directedEdge >= 0 && count < MAX_EDGES; count++) {
    const step = isBackward(directedEdge) ? -2 : 2;
    const last = 2 * network.firstPointOf(reverseOf(directedEdge));
    for (let at = 2 * network.firstPointOf(directedEdge); at !== last; at += step) {
      const eastward = wrapLongitude(points[at + step] - points[at]) * eastScale;
      const northward = (points[at + step + 1] - points[at + 1]) * METERS_PER_DEGREE;
      const length = Math.sqrt(eastward * eastward + northward * northward);
      const share = Math.min(1, remaining / length);
      east += share * eastward;
      north += share * northward;
      view.push(east, north);
      remaining -= length;
      if (remaining <= 0) return view;
    }
    directedEdge = onlyContinuation(network, edgeWeight, directedEdge);
  }
  return view;
}

function isStraight(view: number[]): boolean {
  const east = view[view.length - 2];
  const north = view[view.length - 1];
  const limit = HALF_LANE_METERS * Math.sqrt(east * east + north * north);
  for (let at = 0; at < view.length - 2; at += 2) {
    if (Math.abs(view[at] * north - view[at + 1] * east) >= limit) return false;
  }
  return true;
}

/** The one other open road at the end of `directedEdge`, or -1. */
function onlyContinuation(network: Network, edgeWeight: Float64Array, directedEdge: number): number {
  const { exits, junctionFirstExit } = network.arrays;
  const junction = network.destinationOf(directedEdge);
  let found = -1;
  for (let at = junctionFirstExit[junction]; at < junctionFirstExit[junction + 1]; at++) {
    const exit = exits[at];
    if (exit === reverseOf(directedEdge) || Math.min(edgeWeight[exit], edgeWeight[reverseOf(exit)]) === Infinity)
      continue;
    if (found >= 0) return -1;
    found = exit;
  }
  return found;
}
