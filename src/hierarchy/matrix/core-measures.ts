import { coreSizeOf } from '../core.ts';
import { arcBetween, type Hierarchy } from '../hierarchy.ts';

/** The length and duration of the cheapest paths between the ranks of the core, worked out row by row as needed. */
export class CoreMeasures {
  /** Length and duration for each cell of the core's table. Rows that are not known yet take no memory. */
  readonly totals: Float64Array;
  private readonly hierarchy: Hierarchy;
  private readonly arcTotals: Float64Array;
  private readonly size: number;
  private readonly isRowKnown: Uint8Array;
  private readonly isCellKnown: Uint8Array;

  constructor(hierarchy: Hierarchy, arcTotals: Float64Array) {
    this.hierarchy = hierarchy;
    this.arcTotals = arcTotals;
    this.size = coreSizeOf(hierarchy);
    this.totals = new Float64Array(2 * hierarchy.coreCost.length);
    this.isRowKnown = new Uint8Array(this.size);
    this.isCellKnown = new Uint8Array(this.size);
  }

  /** Works out the paths from one place in the core, unless they are known. */
  measureFrom(source: number): void {
    if (this.isRowKnown[source]) return;
    this.isRowKnown[source] = 1;
    this.isCellKnown.fill(0)[source] = 1;
    const row = source * this.size;
    for (let head = 0; head < this.size; head++) {
      if (this.hierarchy.coreCost[row + head] < Infinity) this.measure(row, head);
    }
  }

  private measure(row: number, head: number): void {
    const { hierarchy, totals, arcTotals, isCellKnown } = this;
    if (isCellKnown[head]) return;
    isCellKnown[head] = 1;
    const tail = hierarchy.corePrevious[row + head];
    this.measure(row, tail);
    const start = hierarchy.rank.length - this.size;
    const arc = arcBetween(hierarchy, start + tail, start + head);
    totals[2 * (row + head)] = totals[2 * (row + tail)] + arcTotals[2 * arc];
    totals[2 * (row + head) + 1] = totals[2 * (row + tail) + 1] + arcTotals[2 * arc + 1];
  }
}
