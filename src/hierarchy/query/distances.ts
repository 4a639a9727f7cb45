import { Labels, NO_PARENT } from '../../graph/labels.ts';
import type { Terminal } from '../../graph/path.ts';
import type { Hierarchy, Side } from '../hierarchy.ts';
import { UpwardSearch } from './upward-search.ts';

/**
 * Exact costs between one set of terminals and any rank that is asked about. A cheapest way climbs and then descends,
 * so a rank's cost follows from the upward search and from the ranks above it, which are worked out once and remembered.
 */
export class Distances {
  /** The ranks that the upward search reached. */
  reached: number[] = [];
  private readonly hierarchy: Hierarchy;
  private readonly side: Side;
  private readonly search: UpwardSearch;
  private readonly known: Labels;

  constructor(hierarchy: Hierarchy, side: Side) {
    this.hierarchy = hierarchy;
    this.side = side;
    this.search = new UpwardSearch(hierarchy, side);
    this.known = new Labels(hierarchy.rank.length);
  }

  /** Costs above `costLimit` may come out too high. */
  start(terminals: readonly Terminal[], costLimit: number): void {
    const { search } = this;
    this.known.reset();
    this.reached = [];
    for (search.start(terminals); search.queue.leastKey() <= costLimit; ) {
      const rank = search.step();
      if (rank >= 0) this.reached.push(rank);
    }
  }

  costOf(rank: number): number {
    const { known } = this;
    if (known.isSettled(rank)) return known.cost(rank);
    const { firstArc, upper, weight } = this.hierarchy;
    const opposite = 2 * rank + 1 - this.side;
    let cost = this.search.labels.cost(rank);
    for (let arc = firstArc[opposite], end = firstArc[opposite + 1]; arc < end; arc++) {
      const above = upper[arc];
      const through = (known.isSettled(above) ? known.cost(above) : this.costOf(above)) + weight[arc];
      if (through < cost) cost = through;
    }
    known.open(rank, cost, NO_PARENT);
    known.settle(rank);
    return cost;
  }
}
