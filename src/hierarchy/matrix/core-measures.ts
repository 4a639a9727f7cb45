import type { ArcTotals } from '../arc-totals.ts';
import { type Core, coreOf } from '../core.ts';
import { arcBetween, type Hierarchy } from '../hierarchy.ts';

/** The length and duration of the cheapest paths between the ranks of the core, worked out row by row as needed. */
export class CoreMeasures {
  /** Length and duration for each cell of the core's table. Rows that are not known yet take no memory. */
  readonly totals: Float64Array;
  private readonly hierarchy: Hierarchy;
  private readonly arcTotals: ArcTotals;
  private readonly core: Core;
  private readonly isRowKnown: Uint8Array;
  private readonly isCellKnown: Uint8Array;

  constructor(hierarchy: Hierarchy, arcTotals: ArcTotals) {
    this.hierarchy = hierarchy;
    this.arcTotals = arcTotals;
    this.core = coreOf(hierarchy);
    this.totals = new Float64Array(2 * this.core.cost.length);
    this.isRowKnown = new Uint8Array(this.core.size);
    this.isCellKnown = new Uint8Array(this.core.size);
  }

  /** Works out the paths from one node of the core, costs included, unless they are known. */
  measureFrom(source: number): void {
    if (this.isRowKnown[source]) return;
    this.isRowKnown[source] = 1;
    this.isCellKnown.fill(0)[source] = 1;
    const { hierarchy, core, totals, arcTotals, isCellKnown } = this;
    const row = core.row(source);
    const pending: number[] = [];
    for (let target = 0; target < core.size; target++) {
      if (core.cost[row + target] === Infinity) continue;
      for (let node = target; !isCellKnown[node]; node = core.previous[row + node]) pending.push(node);
      for (let head = pending.pop(); head !== undefined; head = pending.pop()) {
        const tail = core.previous[row + head];
        const at = arcTotals.at(arcBetween(hierarchy, core.boundary + tail, core.boundary + head));
        totals[2 * (row + head)] = totals[2 * (row + tail)] + arcTotals.sums[at];
        totals[2 * (row + head) + 1] = totals[2 * (row + tail) + 1] + arcTotals.sums[at + 1];
        isCellKnown[head] = 1;
      }
    }
  }
}
