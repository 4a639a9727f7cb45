import { coreSizeFor } from '../core.ts';
import { Hierarchy } from '../hierarchy.ts';
import type { Customization } from './customization.ts';
import { shortestArcs } from './perfect.ts';

/** The full-speed form of a customization: only the arcs that cheapest paths use, and a core. It shares the order. */
export function prune(customization: Customization): Hierarchy {
  const isKept = shortestArcs(customization);
  const keptCount = keepChildren(customization, isKept);
  const { rank, parent } = customization;
  const firstArc = new Uint32Array(customization.firstArc.length);
  const upper = new Uint32Array(keptCount);
  const weight = new Float64Array(keptCount);
  const children = new Int32Array(2 * keptCount);
  const renumbered = new Int32Array(isKept.length);
  for (let list = 0, old = 0, arc = 0; list < firstArc.length - 1; firstArc[++list] = arc) {
    for (const end = customization.firstArc[list + 1]; old < end; old++) {
      if (!isKept[old]) continue;
      const first = customization.children[2 * old];
      upper[arc] = customization.upper[old];
      weight[arc] = customization.weight[old];
      children[2 * arc] = first < 0 ? first : renumbered[first];
      children[2 * arc + 1] = first < 0 ? 0 : renumbered[customization.children[2 * old + 1]];
      renumbered[old] = arc++;
    }
  }
  return new Hierarchy({ rank, parent, firstArc, upper }, weight, children, coreSizeFor(rank.length));
}

/** Finds the children of the arcs that stay, and counts those arcs. Only a rounded sum can have left a child out. */
function keepChildren(customization: Customization, isKept: Uint8Array): number {
  const { firstArc, children } = customization;
  let count = 0;
  for (let list = firstArc.length - 2; list >= 0; list--) {
    customization.findChildren(list);
    for (let arc = firstArc[list]; arc < firstArc[list + 1]; arc++) {
      count += isKept[arc];
      if (isKept[arc] && children[2 * arc] >= 0) isKept[children[2 * arc]] = isKept[children[2 * arc + 1]] = 1;
    }
  }
  return count;
}
