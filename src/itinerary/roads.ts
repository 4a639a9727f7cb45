import type { QueryGraph } from '../engine/query-graph.ts';
import { edgeOf } from '../network/directed-edge.ts';
import type { SourceId } from '../network/network.ts';
import { type EdgeSpan, edgeSpansOf, type Leg, totalsOf } from './leg.ts';
import { reported } from './rounding.ts';

/** An unbroken run along one way or feature. */
export interface RouteRoad {
  id: SourceId;
  name?: string;
  distanceMeters: number;
  /** With the turn into it. */
  durationSeconds: number;
}

export function roadsOf(queryGraph: QueryGraph, legs: readonly Leg[]): RouteRoad[] {
  const { network } = queryGraph;
  const runs: Array<{ id: SourceId; spans: EdgeSpan[] }> = [];
  for (const span of legs.flatMap((leg) => edgeSpansOf(queryGraph, leg))) {
    const id = network.sourceId(network.arrays.edgeRoad[edgeOf(span.directedEdge)]);
    if (runs.at(-1)?.id !== id) runs.push({ id, spans: [] });
    runs[runs.length - 1].spans.push(span);
  }
  return runs.map(({ id, spans }) => {
    const { meters, seconds } = totalsOf(queryGraph, spans);
    const { name } = network.edgeTags(edgeOf(spans[0].directedEdge));
    return { id, ...(name && { name }), distanceMeters: reported(meters), durationSeconds: reported(seconds) };
  });
}
