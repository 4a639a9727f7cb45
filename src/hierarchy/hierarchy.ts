/** The two searches of a query: from the sources along the arcs, and from the targets against them. */
export type Side = 0 | 1;
export const FORWARD: Side = 0;
export const BACKWARD: Side = 1;

/** In `secondHalf`: the arc is one of the Graph's own, and `firstHalf` holds its number there. */
export const ORIGINAL = -1;

/**
 * A contraction hierarchy. Its vertices are numbered by rank, and each arc is stored at its lower end. A shortcut's
 * two halves always come before it.
 */
export type Hierarchy = {
  /** The rank of each vertex of the Graph. */
  rank: Uint32Array;
  /** The arcs that a side climbs from rank r start at `firstArc[2 * r + side]`. */
  firstArc: Uint32Array;
  /** The higher end of each arc. */
  upper: Uint32Array;
  weight: Float64Array;
  firstHalf: Int32Array;
  secondHalf: Int32Array;
};

/** Carries a quantity of the Graph's arcs, such as length, over to the hierarchy's arcs. */
export function sumOverShortcuts({ firstHalf, secondHalf }: Hierarchy, perArc: Float64Array): Float64Array {
  const sums = new Float64Array(firstHalf.length);
  for (let arc = 0; arc < sums.length; arc++) {
    sums[arc] = secondHalf[arc] === ORIGINAL ? perArc[firstHalf[arc]] : sums[firstHalf[arc]] + sums[secondHalf[arc]];
  }
  return sums;
}
