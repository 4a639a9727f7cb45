import { coreSizeOf } from './core.ts';
import { arcBetween, type Hierarchy } from './hierarchy.ts';
import type { Measures } from './measured-climb.ts';

/** The length and duration of the cheapest path between two ranks of the core, each worked out when first asked for. */
export class CoreMeasures {
  /** Length and duration for each cell of the core's table. Zeros are "not yet known", and take no memory. */
  readonly totals: Float64Array;
  private readonly hierarchy: Hierarchy;
  private readonly arcs: Measures;

  constructor(hierarchy: Hierarchy, arcs: Measures) {
    this.hierarchy = hierarchy;
    this.arcs = arcs;
    this.totals = new Float64Array(2 * hierarchy.coreCost.length);
  }

  /** Where in `totals` a cell's figures are. The cell must have a path. */
  find(cell: number): number {
    if (this.totals[2 * cell] === 0) this.measure(cell);
    return 2 * cell;
  }

  private measure(cell: number): void {
    const { hierarchy, totals, arcs } = this;
    const size = coreSizeOf(hierarchy);
    const start = hierarchy.rank.length - size;
    const head = cell % size;
    const row = cell - head;
    if (row === head * size) return;
    const tail = hierarchy.corePrevious[cell];
    const before = this.find(row + tail);
    const arc = arcBetween(hierarchy, start + tail, start + head);
    totals[2 * cell] = totals[before] + arcs.meters[arc];
    totals[2 * cell + 1] = totals[before + 1] + arcs.seconds[arc];
  }
}
