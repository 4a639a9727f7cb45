import { Labels, NO_PARENT } from '../graph/labels.ts';
import type { Terminal } from '../graph/path.ts';
import { Climb } from './climb.ts';
import type { Hierarchy, Side } from './hierarchy.ts';

/**
 * Exact costs between one set of terminals and any rank that is asked about. A cheapest way climbs and then descends,
 * so a rank's cost follows from the climb and from the ranks above it, which are worked out once and remembered.
 */
export class Distances {
  /** The ranks that the climb reached. */
  reached: number[] = [];
  private readonly hierarchy: Hierarchy;
  private readonly side: Side;
  private readonly climb: Climb;
  private readonly known: Labels;

  constructor(hierarchy: Hierarchy, side: Side) {
    this.hierarchy = hierarchy;
    this.side = side;
    this.climb = new Climb(hierarchy, side);
    this.known = new Labels(hierarchy.rank.length);
  }

  /** Costs above `costLimit` may come out too high. */
  start(terminals: readonly Terminal[], costLimit: number): void {
    const { climb } = this;
    this.known.reset();
    this.reached = [];
    for (climb.start(terminals); climb.queue.leastKey() <= costLimit; ) {
      const rank = climb.step();
      if (rank >= 0) this.reached.push(rank);
    }
  }

  costOf(rank: number): number {
    const { known } = this;
    if (known.isSettled(rank)) return known.cost(rank);
    const { firstArc, upper, weight } = this.hierarchy;
    const opposite = 2 * rank + 1 - this.side;
    let cost = this.climb.labels.cost(rank);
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
