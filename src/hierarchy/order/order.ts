// The order of contraction. The junction graph is dissected, which is far smaller than the graph of turns, and the
// vertices that its cut edges lead to form the separators (Buchhold, Wagner, Zeitz and Zündorf 2020).
import { groupBy } from '../../arrays.ts';
import type { Graph } from '../../graph/graph.ts';
import { NONE, type Order } from '../hierarchy.ts';
import { type Cell, cellOf } from './cell.ts';
import { type Dissection, dissect, MAX_DEPTH } from './dissection.ts';
import { eliminationTree, postorder, subtreeSizes } from './elimination-tree.ts';

/** So many of the highest ranks are in order of importance, so that any number of them can serve as the core. */
const TOP_RANKS = 4096;

export function orderOf(graph: Graph, onProgress?: (fraction: number) => void): Order {
  const junction = graph.junction ?? new Uint32Array(graph.vertexCount).map((_, vertex) => vertex);
  const junctionCount = junction.reduce((count, own) => Math.max(count, own + 1), 0);
  const positions = new Float64Array(2 * junctionCount);
  graph.coordinates?.forEach((value, at) => {
    positions[2 * junction[at >> 1] + (at & 1)] = value;
  });
  const dissection = dissect(junctionGraph(graph, junction, junctionCount), positions, onProgress);
  const rank = separatorRanks(graph, cutKeys(graph, junction, dissection));
  return renumbered({ rank, parent: eliminationTree(graph, rank) });
}

function junctionGraph({ tail, head, vertexCount }: Graph, junction: Uint32Array, junctionCount: number): Cell {
  const from = tail.map((vertex) => junction[vertex]);
  const to = head.map((vertex) => junction[vertex]);
  // The turns into one road all lead to one vertex, so only the first of them counts.
  const capacities = new Int32Array(head.length);
  const enteredFrom = new Int32Array(vertexCount).fill(NONE);
  for (let arc = 0; arc < head.length; arc++) {
    capacities[arc] = +(enteredFrom[head[arc]] !== from[arc]);
    enteredFrom[head[arc]] = from[arc];
  }
  const junctions = new Uint32Array(junctionCount).map((_, own) => own);
  return cellOf(junctions, from, to, capacities);
}

/**
 * Sorts the arcs by the depth of the cut that they cross, and then by which way they cross it. No path crosses a cut
 * twice the same way without coming back, so the lower half of a separator needs no shortcuts within itself.
 */
function cutKeys({ tail, head }: Graph, junction: Uint32Array, { splitFrom, depth }: Dissection): Uint16Array {
  const keys = new Uint16Array(head.length);
  for (let arc = 0; arc < head.length; arc++) {
    let from = junction[tail[arc]];
    let to = junction[head[arc]];
    let cut = 2 * (MAX_DEPTH + 1);
    while (from !== to) {
      if (depth[from] > depth[to] || (depth[from] === depth[to] && from > to)) {
        cut = 2 * depth[from];
        from = splitFrom[from];
      } else {
        cut = 2 * depth[to] + 1;
        to = splitFrom[to];
      }
    }
    keys[arc] = cut;
  }
  return keys;
}

/** From the top cut down, an arc that has neither end in a separator yet gives its head the highest free rank. */
function separatorRanks({ tail, head, vertexCount }: Graph, keys: Uint16Array): Uint32Array {
  const { members } = groupBy(keys, 2 * (MAX_DEPTH + 2));
  const rank = new Uint32Array(vertexCount);
  const isRanked = new Uint8Array(vertexCount);
  let free = vertexCount;
  for (let at = 0; at < members.length; at++) {
    const arc = members[at];
    if (isRanked[tail[arc]] || isRanked[head[arc]]) continue;
    isRanked[head[arc]] = 1;
    rank[head[arc]] = --free;
  }
  for (let vertex = 0; vertex < vertexCount; vertex++) if (!isRanked[vertex]) rank[vertex] = --free;
  return rank;
}

/**
 * Any numbering that keeps parents above children gives the same shortcuts. Postorder keeps each neighbourhood
 * together in memory; the ranks with the most below them go on top.
 */
function renumbered({ rank, parent }: Order): Order {
  const { length } = rank;
  const bySize = groupBy(subtreeSizes(parent), length + 1).members;
  const newRank = new Int32Array(length).fill(NONE);
  for (let at = Math.max(0, length - TOP_RANKS); at < length; at++) newRank[bySize[at]] = at;
  let next = 0;
  for (const old of postorder(parent)) if (newRank[old] === NONE) newRank[old] = next++;
  const newParent = new Int32Array(length);
  for (let old = 0; old < length; old++) newParent[newRank[old]] = parent[old] === NONE ? NONE : newRank[parent[old]];
  return { rank: rank.map((old) => newRank[old]), parent: newParent };
}
