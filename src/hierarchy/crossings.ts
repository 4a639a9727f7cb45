import { grown } from '../arrays.ts';
import { coreSizeOf } from './core.ts';
import { CoreMeasures } from './core-measures.ts';
import { FORWARD, type Hierarchy, type Side } from './hierarchy.ts';
import type { Line, MeasuredClimb } from './measured-climb.ts';

const NONE = -1;
/** Rows are forgotten past this many cells. Lines that are read in order of place seldom miss them. */
const KEPT_CELLS = 1_200_000;
const KEPT_ROWS = 32;
/** With fewer points, most of a row of the table is never read. */
const SWEEP_POINTS = 16;

/**
 * The cheapest paths through the core between one point and many stored ones. A gate's row holds the cost from it to
 * each stored point; neighbouring points share their gates, so a row is worked out once and read many times.
 */
export class Crossings {
  private readonly coreCost: Float64Array;
  private readonly measures: CoreMeasures;
  private readonly size: number;
  private readonly coreStart: number;
  private pointCount = 0;
  private readsSources = true;
  /** What a step of the reading side's gate, and of the stored side's, moves in the core's table. */
  private ownStride = 1;
  private otherStride = 1;
  /** The stored points' gates, point by point: the offset in the core's table, the cost, and length with duration. */
  private firstGate = new Int32Array(1);
  private gateOffset = new Int32Array(0);
  private gateCost = new Float64Array(0);
  private gateTotals = new Float64Array(0);
  /** By gate: where its row starts, or `NONE`. */
  private readonly rowStart: Int32Array;
  private rowsEnd = 0;
  /** A cell has a cost, and the stored gate that gives it. */
  private cellCost = new Float64Array(0);
  private cellGate = new Int32Array(0);
  private bestStep = new Int32Array(0);
  private readonly sweptRow: Float64Array;

  constructor(hierarchy: Hierarchy, arcTotals: Float64Array) {
    this.coreCost = hierarchy.coreCost;
    this.measures = new CoreMeasures(hierarchy, arcTotals);
    this.size = coreSizeOf(hierarchy);
    this.coreStart = hierarchy.rank.length - this.size;
    this.rowStart = new Int32Array(this.size);
    this.sweptRow = new Float64Array(this.size);
  }

  clear(readingSide: Side, pointCount: number): void {
    this.pointCount = pointCount;
    this.readsSources = readingSide === FORWARD;
    this.ownStride = this.readsSources ? this.size : 1;
    this.otherStride = this.readsSources ? 1 : this.size;
    this.firstGate = new Int32Array(pointCount + 1);
    this.bestStep = new Int32Array(pointCount);
    this.forgetRows();
  }

  /** Call for each point in turn, after its climb. */
  store(point: number, { ranks, totals, firstGate, count }: MeasuredClimb): void {
    let at = this.firstGate[point];
    if (at + count > this.gateOffset.length) {
      this.gateOffset = grown(this.gateOffset, at + count);
      this.gateCost = grown(this.gateCost, this.gateOffset.length);
      this.gateTotals = grown(this.gateTotals, 2 * this.gateOffset.length);
    }
    for (let step = firstGate; step < count; step++, at++) {
      this.gateOffset[at] = (ranks[step] - this.coreStart) * this.otherStride;
      if (!this.readsSources) this.measures.measureFrom(ranks[step] - this.coreStart);
      this.gateCost[at] = totals.cost[step];
      this.gateTotals[2 * at] = totals.meters[step];
      this.gateTotals[2 * at + 1] = totals.seconds[step];
    }
    this.firstGate[point + 1] = at;
  }

  /** Writes the totals between a point that has just climbed and each stored point. */
  read(climb: MeasuredClimb, line: Line): void {
    const { ranks, totals, firstGate, count } = climb;
    const { rowStart, coreStart } = this;
    if (this.rowsEnd > Math.max(KEPT_CELLS, KEPT_ROWS * this.pointCount)) this.forgetRows();
    line.cost.fill(Infinity);
    for (let step = firstGate; step < count; step++) {
      const gate = ranks[step] - coreStart;
      if (rowStart[gate] === NONE) this.fillRow(gate);
      this.scan(rowStart[gate], step, totals.cost[step], line.cost);
    }
    this.measureLine(climb, line);
  }

  private scan(row: number, step: number, costHere: number, best: Float64Array): void {
    const { cellCost, bestStep, pointCount } = this;
    for (let point = 0; point < pointCount; point++) {
      const cost = costHere + cellCost[row + point];
      if (cost >= best[point]) continue;
      best[point] = cost;
      bestStep[point] = step;
    }
  }

  private measureLine({ ranks, totals }: MeasuredClimb, { cost, meters, seconds }: Line): void {
    const { rowStart, coreStart, bestStep, pointCount, cellGate, gateOffset, gateTotals, ownStride } = this;
    const { meters: stepMeters, seconds: stepSeconds } = totals;
    // Each step gives way to the cell of the core's table that the point's path crosses.
    const crossed = bestStep;
    for (let point = 0; point < pointCount; point++) {
      const step = bestStep[point];
      crossed[point] = 0;
      if (cost[point] === Infinity) continue;
      const gate = ranks[step] - coreStart;
      const other = cellGate[rowStart[gate] + point];
      crossed[point] = gate * ownStride + gateOffset[other];
      meters[point] = stepMeters[step] + gateTotals[2 * other];
      seconds[point] = stepSeconds[step] + gateTotals[2 * other + 1];
    }
    // These look-ups miss the cache. In a loop of their own, many are under way at once.
    const coreTotals = this.measures.totals;
    for (let point = 0; point < pointCount; point++) {
      const at = crossed[point] << 1;
      meters[point] += coreTotals[at];
      seconds[point] += coreTotals[at + 1];
    }
  }

  private fillRow(gate: number): void {
    const row = this.rowsEnd;
    this.rowStart[gate] = row;
    this.rowsEnd += this.pointCount;
    if (this.rowsEnd > this.cellCost.length) {
      this.cellCost = grown(this.cellCost, this.rowsEnd);
      this.cellGate = grown(this.cellGate, this.cellCost.length);
    }
    if (this.readsSources) this.measures.measureFrom(gate);
    const { firstGate, gateOffset, gateCost, cellCost, cellGate, pointCount } = this;
    const coreCost = this.costsOf(gate);
    for (let point = 0, at = 0; point < pointCount; point++) {
      let least = Infinity;
      let best = 0;
      for (const end = firstGate[point + 1]; at < end; at++) {
        const cost = coreCost[gateOffset[at]] + gateCost[at];
        if (cost >= least) continue;
        least = cost;
        best = at;
      }
      cellCost[row + point] = least;
      cellGate[row + point] = best;
    }
  }

  /** The core's table, such that a stored gate's offset finds the cost between it and `gate`. */
  private costsOf(gate: number): Float64Array {
    const costs = this.coreCost.subarray(gate * this.ownStride);
    if (!this.readsSources || this.pointCount < SWEEP_POINTS) return costs;
    // Copied in one sweep, a row arrives from memory several times as fast as cell by cell.
    this.sweptRow.set(costs.subarray(0, this.size));
    return this.sweptRow;
  }

  private forgetRows(): void {
    this.rowStart.fill(NONE);
    this.rowsEnd = 0;
  }
}
