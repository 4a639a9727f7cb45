import { grown } from '../arrays.ts';
import { coreSizeOf } from './core.ts';
import { CoreMeasures } from './core-measures.ts';
import { FORWARD, type Hierarchy, type Side } from './hierarchy.ts';
import type { Line, MeasuredClimb } from './measured-climb.ts';
import { StoredGates } from './stored-gates.ts';

const NONE = -1;
/** Rows are forgotten past this many cells. Lines that are read in order of place seldom miss them. */
const KEPT_CELLS = 1_200_000;
const KEPT_ROWS = 32;
/** With fewer points, most of a row of the core's table is never read. */
const SWEEP_POINTS = 16;
const CELLS_IN_A_CACHE_LINE = 8;

/**
 * The cheapest paths through the core between one point and many stored ones. A gate's row holds the cost from it to
 * each stored point; neighbouring points share their gates, so a row is worked out once and read many times.
 */
export class Crossings {
  private readonly coreCost: Float64Array;
  private readonly measures: CoreMeasures;
  private readonly size: number;
  private readonly coreStart: number;
  private readonly stored = new StoredGates();
  private pointCount = 0;
  private readsSources = true;
  /** By gate: where its row starts, or `NONE`. */
  private readonly rowStart: Int32Array;
  private rowsEnd = 0;
  /** A cell has a cost, and the stored gate that gives it. */
  private cellCost = new Float64Array(0);
  private cellGate = new Int32Array(0);
  /** Never read. It keeps the compiler from dropping a sweep. */
  private readonly sweptSum = new Float64Array(1);
  /** By point: the step of the climb, and so the gate, that its cheapest path takes. */
  private bestStep = new Int32Array(0);
  /** By point: the cell of the core's table that its cheapest path crosses. */
  private crossed = new Int32Array(0);

  constructor(hierarchy: Hierarchy, arcTotals: Float64Array) {
    this.coreCost = hierarchy.coreCost;
    this.measures = new CoreMeasures(hierarchy, arcTotals);
    this.size = coreSizeOf(hierarchy);
    this.coreStart = hierarchy.rank.length - this.size;
    this.rowStart = new Int32Array(this.size);
  }

  clear(readingSide: Side, pointCount: number): void {
    this.pointCount = pointCount;
    this.readsSources = readingSide === FORWARD;
    this.stored.clear(pointCount);
    this.bestStep = new Int32Array(pointCount);
    this.crossed = new Int32Array(pointCount);
    this.forgetRows();
  }

  /** Call for each point in turn, after its climb. */
  store(point: number, climb: MeasuredClimb): void {
    this.stored.store(point, climb, this.coreStart, this.readsSources ? 1 : this.size);
    for (let step = climb.firstGate; !this.readsSources && step < climb.count; step++) {
      this.measures.measureFrom(climb.ranks[step] - this.coreStart);
    }
  }

  /** Writes the totals between a point that has just climbed and each stored point. */
  read(climb: MeasuredClimb, line: Line): void {
    const { ranks, firstGate, count } = climb;
    if (this.rowsEnd > Math.max(KEPT_CELLS, KEPT_ROWS * this.pointCount)) this.forgetRows();
    for (let step = firstGate; step < count; step++) this.fillRow(ranks[step] - this.coreStart);
    line.cost.fill(Infinity);
    for (let step = firstGate; step < count; step += 4) this.scan(climb, step, line.cost);
    this.measure(climb, line);
  }

  private fillRow(gate: number): void {
    if (this.rowStart[gate] !== NONE) return;
    const row = this.rowsEnd;
    this.rowStart[gate] = row;
    this.rowsEnd += this.pointCount;
    if (this.rowsEnd > this.cellCost.length) {
      this.cellCost = grown(this.cellCost, this.rowsEnd);
      this.cellGate = grown(this.cellGate, this.cellCost.length);
    }
    if (this.readsSources) this.measures.measureFrom(gate);
    const costs = this.coreCost.subarray(this.offsetOf(gate));
    if (this.readsSources && this.pointCount >= SWEEP_POINTS) this.sweep(costs);
    this.stored.findBest(costs, row, this.cellCost, this.cellGate);
  }

  /** Touched from end to end, a row arrives from memory several times as fast as cell by cell. */
  private sweep(costs: Float64Array): void {
    let sum = 0;
    for (let at = 0, { size } = this; at < size; at += CELLS_IN_A_CACHE_LINE) sum += costs[at];
    this.sweptSum[0] = sum;
  }

  /** Tries the gates of four steps, in half the time of four loops. If fewer are left, the last is repeated in vain. */
  private scan({ ranks, totals, count }: MeasuredClimb, first: number, best: Float64Array): void {
    const { cellCost, bestStep, pointCount, rowStart, coreStart } = this;
    const stepAt = (i: number): number => Math.min(first + i, count - 1);
    const rowAt = (i: number): number => rowStart[ranks[stepAt(i)] - coreStart];
    const rowA = rowAt(0);
    const rowB = rowAt(1);
    const rowC = rowAt(2);
    const rowD = rowAt(3);
    const toA = totals.cost[stepAt(0)];
    const toB = totals.cost[stepAt(1)];
    const toC = totals.cost[stepAt(2)];
    const toD = totals.cost[stepAt(3)];
    for (let point = 0; point < pointCount; point++) {
      let least = toA + cellCost[(rowA + point) | 0];
      let step = first;
      const b = toB + cellCost[(rowB + point) | 0];
      const c = toC + cellCost[(rowC + point) | 0];
      const d = toD + cellCost[(rowD + point) | 0];
      if (b < least) {
        least = b;
        step = first + 1;
      }
      if (c < least) {
        least = c;
        step = first + 2;
      }
      if (d < least) {
        least = d;
        step = first + 3;
      }
      if (least >= best[point]) continue;
      best[point] = least;
      bestStep[point] = step;
    }
  }

  private measure({ ranks, totals }: MeasuredClimb, { cost, meters, seconds }: Line): void {
    const { rowStart, coreStart, bestStep, pointCount, cellGate, crossed } = this;
    const { offset, totals: gateTotals } = this.stored;
    for (let point = 0, step = NONE, row = 0, own = 0, metersHere = 0, secondsHere = 0; point < pointCount; point++) {
      if (cost[point] === Infinity) continue;
      if (step !== bestStep[point]) {
        step = bestStep[point];
        row = rowStart[ranks[step] - coreStart];
        own = this.offsetOf(ranks[step] - coreStart);
        metersHere = totals.meters[step];
        secondsHere = totals.seconds[step];
      }
      const other = cellGate[row + point];
      crossed[point] = own + offset[other];
      meters[point] = metersHere + gateTotals[other << 1];
      seconds[point] = secondsHere + gateTotals[(other << 1) + 1];
    }
    // These look-ups miss the cache. In a loop of their own, many are under way at once.
    const coreTotals = this.measures.totals;
    for (let point = 0; point < pointCount; point++) {
      const at = crossed[point] << 1;
      meters[point] += coreTotals[at];
      seconds[point] += coreTotals[at + 1];
    }
  }

  /** Added to a stored gate's offset, this gives the cell of the core's table between the two. */
  private offsetOf(gate: number): number {
    return this.readsSources ? gate * this.size : gate;
  }

  private forgetRows(): void {
    this.rowStart.fill(NONE);
    this.rowsEnd = 0;
  }
}
