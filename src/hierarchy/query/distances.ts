import { Labels } from '../../graph/labels.ts';
import type { Terminal } from '../../graph/path.ts';
import { type Hierarchy, NONE, type Side } from '../hierarchy.ts';
import { UpwardSearch } from './upward-search.ts';

/**
 * Exact costs between one set of terminals and any rank that is asked about. A cheapest way goes up and then down, so
 * a rank's cost follows from the upward search and from its ancestors, which are worked out once and remembered.
 */
export class Distances {
  /** The ranks that the upward search reached within the limit. */
  reached: number[] = [];
  private readonly hierarchy: Hierarchy;
  private readonly side: Side;
  private readonly search: UpwardSearch;
  private readonly known: Labels;
  private readonly cost: Float64Array;
  private readonly pending: number[] = [];

  constructor(hierarchy: Hierarchy, side: Side) {
    const { length } = hierarchy.rank;
    this.hierarchy = hierarchy;
    this.side = side;
    this.search = new UpwardSearch(hierarchy, side, length);
    this.known = new Labels(length);
    this.cost = new Float64Array(length);
  }

  start(terminals: readonly Terminal[], costLimit: number): void {
    const { search } = this;
    this.known.reset();
    search.run(terminals);
    this.reached = [...search.reached.subarray(0, search.reachedCount)].filter(
      (rank) => search.cost[rank] <= costLimit,
    );
  }

  costOf(rank: number): number {
    const { known, pending, cost } = this;
    const { parent, firstArc, upper, weight } = this.hierarchy;
    let count = 0;
    for (let at = rank; at !== NONE && !known.isSettled(at); at = parent[at]) pending[count++] = at;
    while (count > 0) {
      const at = pending[--count];
      const opposite = 2 * at + 1 - this.side;
      let least = this.search.costOf(at);
      for (let arc = firstArc[opposite], end = firstArc[opposite + 1]; arc < end; arc++) {
        const through = cost[upper[arc]] + weight[arc];
        if (through < least) least = through;
      }
      cost[at] = least;
      known.settle(at);
    }
    return cost[rank];
  }
}
