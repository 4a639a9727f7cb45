import { Graph } from '../graph/graph.ts';

/** The graph without the arcs that `weight` closes, and the number that each arc of it had. */
export function openPartOf(whole: Graph, weight: Float64Array): { graph: Graph; arcs: Uint32Array } {
  const firstArc = new Uint32Array(whole.firstArc.length);
  const [arcs, head] = [new Uint32Array(whole.arcCount), new Uint32Array(whole.arcCount)];
  const openWeight = new Float64Array(whole.arcCount);
  let count = 0;
  for (let vertex = 1, arc = 0; vertex < firstArc.length; vertex++) {
    for (; arc < whole.firstArc[vertex]; arc++) {
      if (weight[arc] === Infinity) continue;
      head[count] = whole.head[arc];
      openWeight[count] = weight[arc];
      arcs[count++] = arc;
    }
    firstArc[vertex] = count;
  }
  const graph = new Graph({ firstArc, head: head.subarray(0, count), weight: openWeight.subarray(0, count) });
  return { graph, arcs: arcs.subarray(0, count) };
}
