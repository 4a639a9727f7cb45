import { groupBy } from '../arrays.ts';
import { coreSizeFor } from './core.ts';
import type { Hierarchy } from './hierarchy.ts';

type Arcs = Pick<Hierarchy, 'rank' | 'firstArc' | 'upper' | 'weight' | 'shortcut'>;

/**
 * Ranks in the order of contraction scatter neighbours all over memory. Any order serves in which every arc still
 * leads upwards, so this takes a depth-first one, which keeps each neighbourhood together. The core stays on top.
 */
export function renumbered(arcs: Arcs): Arcs {
  const newRank = depthFirstRanks(arcs);
  const oldRank = new Uint32Array(newRank.length);
  for (let rank = 0; rank < newRank.length; rank++) oldRank[newRank[rank]] = rank;
  const firstArc = new Uint32Array(arcs.firstArc.length);
  const upper = new Uint32Array(arcs.upper.length);
  const weight = new Float64Array(upper.length);
  const shortcut = new Int32Array(upper.length);
  for (let list = 0, arc = 0; list < firstArc.length - 1; firstArc[++list] = arc) {
    const oldList = 2 * oldRank[list >> 1] + (list & 1);
    for (let old = arcs.firstArc[oldList]; old < arcs.firstArc[oldList + 1]; old++, arc++) {
      upper[arc] = newRank[arcs.upper[old]];
      weight[arc] = arcs.weight[old];
      shortcut[arc] = arcs.shortcut[old];
    }
  }
  return { rank: arcs.rank.map((rank) => newRank[rank]), firstArc, upper, weight, shortcut };
}

/** Numbers each rank after all that lie below it. */
function depthFirstRanks({ rank: { length }, firstArc, upper }: Arcs): Uint32Array {
  const lower = new Uint32Array(upper.length);
  for (let rank = 0, arc = 0; rank < length; rank++) for (; arc < firstArc[2 * rank + 2]; arc++) lower[arc] = rank;
  const { first, members } = groupBy(upper, length);
  const untried = first.slice(1);
  const isSeen = new Uint8Array(length);
  const newRank = new Uint32Array(length);
  const coreBoundary = length - coreSizeFor(length);
  const next = [0, coreBoundary];
  for (let top = length - 1; top >= 0; top--) {
    const trail = isSeen[top] ? [] : [top];
    while (trail.length > 0) {
      const rank = trail[trail.length - 1];
      isSeen[rank] = 1;
      if (untried[rank] > first[rank]) {
        const below = lower[members[--untried[rank]]];
        if (!isSeen[below]) trail.push(below);
      } else newRank[trail.pop() as number] = next[Number(rank >= coreBoundary)]++;
    }
  }
  return newRank;
}
