import { groupBy } from '../../arrays.ts';
import type { Graph } from '../../graph/graph.ts';
import { NONE } from '../hierarchy.ts';

/** The parent of each rank: the lowest that it is joined to, in either direction, once all below it are contracted. */
export function eliminationTree({ tail, head }: Graph, rank: Uint32Array): Int32Array {
  const higher = head.map((vertex, arc) => Math.max(rank[vertex], rank[tail[arc]]));
  const { first, members } = groupBy(higher, rank.length);
  const parent = new Int32Array(rank.length).fill(NONE);
  // Liu's algorithm: each rank adopts the roots above its lower neighbours, and shortens the ways to them.
  const ancestor = parent.slice();
  for (let top = 0; top < rank.length; top++) {
    for (let at = first[top]; at < first[top + 1]; at++) {
      for (let low = Math.min(rank[tail[members[at]]], rank[head[members[at]]]); low !== top && low !== NONE; ) {
        const next = ancestor[low];
        ancestor[low] = top;
        if (next === NONE) parent[low] = top;
        low = next;
      }
    }
  }
  return parent;
}

export function subtreeSizes(parent: Int32Array): Uint32Array {
  const size = new Uint32Array(parent.length).fill(1);
  for (let rank = 0; rank < parent.length; rank++) if (parent[rank] !== NONE) size[parent[rank]] += size[rank];
  return size;
}

/** The ranks, with each subtree in one run that ends with its root. */
export function postorder(parent: Int32Array): Uint32Array {
  const size = subtreeSizes(parent);
  const ranks = new Uint32Array(parent.length);
  // The end of the room that is left under each rank, shifted by one to make a place for the roots.
  const end = new Uint32Array(parent.length + 1);
  end[NONE + 1] = parent.length;
  for (let rank = parent.length - 1; rank >= 0; rank--) {
    end[rank + 1] = end[parent[rank] + 1] - 1;
    end[parent[rank] + 1] -= size[rank];
    ranks[end[rank + 1]] = rank;
  }
  return ranks;
}
