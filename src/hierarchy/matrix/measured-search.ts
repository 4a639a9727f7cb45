import type { ArcTotals } from '../arc-totals.ts';
import { BACKWARD, FORWARD, type Hierarchy, type Side } from '../hierarchy.ts';
import { UpwardSearch } from '../query/upward-search.ts';
import { type MeasuredTerminal, type TotalsVector, totalsVector } from './totals.ts';

/** An upward search to the core that adds up length and duration as it goes. */
export class MeasuredSearch {
  /** The ranks of the last search in order, its access nodes last, and the totals up to each. */
  readonly ranks: Int32Array;
  readonly totals: TotalsVector;
  firstAccess = 0;
  count = 0;
  private readonly arcTotals: ArcTotals;
  private readonly searches: UpwardSearch[];
  private readonly stepOf: Int32Array;

  constructor(hierarchy: Hierarchy, arcTotals: ArcTotals) {
    const { length } = hierarchy.rank;
    this.arcTotals = arcTotals;
    this.searches = [FORWARD, BACKWARD].map((side) => new UpwardSearch(hierarchy, side));
    this.ranks = new Int32Array(length);
    this.totals = totalsVector(length);
    this.stepOf = new Int32Array(length);
  }

  run(side: Side, terminals: readonly MeasuredTerminal[]): void {
    const search = this.searches[side];
    const { ranks, stepOf, arcTotals } = this;
    const { cost, meters, seconds } = this.totals;
    const { accessNodes, reached } = search;
    search.run(terminals);
    accessNodes.prune();
    this.firstAccess = search.reachedCount;
    this.count = this.firstAccess + accessNodes.count;
    for (let step = 0; step < this.count; step++) {
      const rank = step < this.firstAccess ? reached[step] : accessNodes.origin[step - this.firstAccess];
      const previous = search.previous[rank];
      ranks[step] = rank;
      stepOf[rank] = step;
      cost[step] = search.cost[rank];
      if (previous < 0) {
        meters[step] = terminals[~previous].meters;
        seconds[step] = terminals[~previous].seconds;
      } else {
        const at = arcTotals.at(search.arcTo(rank));
        meters[step] = meters[stepOf[previous]] + arcTotals.sums[at];
        seconds[step] = seconds[stepOf[previous]] + arcTotals.sums[at + 1];
      }
    }
  }
}
