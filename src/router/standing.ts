// How each directed edge stands to the main part of the network: the largest strongly connected one, by road length.
import { groupBy } from '../arrays.ts';
import { type Components, strongComponents } from '../graph/components.ts';
import type { Graph } from '../graph/graph.ts';
import { openPartOf } from '../search/open-part.ts';
import { hasClosures, type Terrain } from './terrain.ts';

export const REACHES_MAIN = 1;
export const REACHED_FROM_MAIN = 2;
export const IN_MAIN = REACHES_MAIN | REACHED_FROM_MAIN;

/** The bits of each directed edge. Finding them takes a pass that most routes never need, so it waits until asked. */
export function standingOf(terrain: Terrain): Uint8Array {
  const { arrays } = terrain;
  if (arrays.edgeStanding.length > 0) return arrays.edgeStanding;
  const { graph } = terrain.engine.roads;
  const open = hasClosures(terrain) ? openPartOf(graph, arrays.weight) : undefined;
  const arcEdge = open?.arcs.map((arc) => arrays.arcEdge[arc]) ?? arrays.arcEdge;
  arrays.edgeStanding = findStanding(terrain, open?.graph ?? graph, arcEdge);
  return arrays.edgeStanding;
}

function findStanding({ network, arrays }: Terrain, graph: Graph, arcEdge: Uint32Array): Uint8Array {
  const { firstArc, head, vertexCount } = graph;
  const { edgeWeight, edgeEntryVertex } = arrays;
  const edgeStanding = new Uint8Array(edgeWeight.length);
  const { count, component } = strongComponents(graph);
  const main = longestPart(graph, { count, component }, arcEdge, network.arrays.edgeMeters);
  if (main < 0) return edgeStanding;

  // Arcs only lead to lower components, so one sweep each way carries the two facts to every vertex.
  const standing = new Uint8Array(count);
  standing[main] = IN_MAIN;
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
      edgeStanding[arcEdge[arc]] = REACHED_FROM_MAIN;
    }
  }
  for (let edge = 0; edge < edgeStanding.length; edge++) {
    if (edgeWeight[edge] < Infinity) edgeStanding[edge] |= standing[component[edgeEntryVertex[edge]]] & REACHES_MAIN;
  }
  return edgeStanding;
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
      const edge = arcEdge[arc] >> 1;
      if (part !== component[head[arc]] || isCounted[edge]) continue;
      isCounted[edge] = 1;
      meters[part] += edgeMeters[edge];
      if (longest < 0 || meters[part] > meters[longest]) longest = part;
    }
  }
  return longest;
}
