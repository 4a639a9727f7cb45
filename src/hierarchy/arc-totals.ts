import type { Hierarchy } from './hierarchy.ts';

/** Of one of the Graph's arcs. */
type Measure = (arc: number) => number;

/** The length and duration of a hierarchy's arcs, so that totals need no unpacking. Each is summed on first need. */
export class ArcTotals {
  /** Length and duration, side by side. Read them after `at`. */
  readonly sums: Float64Array;
  private readonly isSummed: Uint8Array;
  private readonly hierarchy: Hierarchy;
  private readonly measures: Measure[];

  constructor(hierarchy: Hierarchy, metersOf: Measure, secondsOf: Measure) {
    this.hierarchy = hierarchy;
    this.measures = [metersOf, secondsOf];
    this.sums = new Float64Array(2 * hierarchy.upper.length);
    this.isSummed = new Uint8Array(hierarchy.upper.length);
  }

  /** Where an open arc's two totals are in `sums`. */
  at(arc: number): number {
    if (this.isSummed[arc] === 0) this.sum(arc);
    return 2 * arc;
  }

  private sum(top: number): void {
    const { hierarchy, sums, isSummed, measures } = this;
    for (const pending = [top]; pending.length > 0; ) {
      const arc = pending[pending.length - 1];
      const first = hierarchy.firstChild(arc);
      const second = hierarchy.children[2 * arc + 1];
      if (first >= 0 && !(isSummed[first] && isSummed[second])) {
        pending.push(isSummed[first] ? second : first);
        continue;
      }
      for (let i = 0; i < 2; i++) {
        sums[2 * arc + i] = first < 0 ? measures[i](~first) : sums[2 * first + i] + sums[2 * second + i];
      }
      isSummed[arc] = 1;
      pending.pop();
    }
  }
}
