import { groupBy } from '../arrays.ts';
import { strongComponents } from '../graph/components.ts';
import type { Network } from '../network/network.ts';
import { REACHED_FROM_MAIN, REACHES_MAIN, type RoadGraph } from './road-graph.ts';

/** Sets the flags that say how each directed edge stands to the largest strongly connected part, by road length. */
export function markMainPart(network: Network, { graph, arrays }: RoadGraph): void {
  const { firstArc, head, vertexCount } = graph;
  const { arcEdge, edgeFlags, edgeWeight, edgeEntryVertex } = arrays;
  const { count, component } = strongComponents(graph);

  const meters = new Float64Array(count);
  const isCounted = new Uint8Array(network.edgeCount);
  let main = -1;
  for (let tail = 0, arc = 0; tail < vertexCount; tail++) {
    for (; arc < firstArc[tail + 1]; arc++) {
      const part = component[tail];
      const edge = arcEdge[arc] >> 1;
      if (part !== component[head[arc]] || isCounted[edge]) continue;
      isCounted[edge] = 1;
      meters[part] += network.arrays.edgeMeters[edge];
      if (main < 0 || meters[part] > meters[main]) main = part;
    }
  }
  if (main < 0) return;

  // Arcs only lead to lower components, so one sweep each way carries the two facts to every vertex.
  const standing = new Uint8Array(count);
  standing[main] = REACHES_MAIN | REACHED_FROM_MAIN;
  const { first, members } = groupBy(component, count);
  for (let i = first[main + 1]; i < vertexCount; i++) {
    for (let arc = firstArc[members[i]]; arc < firstArc[members[i] + 1]; arc++) {
      standing[component[members[i]]] |= standing[component[head[arc]]] & REACHES_MAIN;
    }
  }
  for (let i = first[main + 1] - 1; i >= 0; i--) {
    if (!(standing[component[members[i]]] & REACHED_FROM_MAIN)) continue;
    for (let arc = firstArc[members[i]]; arc < firstArc[members[i] + 1]; arc++) {
      standing[component[head[arc]]] |= REACHED_FROM_MAIN;
      edgeFlags[arcEdge[arc]] |= REACHED_FROM_MAIN;
    }
  }
  for (let edge = 0; edge < edgeFlags.length; edge++) {
    if (edgeWeight[edge] < Infinity) edgeFlags[edge] |= standing[component[edgeEntryVertex[edge]]] & REACHES_MAIN;
  }
}
