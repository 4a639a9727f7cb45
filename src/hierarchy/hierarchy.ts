/** The two searches of a query: from the sources along the arcs, and from the targets against them. */
export type Side = 0 | 1;
export const FORWARD: Side = 0;
export const BACKWARD: Side = 1;

/**
 * A contraction hierarchy. Its vertices are numbered by rank, and each arc is stored at its lower end.
 */
export type Hierarchy = {
  /** The rank of each vertex of the Graph. */
  rank: Uint32Array;
  /** The arcs that a side climbs from rank r start at `firstArc[2 * r + side]`. */
  firstArc: Uint32Array;
  /** The higher end of each arc. */
  upper: Uint32Array;
  weight: Float64Array;
  /** What each arc stands for: the number of a shortcut, or `~a` for the Graph's own arc a. */
  shortcut: Int32Array;
  /** The two children of each shortcut. They come before it, and mostly just before, so unpacking stays in the cache. */
  children: Int32Array;
  /** The core is the highest ranks. For each pair of them, row by row: the cost, and the rank before the last. */
  coreCost: Float64Array;
  corePrevious: Uint16Array;
};

/** Carries two quantities of each of the Graph's arcs, side by side, over to the hierarchy's arcs. */
export function sumOverShortcuts({ shortcut, children }: Hierarchy, perArc: Float64Array): Float64Array {
  const perShortcut = new Float64Array(children.length);
  const sumOf = (part: number, which: number): number =>
    part < 0 ? perArc[2 * ~part + which] : perShortcut[2 * part + which];
  for (let at = 0; at < children.length; at++)
    perShortcut[at] = sumOf(children[at & ~1], at & 1) + sumOf(children[at | 1], at & 1);
  const sums = new Float64Array(2 * shortcut.length);
  for (let at = 0; at < sums.length; at++) sums[at] = sumOf(shortcut[at >> 1], at & 1);
  return sums;
}

/** The arc from one rank to another. There must be one. */
export function arcBetween({ firstArc, upper }: Hierarchy, tail: number, head: number): number {
  const higher = Math.max(tail, head);
  let arc = firstArc[tail < head ? 2 * tail + FORWARD : 2 * head + BACKWARD];
  while (upper[arc] !== higher) arc++;
  return arc;
}
