import { Labels } from '../../graph/labels.ts';
import type { Terminal } from '../../graph/path.ts';
import { FORWARD, type Hierarchy, NONE, type Side } from '../hierarchy.ts';
import { UpwardSearch } from './upward-search.ts';

/**
 * Exact costs between one set of terminals and any rank that is asked about. A cheapest way goes up and then down, so
 * a rank's cost follows from the upward search and from its ancestors, which are worked out once and remembered.
 */
export class Distances {
  /** By rank. From `top` up, `start` writes the costs of going up only, and the caller lowers them to the true ones. */
  readonly cost: Float64Array;
  private readonly hierarchy: Hierarchy;
  private readonly side: Side;
  private readonly top: number;
  private readonly search: UpwardSearch;
  private readonly known: Labels;
  private readonly pending: number[] = [];

  constructor(hierarchy: Hierarchy, side: Side, top = hierarchy.rank.length) {
    const { length } = hierarchy.rank;
    this.hierarchy = hierarchy;
    this.side = side;
    this.top = top;
    this.search = new UpwardSearch(hierarchy, side, length);
    this.known = new Labels(length);
    this.cost = new Float64Array(length);
  }

  start(terminals: readonly Terminal[]): void {
    const { search, cost } = this;
    this.known.reset();
    search.run(terminals);
    cost.fill(Infinity, this.top);
    for (let i = 0; i < search.reachedCount; i++) cost[search.reached[i]] = search.cost[search.reached[i]];
  }

  /** The ranks below `top` that the upward search reached. */
  climbed(): number[] {
    const { reached, reachedCount } = this.search;
    const ranks: number[] = [];
    for (let i = 0; i < reachedCount; i++) if (reached[i] < this.top) ranks.push(reached[i]);
    return ranks;
  }

  costOf(rank: number): number {
    const { known, pending, cost, top } = this;
    const { parent, firstArc, upper, weight } = this.hierarchy;
    let count = 0;
    for (let at = rank; at !== NONE && at < top && !known.isSettled(at); at = parent[at]) pending[count++] = at;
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

  /** The hierarchy's arcs between a terminal and a rank of finite cost, in the order of travel, and that terminal. */
  trace(rank: number): { arcs: number[]; terminal: number } {
    const { search, cost, side } = this;
    const { firstArc, upper, weight } = this.hierarchy;
    const arcs: number[] = [];
    let at = rank;
    for (this.costOf(rank); search.costOf(at) !== cost[at]; ) {
      let best = firstArc[2 * at + 1 - side];
      for (let arc = best + 1, end = firstArc[2 * at + 2 - side]; arc < end; arc++) {
        if (cost[upper[arc]] + weight[arc] < cost[upper[best]] + weight[best]) best = arc;
      }
      arcs.push(best);
      at = upper[best];
    }
    const terminal = search.descend(at, arcs);
    return { arcs: side === FORWARD ? arcs.reverse() : arcs, terminal };
  }
}
