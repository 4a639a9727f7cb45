// The stored form of a pruned hierarchy, about four bytes an arc. A shortcut is stored as its two children, which give
// its upper end and its weight. Ranks come in blocks, each of which can be decoded without the others.
import { type Hierarchy, NONE } from './hierarchy.ts';

export type PackedHierarchy = {
  rank: Uint32Array;
  /**
   * Differences, written seven bits to a byte. For each rank: how far above it its parent is, or 0 at a root, and then
   * its two lists. A list is its length, and two numbers for each arc, of which the first is odd for the Graph's own.
   */
  codes: Uint8Array;
  blockFirstCode: Uint32Array;
  /** It has one more item: the number of arcs. */
  blockFirstArc: Uint32Array;
  /** The arcs of the core, which come last. Working these out would take nearly all the others. */
  coreUpper: Uint32Array;
  coreWeight: Float64Array;
};

export const BLOCK_RANKS = 8;
const MAX_CODE_BYTES = 5;

const zigzag = (signed: number): number => (signed << 1) ^ (signed >> 31);
export const unzigzag = (code: number): number => (code >>> 1) ^ ((code << 31) >> 31);

export function packHierarchy({
  rank,
  parent,
  firstArc,
  upper,
  weight,
  children,
  coreSize,
}: Hierarchy): PackedHierarchy {
  const blockFirstCode = new Uint32Array(Math.ceil(rank.length / BLOCK_RANKS));
  const blockFirstArc = new Uint32Array(blockFirstCode.length + 1).fill(upper.length);
  // Room for the longest; the part that stays unwritten takes no memory.
  const codes = new Uint8Array(Math.min(MAX_CODE_BYTES * (3 * rank.length + children.length), 2 ** 32));
  let length = 0;
  const write = (code: number): void => {
    let rest = code;
    for (; rest > 127; rest >>>= 7) codes[length++] = rest | 128;
    codes[length++] = rest;
  };
  for (let list = 0, arc = 0, input = 0; list < firstArc.length - 1; list++) {
    const own = list >> 1;
    if (list % (2 * BLOCK_RANKS) === 0) {
      blockFirstCode[own / BLOCK_RANKS] = length;
      blockFirstArc[own / BLOCK_RANKS] = arc;
      input = 0;
    }
    if (list % 2 === 0) write(parent[own] === NONE ? 0 : parent[own] - own);
    write(firstArc[list + 1] - arc);
    for (; arc < firstArc[list + 1]; arc++) {
      const first = children[2 * arc];
      if (first < 0) {
        write(2 * (upper[arc] - own) + 1);
        write(zigzag(~first - input));
        input = ~first;
      } else {
        // Both children are arcs of the middle rank, so they lie close together.
        write(2 * (arc - first));
        write(zigzag(children[2 * arc + 1] - first));
      }
    }
  }
  const coreStart = firstArc[2 * (rank.length - coreSize)];
  const [coreUpper, coreWeight] = [upper.subarray(coreStart), weight.subarray(coreStart)];
  return { rank, codes: codes.slice(0, length), blockFirstCode, blockFirstArc, coreUpper, coreWeight };
}
