import type { Path, Terminal } from '../graph/path.ts';
import type { ArcTotals } from '../hierarchy/arc-totals.ts';

export const ALGORITHMS = ['auto', 'astar', 'dijkstra', 'hierarchy', 'genetic'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

/** One algorithm, set up for one request. */
export interface Finder {
  algorithm: Exclude<Algorithm, 'auto'>;
  /** Vertices settled or expanded by all its searches so far. */
  work: number;
  /** Set if paths come in the hierarchy's arcs: the length and duration of each, and how to get the graph's own. */
  packed?: { totals: ArcTotals; unpack(arcs: number[]): number[] };
  /** The search may give up on paths that cost `costLimit` or more. */
  find(sources: readonly Terminal[], targets: readonly Terminal[], costLimit: number): Path | undefined;
}
