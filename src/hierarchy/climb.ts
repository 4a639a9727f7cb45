import { MinHeap } from '../graph/heap.ts';
import { Labels, NO_PARENT } from '../graph/labels.ts';
import type { Terminal } from '../graph/path.ts';
import { arcBetween, FORWARD, type Hierarchy, type Side } from './hierarchy.ts';

export const SKIPPED = -1;

/** One side of a hierarchy query: Dijkstra's algorithm on the arcs that lead to higher ranks. */
export class Climb {
  /** By rank. A label's parent is the rank it was reached from. */
  readonly labels: Labels;
  readonly queue = new MinHeap();
  /** The ranks at or above the ceiling that were reached. They are labelled, and not climbed from. */
  readonly reachedCeiling: Int32Array;
  /** Their costs, after `keepGates`. */
  readonly reachedCost: Float64Array;
  reachedCount = 0;
  private readonly ceiling: number;
  private readonly hierarchy: Hierarchy;
  private readonly side: Side;

  constructor(hierarchy: Hierarchy, side: Side, ceiling = hierarchy.rank.length) {
    this.ceiling = ceiling;
    this.reachedCeiling = new Int32Array(hierarchy.rank.length - ceiling);
    this.reachedCost = new Float64Array(this.reachedCeiling.length);
    this.hierarchy = hierarchy;
    this.side = side;
    this.labels = new Labels(hierarchy.rank.length);
  }

  start(terminals: readonly Terminal[]): void {
    const { labels, queue } = this;
    labels.reset();
    queue.clear();
    this.reachedCount = 0;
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

  /**
   * Where the ceiling is the core's start: drops the ranks reached there that are as well reached through another,
   * which is most. Those that stay are the gates, cheapest first.
   */
  keepGates(): void {
    const { reachedCeiling: ranks, reachedCost: costs, ceiling, labels } = this;
    const { coreCost } = this.hierarchy;
    const fromStride = this.side === FORWARD ? ranks.length : 1;
    const toStride = this.side === FORWARD ? 1 : ranks.length;
    let count = this.reachedCount;
    let cheapest = 0;
    for (let i = 0; i < count; i++) {
      costs[i] = labels.cost(ranks[i]);
      if (costs[i] < costs[cheapest]) cheapest = i;
    }
    for (let kept = 0; kept < count; kept++) {
      const gate = ranks[cheapest];
      const gateCost = costs[cheapest];
      ranks[cheapest] = ranks[kept];
      costs[cheapest] = costs[kept];
      ranks[kept] = gate;
      costs[kept] = gateCost;
      const start = (gate - ceiling) * fromStride;
      let end = kept + 1;
      cheapest = end;
      for (let i = end; i < count; i++) {
        const rank = ranks[i];
        const cost = costs[i];
        if (gateCost + coreCost[start + (rank - ceiling) * toStride] <= cost) continue;
        ranks[end] = rank;
        costs[end] = cost;
        if (cost < costs[cheapest]) cheapest = end;
        end++;
      }
      count = end;
    }
    this.reachedCount = count;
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
    const known = this.labels.cost(rank);
    if (cost >= known) return;
    this.labels.open(rank, cost, parent);
    if (rank < this.ceiling) this.queue.push(rank, cost);
    else if (known === Infinity) this.reachedCeiling[this.reachedCount++] = rank;
  }
}
