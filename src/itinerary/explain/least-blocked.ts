import type { QueryGraph } from '../../engine/query-graph.ts';
import { MinHeap } from '../../graph/heap.ts';
import { edgeOf, reverseOf } from '../../network/directed-edge.ts';
import type { Tags } from '../../network/tags.ts';
import { isBarrier } from '../../profile/rules/barriers.ts';
import type { Vehicle } from '../../profile/vehicles.ts';
import type { EdgePosition } from '../../snap/edge-positions.ts';
import type { Snap } from '../../snap/snap.ts';

/** In metres. A request's own closures are the first suspects, and a road of the wrong kind the last. */
const PENALTY = { closure: 1e7, 'one-way': 1e10, barrier: 1e10, 'closed-road': 2e10 };
const NONE = -1;

export function faultOf(
  { arrays, open, avoided }: QueryGraph,
  directedEdge: number,
): 'closure' | 'one-way' | 'closed-road' | undefined {
  if (arrays.edgeWeight[directedEdge] < Infinity)
    return avoided.closedSpans.has(edgeOf(directedEdge)) ? 'closure' : undefined;
  const { edgeWeight } = open.arrays;
  if (edgeWeight[directedEdge] < Infinity) return 'closure';
  return edgeWeight[reverseOf(directedEdge)] < Infinity ? 'one-way' : 'closed-road';
}

/** The tags of the barrier at the start of a directed edge, if there is one. */
export function barrierBefore({ network }: QueryGraph, vehicle: Vehicle, directedEdge: number): Tags | undefined {
  const tagSet = network.arrays.junctionTags[network.arrays.origin[directedEdge]];
  return tagSet !== 0 && isBarrier(vehicle, network.tagSets.get(tagSet)) ? network.tagSets.get(tagSet) : undefined;
}

/** The directed edges of the way that breaks the fewest rules. Turn restrictions cost nothing here. */
export function leastBlockedPath(queryGraph: QueryGraph, vehicle: Vehicle, from: Snap, to: Snap): number[] {
  const { origin, exits, junctionFirstExit, edgeMeters } = queryGraph.network.arrays;
  const costOf = (directedEdge: number): number => {
    const fault = faultOf(queryGraph, directedEdge);
    return edgeMeters[edgeOf(directedEdge)] + (fault ? PENALTY[fault] : 0);
  };
  const costAfterJunction = (directedEdge: number): number =>
    costOf(directedEdge) + (barrierBefore(queryGraph, vehicle, directedEdge) ? PENALTY.barrier : 0);
  const bothWays = (edgePositions: EdgePosition[]): EdgePosition[] =>
    edgePositions.flatMap(({ directedEdge, fraction }) => [
      { directedEdge, fraction },
      { directedEdge: reverseOf(directedEdge), fraction: 1 - fraction },
    ]);

  const cost = new Float64Array(queryGraph.network.junctionCount).fill(Infinity);
  const arrival = new Int32Array(cost.length);
  const isStart = new Uint8Array(cost.length);
  const heap = new MinHeap();
  const reach = (junction: number, directedEdge: number, total: number, start: number): void => {
    if (total >= cost[junction]) return;
    cost[junction] = total;
    arrival[junction] = directedEdge;
    isStart[junction] = start;
    heap.push(junction, total);
  };
  const ends = bothWays(to.edgePositions).filter(({ fraction }) => fraction < 1);
  const costTo = ({ directedEdge, fraction }: EdgePosition): number =>
    cost[origin[directedEdge]] + (fraction > 0 ? costAfterJunction(directedEdge) : 0);
  for (const { directedEdge, fraction } of bothWays(from.edgePositions)) {
    if (fraction > 0)
      reach(
        origin[reverseOf(directedEdge)],
        fraction < 1 ? directedEdge : NONE,
        fraction < 1 ? costOf(directedEdge) : 0,
        1,
      );
  }
  const endJunctions = new Set(ends.map(({ directedEdge }) => origin[directedEdge]));
  for (let best = Infinity; heap.leastKey() < best; ) {
    const total = heap.leastKey();
    const junction = heap.pop();
    if (total > cost[junction]) continue;
    if (endJunctions.has(junction)) best = Math.min(...ends.map(costTo));
    for (let at = junctionFirstExit[junction]; at < junctionFirstExit[junction + 1]; at++) {
      reach(origin[reverseOf(exits[at])], exits[at], total + costAfterJunction(exits[at]), 0);
    }
  }

  const end = ends.reduce((a, b) => (costTo(b) < costTo(a) ? b : a));
  const path = end.fraction > 0 ? [end.directedEdge] : [];
  for (let junction = origin[end.directedEdge]; arrival[junction] !== NONE; junction = origin[arrival[junction]]) {
    path.push(arrival[junction]);
    if (isStart[junction]) break;
  }
  return path.reverse();
}
