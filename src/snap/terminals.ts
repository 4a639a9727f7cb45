// How a point on an edge becomes the sources or the targets of a search.

import type { QueryGraph } from '../engine/query-graph.ts';
import type { Terminal } from '../graph/path.ts';
import type { EdgePosition } from './edge-positions.ts';
import type { Snap } from './snap.ts';

/** The weight, length and duration of a way. */
export interface Totals {
  cost: number;
  meters: number;
  seconds: number;
}

/**
 * A way to leave a point: along `directedEdge` from `fraction` to its end, which is `vertex`. The totals cover that.
 * The cost is Infinity where an avoided area lies ahead; the departure then serves only points before that.
 */
export interface Departure extends Terminal, Totals, EdgePosition {
  /** The turn into `directedEdge`, where the point is a via on a junction. */
  arc: number | undefined;
  turnSeconds: number;
  /** The part of the cost that was paid up to the point. */
  paid: number;
}

/** A way to reach a point: from `vertex` by `arc`, as far as `fraction`. The totals cover that. */
export interface Approach extends Terminal, Totals {
  /** `AT_VERTEX` where the point is the vertex's own junction. */
  arc: number;
  fraction: number;
}

export const AT_VERTEX = -1;

/** Rounding the part before a position, and never the part after it, makes an edge's parts add up exactly. */
export function weightUpTo(edgeWeight: number, fraction: number): number {
  return fraction === 1 ? edgeWeight : Math.min(edgeWeight, Math.round(edgeWeight * fraction));
}

function weightBefore({ arrays }: QueryGraph, { directedEdge, fraction }: EdgePosition): number {
  return weightUpTo(arrays.edgeWeight[directedEdge], fraction);
}

/** Leaves `at` for `vertex`, having paid `paid` and made the turn of `arc`. */
export function departure(queryGraph: QueryGraph, at: EdgePosition, vertex: number, paid = 0, arc?: number): Departure {
  const { directedEdge, fraction } = at;
  const turnSeconds = arc === undefined ? 0 : queryGraph.arrays.arcTurnSeconds[arc];
  const isOpen = queryGraph.closedFrom(directedEdge, fraction) === Infinity;
  return {
    vertex,
    cost: isOpen ? paid + queryGraph.arrays.edgeWeight[directedEdge] - weightBefore(queryGraph, at) : Infinity,
    meters: queryGraph.metersAlong(directedEdge, 1 - fraction),
    seconds: queryGraph.secondsAlong(directedEdge, 1 - fraction, turnSeconds),
    directedEdge,
    fraction,
    arc,
    turnSeconds,
    paid,
  };
}

/** A start enters its edge with no history. */
export function departuresFrom(queryGraph: QueryGraph, { edgePositions }: Snap): Departure[] {
  const { edgeEntryVertex } = queryGraph.arrays;
  const departures: Departure[] = [];
  for (const at of edgePositions) {
    if (at.fraction < 1) departures.push(departure(queryGraph, at, edgeEntryVertex[at.directedEdge]));
  }
  return departures;
}

/** One approach for each arc onto the position's edge. */
export function approachesOnto(queryGraph: QueryGraph, at: EdgePosition, into: Approach[] = []): Approach[] {
  const { junctionFirstVertex, firstArc, arcEdge, arcTurnSeconds } = queryGraph.arrays;
  const { directedEdge, fraction } = at;
  if (queryGraph.closedFrom(directedEdge, 0) <= fraction) return into;
  const junction = queryGraph.network.arrays.origin[directedEdge];
  const meters = queryGraph.metersAlong(directedEdge, fraction);
  for (let vertex = junctionFirstVertex[junction]; vertex < junctionFirstVertex[junction + 1]; vertex++) {
    for (let arc = firstArc[vertex]; arc < firstArc[vertex + 1]; arc++) {
      if (arcEdge[arc] !== directedEdge) continue;
      const cost = queryGraph.turnWeight(arc) + weightBefore(queryGraph, at);
      const seconds = queryGraph.secondsAlong(directedEdge, fraction, arcTurnSeconds[arc]);
      if (cost < Infinity) into.push({ vertex, cost, meters, seconds, arc, fraction });
    }
  }
  return into;
}

/** The targets for a route's last point. On a junction the edge of arrival is of no account, so its vertices serve. */
export function approachesTo(queryGraph: QueryGraph, { edgePositions, isDirected }: Snap): Approach[] {
  const { junctionFirstVertex } = queryGraph.arrays;
  const approaches: Approach[] = [];
  for (const at of edgePositions) {
    if (at.fraction === 0) continue;
    if (at.fraction < 1 || isDirected) {
      approachesOnto(queryGraph, at, approaches);
      continue;
    }
    const junction = queryGraph.network.destinationOf(at.directedEdge);
    const first = junctionFirstVertex[junction];
    if (approaches.some(({ vertex, arc }) => vertex === first && arc === AT_VERTEX)) continue;
    for (let vertex = first; vertex < junctionFirstVertex[junction + 1]; vertex++) {
      approaches.push({ vertex, cost: 0, meters: 0, seconds: 0, arc: AT_VERTEX, fraction: 1 });
    }
  }
  return approaches;
}

/** The one case that no search sees: `to` lies ahead on the edge that `from` is already on. */
export function totalsAlongEdge(queryGraph: QueryGraph, from: Departure, to: EdgePosition): Totals | undefined {
  const { directedEdge, fraction } = from;
  if (to.directedEdge !== directedEdge || to.fraction < fraction) return undefined;
  if (queryGraph.closedFrom(directedEdge, fraction) <= to.fraction) return undefined;
  return {
    cost: from.paid - weightBefore(queryGraph, from) + weightBefore(queryGraph, to),
    meters: queryGraph.metersAlong(directedEdge, to.fraction - fraction),
    seconds: queryGraph.secondsAlong(directedEdge, to.fraction - fraction, from.turnSeconds),
  };
}
