import { MinHeap } from '../graph/heap.ts';
import { Labels, NO_PARENT } from '../graph/labels.ts';
import type { Terminal } from '../graph/path.ts';
import type { Hierarchy, Side } from './hierarchy.ts';

export const SKIPPED = -1;

/** One side of a hierarchy query: Dijkstra's algorithm on the arcs that lead to higher ranks. */
export class Climb {
  /** By rank. A label's parent is the rank it was reached from. */
  readonly labels: Labels;
  readonly queue = new MinHeap();
  private readonly hierarchy: Hierarchy;
  private readonly side: Side;

  constructor(hierarchy: Hierarchy, side: Side) {
    this.hierarchy = hierarchy;
    this.side = side;
    this.labels = new Labels(hierarchy.rank.length);
  }

  start(terminals: readonly Terminal[]): void {
    const { labels, queue } = this;
    labels.reset();
    queue.clear();
    for (const { vertex, cost } of terminals) {
      const rank = this.hierarchy.rank[vertex];
      if (cost >= labels.cost(rank)) continue;
      labels.open(rank, cost, NO_PARENT);
      queue.push(rank, cost);
    }
  }

  /** Settles the next rank and returns it, or `SKIPPED` if no cheapest path climbs through it. */
  step(): number {
    const { labels, queue, side } = this;
    const { firstArc, upper, weight } = this.hierarchy;
    const rank = queue.pop();
    if (labels.isSettled(rank)) return SKIPPED;
    labels.settle(rank);
    const cost = labels.cost(rank);
    // Stall on demand: a cheaper way down from a higher rank shows that this label is too dear to matter.
    const opposite = 2 * rank + 1 - side;
    for (let arc = firstArc[opposite], end = firstArc[opposite + 1]; arc < end; arc++) {
      if (labels.cost(upper[arc]) + weight[arc] < cost) return SKIPPED;
    }
    for (let arc = firstArc[2 * rank + side], end = firstArc[2 * rank + side + 1]; arc < end; arc++) {
      const next = upper[arc];
      const nextCost = cost + weight[arc];
      if (nextCost >= labels.cost(next)) continue;
      labels.open(next, nextCost, rank);
      queue.push(next, nextCost);
    }
    return rank;
  }

  /** The hierarchy's arc by which `rank` was reached from `parent`. */
  arcBetween(parent: number, rank: number): number {
    const { firstArc, upper } = this.hierarchy;
    let arc = firstArc[2 * parent + this.side];
    while (upper[arc] !== rank) arc++;
    return arc;
  }

  /** Appends the arcs from `rank` back down to a terminal, and returns that terminal's index. */
  descend(rank: number, terminals: readonly Terminal[], arcs: number[]): number {
    const { labels } = this;
    let at = rank;
    for (let parent = labels.parent(at); parent !== NO_PARENT; parent = labels.parent(at)) {
      arcs.push(this.arcBetween(parent, at));
      at = parent;
    }
    return terminals.findIndex(({ vertex, cost }) => this.hierarchy.rank[vertex] === at && cost === labels.cost(at));
  }
}
