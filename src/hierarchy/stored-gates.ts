import { grown } from '../arrays.ts';
import type { MeasuredClimb } from './measured-climb.ts';

/** The gates of many points, point after point. Each point's are padded to a multiple of four with closed ones. */
export class StoredGates {
  /** The gate's offset in the core's table. */
  offset = new Int32Array(0);
  cost = new Float64Array(0);
  /** Length and duration, side by side. */
  totals = new Float64Array(0);
  private first = new Int32Array(1);

  clear(pointCount: number): void {
    this.first = new Int32Array(pointCount + 1);
  }

  /** Call for each point in turn, after its climb. */
  store(point: number, { ranks, totals, firstGate, count }: MeasuredClimb, coreStart: number, stride: number): void {
    let at = this.first[point];
    const end = (at + count - firstGate + 3) & ~3;
    if (end > this.offset.length) {
      this.offset = grown(this.offset, end);
      this.cost = grown(this.cost, this.offset.length);
      this.totals = grown(this.totals, 2 * this.offset.length);
    }
    for (let step = firstGate; step < count; step++, at++) {
      this.offset[at] = (ranks[step] - coreStart) * stride;
      this.cost[at] = totals.cost[step];
      this.totals[2 * at] = totals.meters[step];
      this.totals[2 * at + 1] = totals.seconds[step];
    }
    for (; at < end; at++) {
      this.offset[at] = 0;
      this.cost[at] = Infinity;
    }
    this.first[point + 1] = end;
  }

  /** Writes, from `row` on, each point's least cost through its gates, and the gate that gives it. */
  findBest(coreCost: Float64Array, row: number, costs: Float64Array, gates: Int32Array): void {
    const { first, offset, cost } = this;
    for (let point = 0, at = 0, pointCount = first.length - 1; point < pointCount; point++) {
      let least = Infinity;
      let best = 0;
      // Four at a time, since the loop itself costs as much as a gate does.
      for (const end = first[point + 1]; at < end; at += 4) {
        const a = coreCost[offset[at]] + cost[at];
        const b = coreCost[offset[at | 1]] + cost[at | 1];
        const c = coreCost[offset[at | 2]] + cost[at | 2];
        const d = coreCost[offset[at | 3]] + cost[at | 3];
        if (a < least) {
          least = a;
          best = at;
        }
        if (b < least) {
          least = b;
          best = at | 1;
        }
        if (c < least) {
          least = c;
          best = at | 2;
        }
        if (d < least) {
          least = d;
          best = at | 3;
        }
      }
      costs[row + point] = least;
      gates[row + point] = best;
    }
  }
}
