// How a point on an edge becomes the sources or the targets of a search.

import type { QueryGraph } from '../engine/query-graph.ts';
import type { Terminal } from '../graph/path.ts';
import { edgeOf } from '../network/directed-edge.ts';
import type { EdgePosition, Snap } from './snap.ts';

/** The weight, length and duration of a stretch. */
export interface Totals {
  cost: number;
  meters: number;
  seconds: number;
}

/** A way to leave a point: along `directedEdge` from `fraction` to its end, which is `vertex`. The totals cover that. */
export interface Departure extends Terminal, Totals, EdgePosition {
  /** The turn into `directedEdge`, where the point is a via on a junction. */
  turnSeconds: number;
}

/** A way to reach a point: from `vertex` by `arc`, as far as `fraction`. The totals cover that. */
export interface Approach extends Terminal, Totals {
  /** `AT_VERTEX` where the point is the vertex's own junction. */
  arc: number;
  fraction: number;
}

export const AT_VERTEX = -1;

/** Rounding the part before a edge position, and never the part after it, makes an edge's parts add up exactly. */
function weightBefore({ arrays }: QueryGraph, { directedEdge, fraction }: EdgePosition): number {
  const weight = arrays.edgeWeight[directedEdge];
  return fraction === 1 ? weight : Math.min(weight, Math.round(weight * fraction));
}

/** Leaves `edgePosition` for `vertex`, after paying `cost` and `turnSeconds`. */
export function departure(
  queryGraph: QueryGraph,
  edgePosition: EdgePosition,
  vertex: number,
  cost = 0,
  turnSeconds = 0,
): Departure {
  const { directedEdge, fraction } = edgePosition;
  return {
    vertex,
    cost: cost + queryGraph.arrays.edgeWeight[directedEdge] - weightBefore(queryGraph, edgePosition),
    meters: (1 - fraction) * queryGraph.network.arrays.edgeMeters[edgeOf(directedEdge)],
    seconds: turnSeconds + (1 - fraction) * queryGraph.arrays.edgeSeconds[directedEdge],
    directedEdge,
    fraction,
    turnSeconds,
  };
}

/** A start enters its edge with no history. */
export function departuresFrom(queryGraph: QueryGraph, { edgePositions }: Snap): Departure[] {
  const departures: Departure[] = [];
  for (const edgePosition of edgePositions) {
    if (edgePosition.fraction < 1)
      departures.push(
        departure(queryGraph, edgePosition, queryGraph.arrays.edgeEntryVertex[edgePosition.directedEdge]),
      );
  }
  return departures;
}

/** One approach for each arc onto the edge position's edge. */
export function approachesOnto(queryGraph: QueryGraph, edgePosition: EdgePosition, into: Approach[] = []): Approach[] {
  const { junctionFirstVertex, firstArc, arcEdge, arcTurnSeconds, weight, edgeWeight, edgeSeconds } = queryGraph.arrays;
  const { directedEdge, fraction } = edgePosition;
  const junction = queryGraph.network.arrays.origin[directedEdge];
  const meters = fraction * queryGraph.network.arrays.edgeMeters[edgeOf(directedEdge)];
  for (let vertex = junctionFirstVertex[junction]; vertex < junctionFirstVertex[junction + 1]; vertex++) {
    for (let arc = firstArc[vertex]; arc < firstArc[vertex + 1]; arc++) {
      if (arcEdge[arc] !== directedEdge) continue;
      const cost = weight[arc] - edgeWeight[directedEdge] + weightBefore(queryGraph, edgePosition);
      into.push({
        vertex,
        cost,
        meters,
        seconds: arcTurnSeconds[arc] + fraction * edgeSeconds[directedEdge],
        arc,
        fraction,
      });
    }
  }
  return into;
}

/** The targets for a route's last point. On a junction the edge of arrival is of no account, so its vertices serve. */
export function approachesTo(queryGraph: QueryGraph, { edgePositions, limits }: Snap): Approach[] {
  const { junctionFirstVertex } = queryGraph.arrays;
  const approaches: Approach[] = [];
  for (const edgePosition of edgePositions) {
    if (edgePosition.fraction === 0) continue;
    if (edgePosition.fraction < 1 || limits.bearing) {
      approachesOnto(queryGraph, edgePosition, approaches);
      continue;
    }
    const junction = queryGraph.network.destinationOf(edgePosition.directedEdge);
    const first = junctionFirstVertex[junction];
    if (approaches.some(({ vertex, arc }) => vertex === first && arc === AT_VERTEX)) continue;
    for (let vertex = first; vertex < junctionFirstVertex[junction + 1]; vertex++) {
      approaches.push({ vertex, cost: 0, meters: 0, seconds: 0, arc: AT_VERTEX, fraction: 1 });
    }
  }
  return approaches;
}

/** The one case that no search sees: `edgePosition` lies ahead on the edge that `from` is already on. */
export function totalsAlongEdge(
  queryGraph: QueryGraph,
  from: Departure,
  edgePosition: EdgePosition,
): Totals | undefined {
  if (edgePosition.directedEdge !== from.directedEdge || edgePosition.fraction < from.fraction) return undefined;
  const share = edgePosition.fraction - from.fraction;
  return {
    cost: from.cost - queryGraph.arrays.edgeWeight[edgePosition.directedEdge] + weightBefore(queryGraph, edgePosition),
    meters: share * queryGraph.network.arrays.edgeMeters[edgeOf(edgePosition.directedEdge)],
    seconds: from.turnSeconds + share * queryGraph.arrays.edgeSeconds[edgePosition.directedEdge],
  };
}
