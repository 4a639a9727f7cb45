import { MinHeap } from '../../graph/heap.ts';
import type { Tags } from '../../network/tags.ts';
import { isBarrier } from '../../profile/access.ts';
import type { Vehicle } from '../../profile/vehicles.ts';
import type { Snap, Spot } from '../snap.ts';
import type { Terrain } from '../terrain.ts';

/** In metres. A request's own closures are the first suspects, and a road of the wrong kind the last. */
const PENALTY = { closure: 1e7, 'one-way': 1e10, barrier: 1e10, 'closed-road': 2e10 };
const NONE = -1;

export function faultOf({ arrays, engine }: Terrain, edge: number): 'closure' | 'one-way' | 'closed-road' | undefined {
  if (arrays.edgeWeight[edge] < Infinity) return undefined;
  const { edgeWeight } = engine.roads.arrays;
  if (edgeWeight[edge] < Infinity) return 'closure';
  return edgeWeight[edge ^ 1] < Infinity ? 'one-way' : 'closed-road';
}

/** The tags of the barrier at the start of a directed edge, if there is one. */
export function barrierBefore({ network }: Terrain, vehicle: Vehicle, edge: number): Tags | undefined {
  const tagSet = network.arrays.junctionTags[network.arrays.origin[edge]];
  return tagSet !== 0 && isBarrier(vehicle, network.tagSets.get(tagSet)) ? network.tagSets.get(tagSet) : undefined;
}

/** The directed edges of the way that breaks the fewest rules. Turn restrictions cost nothing here. */
export function leastBlockedPath(terrain: Terrain, vehicle: Vehicle, from: Snap, to: Snap): number[] {
  const { origin, exits, junctionFirstExit, edgeMeters } = terrain.network.arrays;
  const costOf = (edge: number): number => {
    const fault = faultOf(terrain, edge);
    return edgeMeters[edge >> 1] + (fault ? PENALTY[fault] : 0);
  };
  const costAfterJunction = (edge: number): number =>
    costOf(edge) + (barrierBefore(terrain, vehicle, edge) ? PENALTY.barrier : 0);
  const bothWays = (spots: Spot[]): Spot[] =>
    spots.flatMap(({ edge, fraction }) => [
      { edge, fraction },
      { edge: edge ^ 1, fraction: 1 - fraction },
    ]);

  const cost = new Float64Array(terrain.network.junctionCount).fill(Infinity);
  const arrival = new Int32Array(cost.length);
  const isStart = new Uint8Array(cost.length);
  const heap = new MinHeap();
  const reach = (junction: number, edge: number, total: number, start: number): void => {
    if (total >= cost[junction]) return;
    cost[junction] = total;
    arrival[junction] = edge;
    isStart[junction] = start;
    heap.push(junction, total);
  };
  const ends = bothWays(to.spots).filter(({ fraction }) => fraction < 1);
  const costTo = ({ edge, fraction }: Spot): number =>
    cost[origin[edge]] + (fraction > 0 ? costAfterJunction(edge) : 0);
  for (const { edge, fraction } of bothWays(from.spots)) {
    if (fraction > 0) reach(origin[edge ^ 1], fraction < 1 ? edge : NONE, fraction < 1 ? costOf(edge) : 0, 1);
  }
  const endJunctions = new Set(ends.map(({ edge }) => origin[edge]));
  for (let best = Infinity; heap.leastKey() < best; ) {
    const total = heap.leastKey();
    const junction = heap.pop();
    if (total > cost[junction]) continue;
    if (endJunctions.has(junction)) best = Math.min(...ends.map(costTo));
    for (let at = junctionFirstExit[junction]; at < junctionFirstExit[junction + 1]; at++) {
      reach(origin[exits[at] ^ 1], exits[at], total + costAfterJunction(exits[at]), 0);
    }
  }

  const end = ends.reduce((a, b) => (costTo(b) < costTo(a) ? b : a));
  const path = end.fraction > 0 ? [end.edge] : [];
  for (let junction = origin[end.edge]; arrival[junction] !== NONE; junction = origin[arrival[junction]]) {
    path.push(arrival[junction]);
    if (isStart[junction]) break;
  }
  return path.reverse();
}
