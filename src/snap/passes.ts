// The ways to pass through a point. Direction and restriction history carry over there, so each is a state of its own.
import type { QueryGraph } from '../engine/query-graph.ts';
import { REACHES_MAIN, reachabilityOf } from '../engine/reachability.ts';
import { reverseOf } from '../network/directed-edge.ts';
import type { EdgePosition } from './edge-positions.ts';
import type { Snap } from './snap.ts';
import { type Approach, approachesOnto, type Departure, departure } from './terminals.ts';

export interface Pass {
  /** By which edge, and where on it, the point is reached. */
  at: EdgePosition;
  /** The vertex at that edge's end, which stands for the history with which it is travelled. */
  vertex: number;
  approaches: Approach[];
}

/** `underWay` are those who may already be on one of the point's edges. */
export function passesThrough(queryGraph: QueryGraph, via: Snap, underWay: readonly Departure[] = []): Pass[] {
  const { head, edgeEntryVertex } = queryGraph.arrays;
  return via.edgePositions.flatMap((at) => {
    if (at.fraction === 0) return [];
    const approaches = approachesOnto(queryGraph, at);
    const vertices = new Set(approaches.map(({ arc }) => head[arc]));
    for (const { directedEdge, vertex } of underWay) if (directedEdge === at.directedEdge) vertices.add(vertex);
    if (vertices.size === 0) vertices.add(edgeEntryVertex[at.directedEdge]);
    return [...vertices].map((vertex) => ({
      at,
      vertex,
      approaches: approaches.filter(({ arc }) => head[arc] === vertex),
    }));
  });
}

/** The ways to go on, for one who has paid `paid` to get there. Where nothing is open ahead, anyone may turn round. */
export function departuresAfter(
  queryGraph: QueryGraph,
  via: Snap,
  { at, vertex }: Pass,
  paid: number,
  continueStraight: boolean,
): Departure[] {
  const { network } = queryGraph;
  const { firstArc, head, arcEdge, edgeWeight, edgeEntryVertex } = queryGraph.arrays;
  const onward = at.fraction < 1 ? [departure(queryGraph, at, vertex, paid)] : [];
  for (let arc = firstArc[vertex]; at.fraction === 1 && arc < firstArc[vertex + 1]; arc++) {
    const start = { directedEdge: arcEdge[arc], fraction: 0 };
    const cost = paid + queryGraph.turnWeight(arc);
    if (cost + edgeWeight[arcEdge[arc]] < Infinity) onward.push(departure(queryGraph, start, head[arc], cost, arc));
  }
  const reverse = reverseOf(at.directedEdge);
  if (continueStraight) {
    const ahead = onward.filter(({ directedEdge }) => directedEdge !== reverse);
    const isOpenAhead = ahead.some(({ cost }) => cost < Infinity) && !isCutOffAhead(queryGraph, at);
    if (isOpenAhead && !isOnlyWayOutBack(queryGraph, onward, ahead)) return ahead;
    if (!queryGraph.hasClosures) return onward;
  }
  // A directed graph's two-way road is two separate edges.
  const hasTwins = network.arrays.roadFixedWeight.length > 0;
  const origin = network.arrays.origin[at.directedEdge];
  for (const back of via.edgePositions) {
    const isBack = back.directedEdge === reverse || (hasTwins && network.destinationOf(back.directedEdge) === origin);
    if (isBack && back.fraction < 1) onward.push(departure(queryGraph, back, edgeEntryVertex[back.directedEdge], paid));
  }
  return onward;
}

/** Whether the roads ahead are one-way traps, and only the junction's own U-turn leads to the main network. */
function isOnlyWayOutBack(queryGraph: QueryGraph, onward: Departure[], ahead: Departure[]): boolean {
  if (ahead.length === onward.length) return false;
  const leadsOut = ({ directedEdge }: Departure): boolean =>
    (reachabilityOf(queryGraph)[directedEdge] & REACHES_MAIN) !== 0;
  return !ahead.some(leadsOut) && onward.some(leadsOut);
}

/** Whether the request's closures have made a dead end of the road ahead, where the graph has no U-turn. */
function isCutOffAhead(queryGraph: QueryGraph, { directedEdge }: EdgePosition): boolean {
  if (!queryGraph.hasClosures) return false;
  return (
    (reachabilityOf(queryGraph.open)[directedEdge] & ~reachabilityOf(queryGraph)[directedEdge] & REACHES_MAIN) !== 0
  );
}
