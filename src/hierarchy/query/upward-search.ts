import { MinHeap } from '../../graph/heap.ts';
import { Labels, NO_PARENT } from '../../graph/labels.ts';
import type { Terminal } from '../../graph/path.ts';
import { arcBetween, FORWARD, type Hierarchy, type Side } from '../hierarchy.ts';
import { AccessNodes } from './access-nodes.ts';

export const SKIPPED = -1;

/** One side of a hierarchy query: Dijkstra's algorithm on the arcs that lead to higher ranks. */
export class UpwardSearch {
  /** By rank. A label's parent is the rank it was reached from. */
  readonly labels: Labels;
  readonly queue = new MinHeap();
  /** The ranks of the core that were reached. The search goes no further from them. */
  readonly accessNodes: AccessNodes;
  private readonly coreBoundary: number;
  private readonly hierarchy: Hierarchy;
  private readonly side: Side;

  constructor(hierarchy: Hierarchy, side: Side, coreBoundary = hierarchy.rank.length) {
    this.coreBoundary = coreBoundary;
    this.accessNodes = new AccessNodes(hierarchy, side);
    this.hierarchy = hierarchy;
    this.side = side;
    this.labels = new Labels(hierarchy.rank.length);
  }

  start(terminals: readonly Terminal[]): void {
    const { labels, queue } = this;
    labels.reset();
    queue.clear();
    this.accessNodes.count = 0;
    for (const { vertex, cost } of terminals) this.reach(this.hierarchy.rank[vertex], cost, NO_PARENT);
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
      this.reach(upper[arc], cost + weight[arc], rank);
    }
    return rank;
  }

  /** Appends the arcs from `rank` back down to a terminal, and returns that terminal's index. */
  descend(rank: number, terminals: readonly Terminal[], arcs: number[]): number {
    const { labels } = this;
    let at = rank;
    for (let parent = labels.parent(at); parent !== NO_PARENT; parent = labels.parent(at)) {
      arcs.push(
        this.side === FORWARD ? arcBetween(this.hierarchy, parent, at) : arcBetween(this.hierarchy, at, parent),
      );
      at = parent;
    }
    return terminals.findIndex(({ vertex, cost }) => this.hierarchy.rank[vertex] === at && cost === labels.cost(at));
  }

  private reach(rank: number, cost: number, parent: number): void {
    if (cost >= this.labels.cost(rank)) return;
    this.labels.open(rank, cost, parent);
    if (rank < this.coreBoundary) this.queue.push(rank, cost);
    else this.accessNodes.offer(rank - this.coreBoundary, cost, rank);
  }
}
