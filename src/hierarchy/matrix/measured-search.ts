import { NO_PARENT } from '../../graph/labels.ts';
import { coreSizeOf } from '../core.ts';
import { arcBetween, BACKWARD, FORWARD, type Hierarchy, type Side } from '../hierarchy.ts';
import { SKIPPED, UpwardSearch } from '../query/upward-search.ts';
import { type MeasuredTerminal, type TotalsVector, totalsVector } from './totals.ts';

/** An upward search to the core that adds up length and duration as it goes. */
export class MeasuredSearch {
  /** The ranks of the last search in order, its access nodes last, and the totals up to each. */
  readonly ranks: Int32Array;
  readonly totals: TotalsVector;
  firstAccess = 0;
  count = 0;
  private readonly hierarchy: Hierarchy;
  private readonly arcTotals: Float64Array;
  private readonly searches: UpwardSearch[];
  private readonly stepOf: Int32Array;
  private readonly links: Int32Array;

  constructor(hierarchy: Hierarchy, arcTotals: Float64Array) {
    const { length } = hierarchy.rank;
    this.hierarchy = hierarchy;
    this.arcTotals = arcTotals;
    this.searches = [FORWARD, BACKWARD].map(
      (side) => new UpwardSearch(hierarchy, side, length - coreSizeOf(hierarchy)),
    );
    this.ranks = new Int32Array(length);
    this.totals = totalsVector(length);
    this.stepOf = new Int32Array(length);
    this.links = new Int32Array(2 * length);
  }

  run(side: Side, terminals: readonly MeasuredTerminal[]): void {
    const search = this.searches[side];
    const { ranks } = this;
    let count = 0;
    for (search.start(terminals); search.queue.size > 0; ) {
      const rank = search.step();
      if (rank !== SKIPPED) ranks[count++] = rank;
    }
    this.firstAccess = count;
    const { accessNodes } = search;
    accessNodes.prune();
    for (let i = 0; i < accessNodes.count; i++) ranks[count++] = accessNodes.origin[i];
    this.count = count;
    this.link(side, terminals);
    this.addUp();
  }

  /** Finds the step before each, and the arc from there. */
  private link(side: Side, terminals: readonly MeasuredTerminal[]): void {
    const { hierarchy, totals, ranks, stepOf, links, count } = this;
    const search = this.searches[side];
    for (let step = 0; step < count; step++) {
      const rank = ranks[step];
      const parent = search.labels.parent(rank);
      stepOf[rank] = step;
      totals.cost[step] = search.labels.cost(rank);
      if (parent === NO_PARENT) {
        const terminal = terminals[search.descend(rank, terminals, [])];
        totals.meters[step] = terminal.meters;
        totals.seconds[step] = terminal.seconds;
        links[2 * step] = NO_PARENT;
      } else {
        links[2 * step] = stepOf[parent];
        links[2 * step + 1] =
          side === FORWARD ? arcBetween(hierarchy, parent, rank) : arcBetween(hierarchy, rank, parent);
      }
    }
  }

  /** The arcs' totals miss the cache. In a loop of their own, many are under way at once. */
  private addUp(): void {
    const { links, arcTotals, count } = this;
    const { meters, seconds } = this.totals;
    for (let step = 0; step < count; step++) {
      const before = links[2 * step];
      if (before === NO_PARENT) continue;
      const at = 2 * links[2 * step + 1];
      meters[step] = meters[before] + arcTotals[at];
      seconds[step] = seconds[before] + arcTotals[at + 1];
    }
  }
}
