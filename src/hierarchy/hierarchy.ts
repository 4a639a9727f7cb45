import { Cache } from '../cache.ts';

/** The two searches of a query: from the sources along the arcs, and from the targets against them. */
export type Side = 0 | 1;
export const FORWARD: Side = 0;
export const BACKWARD: Side = 1;

/** No rank, or no arc. */
export const NONE = -1;

/** The order of contraction. It depends on no weights. */
export interface Order {
  /** The rank of each vertex of the Graph. */
  readonly rank: Uint32Array;
  /** The elimination tree, by rank; `NONE` at a root. Under any weights, an arc leads up only to an ancestor. */
  readonly parent: Int32Array;
}

/** Each arc is stored at its lower end. List `2 * r + side` holds those by which that side goes up from rank r. */
export interface UpwardArcs extends Order {
  /** Where each list starts. */
  readonly firstArc: Uint32Array;
  /** The higher end of each arc, ascending within a list. */
  readonly upper: Uint32Array;
}

/** A contraction hierarchy for one set of weights. Some cheapest path between any two ranks goes up and then down. */
export class Hierarchy implements UpwardArcs {
  readonly rank: Uint32Array;
  readonly parent: Int32Array;
  readonly firstArc: Uint32Array;
  readonly upper: Uint32Array;
  readonly weight: Float64Array;
  /**
   * Two numbers for each arc, to be read after `firstChild`. A shortcut's are its children in the order of travel,
   * which have lower numbers than it has. For the Graph's own arc a, the first is `~a`.
   */
  readonly children: Int32Array;
  /** How many of the highest ranks form the core. */
  readonly coreSize: number;
  readonly cache = new Cache<Hierarchy>(this);

  constructor(arcs: UpwardArcs, weight: Float64Array, children: Int32Array, coreSize: number) {
    this.rank = arcs.rank;
    this.parent = arcs.parent;
    this.firstArc = arcs.firstArc;
    this.upper = arcs.upper;
    this.weight = weight;
    this.children = children;
    this.coreSize = coreSize;
  }

  /** The most memory that it comes to hold, apart from the order and from the searches that run on it. */
  get byteLength(): number {
    const { firstArc, upper, weight, children, coreSize } = this;
    const coreBytes = coreSize ** 2 * (Float64Array.BYTES_PER_ELEMENT + Uint16Array.BYTES_PER_ELEMENT);
    return firstArc.byteLength + upper.byteLength + weight.byteLength + children.byteLength + coreBytes;
  }

  /** The arc must be open. */
  firstChild(arc: number): number {
    return this.children[2 * arc];
  }
}

export function listBetween(tail: number, head: number): number {
  return tail < head ? 2 * tail + FORWARD : 2 * head + BACKWARD;
}

/** The arc from one rank to another. There must be one. */
export function arcBetween({ firstArc, upper }: UpwardArcs, tail: number, head: number): number {
  const list = listBetween(tail, head);
  return lastAtMost(upper, Math.max(tail, head), firstArc[list], firstArc[list + 1]);
}

/** Binary search: the last index from `start` to before `end` whose item is `value` or less. */
export function lastAtMost(ascending: Uint32Array, value: number, start: number, end: number): number {
  let at = start | 0;
  for (let count = end - start; count > 1; count -= count >> 1) {
    at += (count >> 1) & -+(ascending[at + (count >> 1)] <= value);
  }
  return at;
}
