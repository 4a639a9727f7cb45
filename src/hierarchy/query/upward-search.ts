import type { Terminal } from '../../graph/path.ts';
import { arcBetween, FORWARD, type Hierarchy, NONE, type Side } from '../hierarchy.ts';
import { AccessNodes } from './access-nodes.ts';

/**
 * One side of a hierarchy query. All that it can reach are the terminals' ancestors in the elimination tree, so it
 * takes those from the bottom up, and needs no queue.
 */
export class UpwardSearch {
  /** The ranks below the core boundary that were reached, each after the rank that it was reached from. */
  readonly reached: Int32Array;
  reachedCount = 0;
  /** The ranks of the core that were reached, not yet pruned. The search goes no further from them. */
  readonly accessNodes: AccessNodes;
  /** By rank, for those reached: the cost, and the rank before, or `~i` if terminal i starts there. */
  readonly cost: Float64Array;
  readonly previous: Int32Array;
  private readonly hierarchy: Hierarchy;
  private readonly side: Side;
  private readonly coreBoundary: number;
  /** By rank: `stamp + i` if terminal i is the first that has it as an ancestor. Anything less is from earlier runs. */
  private readonly owner: Int32Array;
  private stamp = 1;
  private nextStamp = 1;

  constructor(hierarchy: Hierarchy, side: Side, coreBoundary = hierarchy.rank.length - hierarchy.coreSize) {
    const { length } = hierarchy.rank;
    this.hierarchy = hierarchy;
    this.side = side;
    this.coreBoundary = coreBoundary;
    this.accessNodes = new AccessNodes(hierarchy, side);
    this.reached = new Int32Array(length);
    this.cost = new Float64Array(length);
    this.previous = new Int32Array(length);
    this.owner = new Int32Array(length);
  }

  run(terminals: readonly Terminal[]): void {
    const { cost, owner, reached, accessNodes, coreBoundary } = this;
    const { rank: rankOf, parent } = this.hierarchy;
    this.start(terminals);
    accessNodes.count = 0;
    let count = 0;
    // A terminal's ancestors end where they join those of an earlier one, so the later terminals go first.
    for (let i = terminals.length - 1; i >= 0; i--) {
      const own = this.stamp + i;
      for (let rank = rankOf[terminals[i].vertex] | 0; rank !== NONE && owner[rank] === own; rank = parent[rank]) {
        if (cost[rank] === Infinity) continue;
        if (rank >= coreBoundary) accessNodes.offer(rank - coreBoundary, cost[rank], rank);
        else {
          reached[count++] = rank;
          this.relax(rank);
        }
      }
    }
    this.reachedCount = count;
  }

  /** Infinity for a rank that was not reached. */
  costOf(rank: number): number {
    return this.owner[rank] >= this.stamp ? this.cost[rank] : Infinity;
  }

  /** The arc by which a rank was reached from another. */
  arcTo(rank: number): number {
    const before = this.previous[rank];
    return this.side === FORWARD ? arcBetween(this.hierarchy, before, rank) : arcBetween(this.hierarchy, rank, before);
  }

  /** Appends the arcs from `rank` back down to a terminal, and returns that terminal's index. */
  descend(rank: number, arcs: number[]): number {
    const { previous } = this;
    let at = rank;
    for (; previous[at] >= 0; at = previous[at]) arcs.push(this.arcTo(at));
    return ~previous[at];
  }

  private start(terminals: readonly Terminal[]): void {
    const { cost, previous, owner } = this;
    const { rank: rankOf, parent } = this.hierarchy;
    if (this.nextStamp > 2 ** 29) {
      owner.fill(0);
      this.nextStamp = 1;
    }
    const stamp = this.nextStamp;
    this.stamp = stamp;
    this.nextStamp += terminals.length;
    for (let i = 0; i < terminals.length; i++) {
      const own = rankOf[terminals[i].vertex] | 0;
      for (let rank = own; rank !== NONE && owner[rank] < stamp; rank = parent[rank]) {
        owner[rank] = stamp + i;
        cost[rank] = Infinity;
      }
      if (terminals[i].cost >= cost[own]) continue;
      cost[own] = terminals[i].cost;
      previous[own] = ~i;
    }
  }

  private relax(rank: number): void {
    const { cost, previous } = this;
    const { firstArc, upper, weight } = this.hierarchy;
    const here = cost[rank];
    const list = 2 * rank + this.side;
    for (let arc = firstArc[list] | 0, end = firstArc[list + 1] | 0; arc < end; arc++) {
      const above = upper[arc];
      const through = here + weight[arc];
      if (through >= cost[above]) continue;
      cost[above] = through;
      previous[above] = rank;
    }
  }
}
