import { type Cell, cellOf, partsOf } from './cell.ts';
import { inertialCut } from './inertial-flow.ts';

/** No cut is this deep, since each leaves a fixed share of its cell on either side. */
export const MAX_DEPTH = 1000;
/** Peeling goes on while a round removes more than this share of the nodes. */
const LEAST_PEELED = 0.03;

/**
 * A nested dissection by edge cuts, as a forest of junctions. A cell is named by its first junction, which the cut at
 * `depth[j]` parted from the cell of junction `splitFrom[j]`. Depths fall on the way to a root, where they are 0.
 */
export interface Dissection {
  splitFrom: Uint32Array;
  depth: Uint16Array;
}

/** `positions` holds x and y for each junction. */
export function dissect(whole: Cell, positions: Float64Array, onProgress?: (fraction: number) => void): Dissection {
  const { length } = whole.junction;
  const dissection = { splitFrom: new Uint32Array(length), depth: new Uint16Array(length) };
  let rest = whole;
  for (let depth = MAX_DEPTH, before = Infinity; rest.junction.length < (1 - LEAST_PEELED) * before; depth--) {
    before = rest.junction.length;
    rest = peel(rest, depth, dissection);
  }

  const total = rest.junction.length;
  let done = 0;
  for (const component of partsOf(rest, new Uint8Array(total))) {
    // The cells on this stack are independent: each writes only to its own junctions.
    const pending = [{ cell: component, depth: 1 }];
    for (let task = pending.pop(); task; task = pending.pop()) {
      const { cell, depth } = task;
      if (cell.junction.length === 1) {
        if (++done % 1024 === 0) onProgress?.(done / total);
        continue;
      }
      for (const part of partsOf(cell, inertialCut(cell, positions))) {
        pending.push({ cell: part, depth: depth + 1 });
        if (part.junction[0] === cell.junction[0]) continue;
        dissection.splitFrom[part.junction[0]] = cell.junction[0];
        dissection.depth[part.junction[0]] = depth;
      }
    }
  }
  return dissection;
}

/**
 * One round of removing trees and chains, which are most of a road network and need no flow to be cut well. A node
 * with one or two neighbours merges into one of them. No two neighbours go in one round, so long chains halve.
 */
function peel(cell: Cell, depth: number, dissection: Dissection): Cell {
  const { junction, firstEdge, neighbour, capacity } = cell;
  const into = new Int32Array(junction.length).fill(-1);
  const renumbered = new Uint32Array(junction.length);
  const kept = new Uint32Array(junction.length);
  let keptCount = 0;
  for (let node = 0; node < junction.length; node++) {
    const first = firstEdge[node];
    const last = firstEdge[node + 1] - 1;
    if ((last === first || last === first + 1) && into[neighbour[first]] < 0 && into[neighbour[last]] < 0) {
      // The narrower edge is the one left for later cuts.
      into[node] = neighbour[capacity[last] > capacity[first] ? last : first];
      dissection.splitFrom[junction[node]] = junction[into[node]];
      dissection.depth[junction[node]] = depth;
    } else {
      renumbered[node] = keptCount;
      kept[keptCount++] = junction[node];
    }
  }
  for (let node = 0; node < junction.length; node++) if (into[node] >= 0) renumbered[node] = renumbered[into[node]];

  const from = new Uint32Array(neighbour.length / 2);
  const to = new Uint32Array(from.length);
  const capacities = new Int32Array(from.length);
  for (let node = 0, count = 0; node < junction.length; node++) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      if (neighbour[edge] < node) continue;
      from[count] = renumbered[node];
      to[count] = renumbered[neighbour[edge]];
      capacities[count++] = capacity[edge];
    }
  }
  return cellOf(kept.subarray(0, keptCount), from, to, capacities);
}
