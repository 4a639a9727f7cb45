// Why a profile cannot travel between two points that roads connect: the way that breaks the fewest rules is found,
// and the first rule that it breaks beyond all that the traveller can reach is the cause.
import { formatPosition, type LonLat } from '../../geo/sphere.ts';
import { MinHeap } from '../../graph/heap.ts';
import { roadClassOf, type Tags } from '../../network/tags.ts';
import { isBarrier } from '../../profile/access.ts';
import { passageOf } from '../../profile/passage.ts';
import { vehicleOf } from '../../profile/profile.ts';
import { BUILT_IN_PROFILES, VEHICLES, type Vehicle } from '../../profile/vehicles.ts';
import type { Snap, Spot } from '../snap.ts';
import { approachesTo, departuresFrom, totalsAlongEdge } from '../terminals.ts';
import type { Terrain } from '../terrain.ts';
import { type Cause, type NoRouteReason, roadName } from './cause.ts';

/** In metres. A request's own closures are the first suspects, and a road of the wrong kind the last. */
const PENALTY = { closure: 1e7, 'one-way': 1e10, barrier: 1e10, 'closed-road': 2e10 };
const NONE = -1;
const TELLING_KEYS = [
  'access',
  'vehicle',
  'motor_vehicle',
  'motorcar',
  'bicycle',
  'foot',
  'area',
  'construction',
  'maxheight',
  'maxwidth',
  'maxweight',
];

/** Undefined if there is a route from `from` to `to` after all. */
export function blockage(terrain: Terrain, from: Snap, to: Snap): Cause | undefined {
  const isReached = reachedEdges(terrain, from, to);
  if (!isReached) return undefined;
  const { network, engine } = terrain;
  const vehicle = vehicleOf(engine.profile);
  const path = leastBlockedPath(terrain, vehicle, from, to);
  const startsInside = from.spots.every(({ fraction }) => fraction % 1 !== 0);
  const placeOf = (step: number): LonLat =>
    step === 0 && startsInside ? from.location : network.position(network.firstPointOf(path[step]));
  const cause = (reason: NoRouteReason, step: number, found: string): Cause => {
    const text = `${found} at ${formatPosition(placeOf(step))}.${mendOf(terrain, path, reason)}`;
    return { reason, location: placeOf(step), text };
  };

  const next =
    path.findLastIndex(
      (edge, step) => step < path.length - 1 && (isReached[edge] || (step === 0 && !faultOf(terrain, edge))),
    ) + 1;
  const profile = `profile ${engine.profile.name}`;
  for (let step = next; step < path.length; step++) {
    const barrier = step > 0 && barrierBefore(terrain, vehicle, path[step]);
    if (barrier) return cause('barrier', step, `a barrier (${listTags(barrier, ['barrier'])}) stops ${profile}`);
    const fault = faultOf(terrain, path[step]);
    if (!fault) continue;
    const [road, tags] = [roadName(network, path[step] >> 1), network.edgeTags(path[step] >> 1)];
    if (fault === 'closure') return cause(fault, step, `this request's closures shut ${road}`);
    if (fault === 'one-way') return cause(fault, step, `the way there leads against the one-way ${road}`);
    const why = listTags({ ...tags, class: roadClassOf(tags) }, ['class']);
    return cause(fault, step, `the way there takes ${road}, which is closed to ${profile} (${why}),`);
  }
  const turn = next > 0 ? ` from ${roadName(network, path[next - 1] >> 1)}` : '';
  return cause('ban', next, `a turn restriction bans the turn${turn} onto ${roadName(network, path[next] >> 1)}`);
}

function listTags(tags: Tags, first: string[]): string {
  const keys = [...first, ...TELLING_KEYS].filter((key) => tags[key] !== undefined);
  return keys.map((key) => `${key}=${tags[key]?.slice(0, 40)}`).join(', ');
}

/** Marks the directed edges that a traveller can turn onto; undefined if `to` can be reached. */
function reachedEdges(terrain: Terrain, from: Snap, to: Snap): Uint8Array | undefined {
  const { firstArc, head, weight, arcEdge } = terrain.arrays;
  const departures = departuresFrom(terrain, from);
  if (departures.some((departure) => to.spots.some((spot) => totalsAlongEdge(terrain, departure, spot))))
    return undefined;
  const isReached = new Uint8Array(2 * terrain.network.edgeCount);
  const isQueued = new Uint8Array(firstArc.length);
  const queue = departures.map(({ vertex }) => vertex);
  for (const vertex of queue) isQueued[vertex] = 1;
  for (let i = 0; i < queue.length; i++) {
    for (let arc = firstArc[queue[i]]; arc < firstArc[queue[i] + 1]; arc++) {
      if (weight[arc] === Infinity) continue;
      isReached[arcEdge[arc]] = 1;
      if (!isQueued[head[arc]]) queue.push(head[arc]);
      isQueued[head[arc]] = 1;
    }
  }
  return approachesTo(terrain, to).some(({ vertex, cost }) => isQueued[vertex] && cost < Infinity)
    ? undefined
    : isReached;
}

function faultOf({ arrays, engine }: Terrain, edge: number): 'closure' | 'one-way' | 'closed-road' | undefined {
  if (arrays.edgeWeight[edge] < Infinity) return undefined;
  const { edgeWeight } = engine.roads.arrays;
  if (edgeWeight[edge] < Infinity) return 'closure';
  return edgeWeight[edge ^ 1] < Infinity ? 'one-way' : 'closed-road';
}

/** The tags of the barrier at the start of a directed edge, if there is one. */
function barrierBefore({ network }: Terrain, vehicle: Vehicle, edge: number): Tags | undefined {
  const tagSet = network.arrays.junctionTags[network.arrays.origin[edge]];
  return tagSet !== 0 && isBarrier(vehicle, network.tagSets.get(tagSet)) ? network.tagSets.get(tagSet) : undefined;
}

/** The directed edges of the way that breaks the fewest rules. Turn restrictions cost nothing here. */
function leastBlockedPath(terrain: Terrain, vehicle: Vehicle, from: Snap, to: Snap): number[] {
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

/** The sentence that names what would mend it; empty if nothing would. */
function mendOf(terrain: Terrain, path: number[], reason: NoRouteReason): string {
  const { network, engine } = terrain;
  if (reason === 'closure') return ' Lift that closure, or move the point.';
  if (network.arrays.roadFixedWeight.length > 0) return '';
  const canTravel = (vehicle: Vehicle): boolean =>
    !(vehicle.obeysRestrictions && (reason === 'ban' || (vehicle.kind === 'car' && network.restrictions.length > 0))) &&
    path.every((edge, step) => {
      const passage = passageOf(vehicle, network.edgeTags(edge >> 1), edge & 1 ? 'backward' : 'forward');
      return passage && !(step > 0 && barrierBefore(terrain, vehicle, edge));
    });
  const names = BUILT_IN_PROFILES.filter((name) => name !== engine.profile.name && canTravel(VEHICLES[name]));
  return names.length > 0 ? ` That way is open with --profile ${names.join(' or ')}.` : '';
}
