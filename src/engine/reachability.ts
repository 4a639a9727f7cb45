// How each directed edge stands to the main part of the network: the largest strongly connected one, by road length.

import { groupBy } from '../arrays.ts';
import { type Components, strongComponents } from '../graph/components.ts';
import type { Graph } from '../graph/graph.ts';
import { edgeOf } from '../network/directed-edge.ts';
import { openPartOf } from '../search/open-part.ts';
import type { QueryGraph } from './query-graph.ts';

export const REACHES_MAIN = 1;
export const REACHED_FROM_MAIN = 2;
export const IN_MAIN = REACHES_MAIN | REACHED_FROM_MAIN;

/** The bits of each directed edge. Finding them takes a pass that most routes never need, so it waits until asked. */
export function reachabilityOf(queryGraph: QueryGraph): Uint8Array {
  const { arrays } = queryGraph;
  if (arrays.edgeReachability.length > 0) return arrays.edgeReachability;
  const { graph } = queryGraph.engine.roads;
  const open = arrays.weight === graph.weight ? undefined : openPartOf(graph, arrays.weight);
  const arcEdge = open?.arcs.map((arc) => arrays.arcEdge[arc]) ?? arrays.arcEdge;
  arrays.edgeReachability = findReachability(queryGraph, open?.graph ?? graph, arcEdge);
  return arrays.edgeReachability;
}

function findReachability(queryGraph: QueryGraph, graph: Graph, arcEdge: Uint32Array): Uint8Array {
  const { network, arrays } = queryGraph;
  const { firstArc, head, vertexCount } = graph;
  const { edgeWeight, edgeEntryVertex } = arrays;
  const edgeReachability = new Uint8Array(edgeWeight.length);
  const { count, component } = strongComponents(graph);
  const main = longestPart(graph, { count, component }, arcEdge, network.arrays.edgeMeters);
  if (main < 0) return edgeReachability;

  // Arcs only lead to lower components, so one sweep each way carries the two facts to every vertex.
  const reachability = new Uint8Array(count);
  reachability[main] = IN_MAIN;
  const { first, members } = groupBy(component, count);
  for (let i = first[main + 1]; i < vertexCount; i++) {
    for (let arc = firstArc[members[i]]; arc < firstArc[members[i] + 1]; arc++) {
      reachability[component[members[i]]] |= reachability[component[head[arc]]] & REACHES_MAIN;
    }
  }
  for (let i = first[main + 1] - 1; i >= 0; i--) {
    if (!(reachability[component[members[i]]] & REACHED_FROM_MAIN)) continue;
    for (let arc = firstArc[members[i]]; arc < firstArc[members[i] + 1]; arc++) {
      reachability[component[head[arc]]] |= REACHED_FROM_MAIN;
    }
    // An edge that is closed in part has no open arc, and can be entered all the same.
    for (let arc = arrays.firstArc[members[i]]; arc < arrays.firstArc[members[i] + 1]; arc++) {
      const directedEdge = arrays.arcEdge[arc];
      if (queryGraph.turnWeight(arc) + edgeWeight[directedEdge] < Infinity)
        edgeReachability[directedEdge] = REACHED_FROM_MAIN;
    }
  }
  for (let edge = 0; edge < edgeReachability.length; edge++) {
    if (edgeWeight[edge] < Infinity)
      edgeReachability[edge] |= reachability[component[edgeEntryVertex[edge]]] & REACHES_MAIN;
  }
  return edgeReachability;
}

/** The component with the most road inside it; -1 if none has any. */
function longestPart(
  { firstArc, head, vertexCount }: Graph,
  { count, component }: Components,
  arcEdge: Uint32Array,
  edgeMeters: Float64Array,
): number {
  const meters = new Float64Array(count);
  const isCounted = new Uint8Array(edgeMeters.length);
  let longest = -1;
  for (let tail = 0, arc = 0; tail < vertexCount; tail++) {
    for (; arc < firstArc[tail + 1]; arc++) {
      const part = component[tail];
      const edge = edgeOf(arcEdge[arc]);
      if (part !== component[head[arc]] || isCounted[edge]) continue;
      isCounted[edge] = 1;
      meters[part] += edgeMeters[edge];
      if (longest < 0 || meters[part] > meters[longest]) longest = part;
    }
  }
  return longest;
}
