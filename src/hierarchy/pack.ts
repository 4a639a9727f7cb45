// The stored form of a pruned hierarchy, under four bytes an arc. A shortcut is stored as its two children, which give
// its upper end and its weight. All but the ranks are differences, written seven bits to a byte.
import { accumulate } from '../arrays.ts';
import type { Graph } from '../graph/graph.ts';
import { coreSizeFor } from './core.ts';
import { Hierarchy, NONE } from './hierarchy.ts';

export type PackedHierarchy = {
  rank: Uint32Array;
  /** How far above each rank its parent is; 0 at a root. */
  parentSteps: Uint8Array;
  listLengths: Uint8Array;
  /** Two numbers for each arc. The first is odd for the Graph's own arcs. */
  arcCodes: Uint8Array;
};

const zigzag = (signed: number): number => (signed << 1) ^ (signed >> 31);
const unzigzag = (code: number): number => (code >>> 1) ^ ((code << 31) >> 31);

export function packHierarchy({ rank, parent, firstArc, upper, children }: Hierarchy): PackedHierarchy {
  const codes = new Int32Array(children.length);
  for (let list = 0, arc = 0, input = 0; list < firstArc.length - 1; list++) {
    for (; arc < firstArc[list + 1]; arc++) {
      if (children[2 * arc] < 0) {
        codes[2 * arc] = 2 * (upper[arc] - (list >> 1)) + 1;
        codes[2 * arc + 1] = zigzag(~children[2 * arc] - input);
        input = ~children[2 * arc];
      } else {
        // Both are arcs of the middle rank, so they lie close together. The far one has the shortcut's upper end.
        const near = children[2 * arc + (list & 1)];
        const far = children[2 * arc + 1 - (list & 1)];
        codes[2 * arc] = 2 * (arc - near);
        codes[2 * arc + 1] = zigzag(far - near);
      }
    }
  }
  return {
    rank,
    parentSteps: encode(parent.map((above, own) => (above === NONE ? 0 : above - own))),
    listLengths: encode(Int32Array.from(firstArc).map((first, list) => (list === 0 ? 0 : first - firstArc[list - 1]))),
    arcCodes: encode(codes),
  };
}

/** `graph` must have the weights that the hierarchy was made for. */
export function unpackHierarchy(packed: PackedHierarchy, graph: Pick<Graph, 'weight'>): Hierarchy {
  const { rank } = packed;
  const firstArc = new Uint32Array(decode(packed.listLengths, 2 * rank.length + 1).buffer);
  accumulate(firstArc);
  const arcCount = firstArc[2 * rank.length];
  const codes = decode(packed.arcCodes, 2 * arcCount);
  const parent = decode(packed.parentSteps, rank.length);
  for (let own = 0; own < parent.length; own++) parent[own] = parent[own] === 0 ? NONE : own + parent[own];
  const arcs = { rank, parent, firstArc, upper: new Uint32Array(arcCount) };
  const hierarchy = new Hierarchy(arcs, new Float64Array(arcCount), codes, coreSizeFor(rank.length));
  restoreArcs(hierarchy, graph.weight);
  return hierarchy;
}

/** `children` holds the arcs' codes at first. */
function restoreArcs({ firstArc, upper, weight, children }: Hierarchy, inputWeight: Float64Array): void {
  for (let list = 0, arc = 0, input = 0, listCount = firstArc.length - 1; list < listCount; list++) {
    for (const end = firstArc[list + 1]; arc < end; arc++) {
      const code = children[2 * arc];
      const step = unzigzag(children[2 * arc + 1]);
      if (code & 1) {
        input += step;
        upper[arc] = (list >> 1) + (code >> 1);
        weight[arc] = inputWeight[input];
        children[2 * arc] = ~input;
        children[2 * arc + 1] = 0;
      } else {
        const near = arc - (code >> 1);
        upper[arc] = upper[near + step];
        weight[arc] = weight[near] + weight[near + step];
        children[2 * arc + (list & 1)] = near;
        children[2 * arc + 1 - (list & 1)] = near + step;
      }
    }
  }
}

/** No number may be negative. */
function encode(numbers: Int32Array): Uint8Array {
  // Room for the longest; the part that stays unwritten takes no memory.
  const bytes = new Uint8Array(5 * numbers.length);
  let length = 0;
  for (let i = 0; i < numbers.length; i++) {
    let rest = numbers[i];
    for (; rest > 127; rest >>= 7) bytes[length++] = rest | 128;
    bytes[length++] = rest;
  }
  return bytes.slice(0, length);
}

/** With masks in place of branches, since the numbers' lengths cannot be predicted. */
function decode(bytes: Uint8Array, count: number): Int32Array {
  const numbers = new Int32Array(count);
  for (let at = 0, i = 0, value = 0, shift = 0, { length } = bytes; at < length; at++) {
    const more = (bytes[at] << 24) >> 31;
    value |= (bytes[at] & 127) << shift;
    numbers[i] = value;
    i += 1 + more;
    value &= more;
    shift = (shift + 7) & more;
  }
  return numbers;
}
