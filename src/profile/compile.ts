// From Network to Graph. A vertex is a junction together with as much of the arrival history as matters there, so
// no search ever hears of turns.
import { invalidInput, RoutingError } from '../errors.ts';
import type { Network } from '../network/network.ts';
import { Bans, type History } from './bans.ts';
import { type EdgeCosts, edgeCostsOf } from './edge-costs.ts';
import { type Profile, vehicleOf } from './profile.ts';
import {
  ENDS_ONLY,
  ENTRY_PENALTY,
  type RoadGraph,
  type RoadGraphArrays,
  roadGraphOf,
  WEIGHT_SCALE,
} from './road-graph.ts';
import { JunctionTurns } from './turns.ts';
import { VEHICLES } from './vehicles.ts';

const ANY_ARRIVAL = -1;
const MAX_TURNS = 400_000_000;

interface Vertices {
  junctionFirstVertex: Uint32Array;
  edgeEntryVertex: Uint32Array;
  /** The directed edge by which each vertex is reached, or `ANY_ARRIVAL`. */
  arrival: Int32Array;
  historyOf: Map<number, History>;
  vertexOf: Map<History, number>;
  /** How many arcs there would be if every turn were allowed. */
  turnCount: number;
}

export function compile(network: Network, profile: Profile): RoadGraph {
  if (profile.hasFunction && !profile.road) {
    const advice = 'Pass the function as the profile to compile it afresh.';
    throw invalidInput(
      `The profile "${profile.name}" was compiled from a function, so it opens only as stored. ${advice}`,
    );
  }
  const hasFixedWeights = network.arrays.roadFixedWeight.length > 0;
  const vehicle = vehicleOf(profile);
  const costs = edgeCostsOf(network, profile, vehicle);
  const bans = new Bans(network, vehicle, (edge) => costs.edgeWeight[edge] < Infinity);
  const turns = new JunctionTurns(network, hasFixedWeights ? VEHICLES.any : vehicle, costs, bans);
  const vertices = numberVertices(network, costs, turns, bans);
  const arrays = connectVertices(network, profile, costs, turns, bans, vertices);

  const { warnings } = costs;
  if (bans.impossibleCount > 0) {
    warnings.push(
      `Turn restrictions dropped because they demand a road closed to this profile: ${bans.impossibleCount}.`,
    );
  }
  const weightScale = hasFixedWeights ? 1 : WEIGHT_SCALE;
  return roadGraphOf(arrays, { profile, weightScale, paysForTurns: turns.paysForTurns, warnings });
}

function numberVertices(network: Network, { edgeWeight }: EdgeCosts, turns: JunctionTurns, bans: Bans): Vertices {
  const { exits, junctionFirstExit } = network.arrays;
  const historiesAt = new Map<number, History[]>();
  for (const history of bans.histories) {
    const junction = network.destinationOf(history.edge);
    historiesAt.set(junction, [...(historiesAt.get(junction) ?? []), history]);
  }

  const junctionFirstVertex = new Uint32Array(network.junctionCount + 1);
  const edgeEntryVertex = new Uint32Array(2 * network.edgeCount);
  const arrival = new Int32Array(2 * network.edgeCount + bans.histories.length);
  let vertexCount = 0;
  let turnCount = 0;
  const vertexOf = new Map<History, number>();
  for (let junction = 0; junction < network.junctionCount; junction++) {
    turns.moveTo(junction);
    const histories = historiesAt.get(junction);
    const isSplit = turns.dependsOnArrival || histories !== undefined;
    if (!isSplit && turns.isUsed) arrival[vertexCount++] = ANY_ARRIVAL;
    const firstExit = junctionFirstExit[junction];
    const endExit = junctionFirstExit[junction + 1];
    for (let at = firstExit; at < endExit; at++) {
      const edge = exits[at] ^ 1;
      if (edgeWeight[edge] === Infinity) continue;
      if (isSplit) arrival[vertexCount++] = edge;
      edgeEntryVertex[edge] = vertexCount - 1;
    }
    for (let i = 0; histories && i < histories.length; i++) {
      const history = histories[i];
      vertexOf.set(history, history.length === 1 ? edgeEntryVertex[history.edge] : vertexCount);
      if (history.length > 1) arrival[vertexCount++] = history.edge;
    }
    junctionFirstVertex[junction + 1] = vertexCount;
    turnCount += (vertexCount - junctionFirstVertex[junction]) * (endExit - firstExit);
  }
  const historyOf = new Map([...vertexOf].map(([history, vertex]) => [vertex, history]));
  return {
    junctionFirstVertex,
    edgeEntryVertex,
    arrival: arrival.subarray(0, vertexCount),
    historyOf,
    vertexOf,
    turnCount,
  };
}

function connectVertices(
  network: Network,
  { minimize }: Profile,
  { edgeWeight, edgeSeconds, edgeFlags, rank }: EdgeCosts,
  turns: JunctionTurns,
  bans: Bans,
  { junctionFirstVertex, edgeEntryVertex, arrival, historyOf, vertexOf, turnCount: room }: Vertices,
): RoadGraphArrays {
  const { exits, junctionFirstExit, points } = network.arrays;
  const firstArc = new Uint32Array(arrival.length + 1);
  const coordinates = new Float64Array(2 * arrival.length);
  const vertexJunction = new Uint32Array(arrival.length);
  // Room for every turn; the part that bans leave unwritten takes no memory.
  if (room > MAX_TURNS) {
    throw new RoutingError('TooBig', `The map has ${room} turns; the limit is ${MAX_TURNS}. Cut it down with bbox.`);
  }
  const head = new Uint32Array(room);
  const weight = new Float64Array(room);
  const arcRank = new Uint8Array(room);
  const arcEdge = new Uint32Array(room);
  const arcTurnSeconds = new Float32Array(room);
  let arcCount = 0;

  for (let junction = 0, vertex = 0; junction < network.junctionCount; junction++) {
    const point = network.firstPointOf(exits[junctionFirstExit[junction]]);
    for (; vertex < junctionFirstVertex[junction + 1]; vertex++) {
      vertexJunction[vertex] = junction;
      coordinates[2 * vertex] = points[2 * point];
      coordinates[2 * vertex + 1] = points[2 * point + 1];
      const from = arrival[vertex];
      if (from !== ANY_ARRIVAL && vertex === junctionFirstVertex[junction]) turns.moveTo(junction);
      const history = from === ANY_ARRIVAL ? undefined : historyOf.get(vertex);
      for (let at = junctionFirstExit[junction], end = junctionFirstExit[junction + 1]; at < end; at++) {
        const exit = exits[at];
        if (edgeWeight[exit] === Infinity || (from !== ANY_ARRIVAL && !turns.allows(from, exit))) continue;
        const next = history && bans.after(history, exit);
        if (next?.isBanned) continue;
        const seconds = from === ANY_ARRIVAL ? 0 : Math.fround(turns.seconds(from, exit));
        const entersEndsOnly = from !== ANY_ARRIVAL && edgeFlags[exit] & ~edgeFlags[from] & ENDS_ONLY;
        const turnWeight = (minimize === 'time' ? seconds : 0) + (entersEndsOnly ? ENTRY_PENALTY[minimize] : 0);
        head[arcCount] = next ? (vertexOf.get(next) as number) : edgeEntryVertex[exit];
        weight[arcCount] = Math.ceil(turnWeight * WEIGHT_SCALE) + edgeWeight[exit];
        arcEdge[arcCount] = exit;
        arcRank[arcCount] = rank[exit >> 1];
        arcTurnSeconds[arcCount++] = seconds;
      }
      firstArc[vertex + 1] = arcCount;
    }
  }
  return {
    firstArc,
    head: head.subarray(0, arcCount),
    weight: weight.subarray(0, arcCount),
    coordinates,
    junction: vertexJunction,
    rank: arcRank.subarray(0, arcCount),
    arcEdge: arcEdge.subarray(0, arcCount),
    arcTurnSeconds: arcTurnSeconds.subarray(0, arcCount),
    junctionFirstVertex,
    edgeWeight,
    edgeSeconds,
    edgeFlags,
    edgeEntryVertex,
    edgeStanding: new Uint8Array(),
  };
}
