import { grown } from '../../arrays.ts';
import type { ArcTotals } from '../arc-totals.ts';
import { coreOf } from '../core.ts';
import { FORWARD, type Hierarchy, NONE, type Side } from '../hierarchy.ts';
import { CoreMeasures } from './core-measures.ts';
import type { MeasuredSearch } from './measured-search.ts';
import type { TotalsVector } from './totals.ts';

/** Rows are forgotten past this many cells. Points that are read in order of place seldom miss them. */
const KEPT_CELLS = 1_200_000;
const KEPT_ROWS = 32;
/** With fewer points, most of a row of the core's table is never read. */
const COPY_POINTS = 16;

/**
 * The cheapest paths through the core between one point and many stored ones. An access node's row holds the cost from
 * it to each stored point. Neighbouring points share access nodes, so a row is worked out once and read many times.
 */
export class Crossings {
  private readonly coreCost: Float64Array;
  private readonly rowCopy: Float64Array;
  private readonly measures: CoreMeasures;
  private readonly size: number;
  private readonly coreBoundary: number;
  /** The stored points' access nodes, point after point: an offset in the core's table, a cost, and the two totals. */
  private firstStored = new Int32Array(1);
  private storedOffset = new Int32Array(0);
  private storedCost = new Float64Array(0);
  private storedTotals = new Float64Array(0);
  private pointCount = 0;
  private readsSources = true;
  /** By access node: where its row starts, or `NONE`. */
  private readonly rowStart: Int32Array;
  private rowsEnd = 0;
  /** A cell has a cost, and the stored access node that gives it. */
  private cellCost = new Float64Array(0);
  private cellStored = new Int32Array(0);
  /** By point: the step of the search, and so the access node, that its cheapest path takes. */
  private bestStep = new Int32Array(0);
  /** By point: the cell of the core's table that its cheapest path crosses. */
  private crossed = new Int32Array(0);

  constructor(hierarchy: Hierarchy, arcTotals: ArcTotals) {
    this.coreCost = coreOf(hierarchy).cost;
    this.measures = new CoreMeasures(hierarchy, arcTotals);
    this.size = hierarchy.coreSize;
    this.coreBoundary = hierarchy.rank.length - this.size;
    this.rowCopy = new Float64Array(this.size);
    this.rowStart = new Int32Array(this.size);
  }

  clear(readingSide: Side, pointCount: number): void {
    this.pointCount = pointCount;
    this.readsSources = readingSide === FORWARD;
    this.firstStored = new Int32Array(pointCount + 1);
    this.bestStep = new Int32Array(pointCount);
    this.crossed = new Int32Array(pointCount);
    this.forgetRows();
  }

  /** Call for each point in turn, after its search. */
  store(point: number, { ranks, totals, firstAccess, count }: MeasuredSearch): void {
    let at = this.firstStored[point];
    const end = at + count - firstAccess;
    this.firstStored[point + 1] = end;
    if (end > this.storedOffset.length) {
      this.storedOffset = grown(this.storedOffset, end);
      this.storedCost = grown(this.storedCost, end);
      this.storedTotals = grown(this.storedTotals, 2 * end);
    }
    for (let step = firstAccess; step < count; step++, at++) {
      const node = ranks[step] - this.coreBoundary;
      if (!this.readsSources) this.measures.measureFrom(node);
      this.storedOffset[at] = this.readsSources ? node : node * this.size;
      this.storedCost[at] = totals.cost[step];
      this.storedTotals[2 * at] = totals.meters[step];
      this.storedTotals[2 * at + 1] = totals.seconds[step];
    }
  }

  /** Writes the totals between a point that has just searched and each stored point. */
  read(search: MeasuredSearch, vector: TotalsVector): void {
    const { ranks, firstAccess, count } = search;
    if (this.rowsEnd > Math.max(KEPT_CELLS, KEPT_ROWS * this.pointCount)) this.forgetRows();
    for (let step = firstAccess; step < count; step++) this.fillRow(ranks[step] - this.coreBoundary);
    vector.cost.fill(Infinity);
    for (let step = firstAccess; step < count; step++) this.scan(search, step, vector.cost);
    this.measure(search, vector);
  }

  private fillRow(node: number): void {
    if (this.rowStart[node] !== NONE) return;
    const row = this.rowsEnd;
    this.rowStart[node] = row;
    this.rowsEnd += this.pointCount;
    if (this.rowsEnd > this.cellCost.length) {
      this.cellCost = grown(this.cellCost, this.rowsEnd);
      this.cellStored = grown(this.cellStored, this.cellCost.length);
    }
    if (this.readsSources) this.measures.measureFrom(node);
    const { firstStored, storedOffset, storedCost, cellCost, cellStored, pointCount } = this;
    const costs = this.costsAt(node);
    for (let point = 0, at = 0; point < pointCount; point++) {
      let least = Infinity;
      let best = 0;
      for (const end = firstStored[point + 1]; at < end; at++) {
        const cost = costs[storedOffset[at]] + storedCost[at];
        if (cost >= least) continue;
        least = cost;
        best = at;
      }
      cellCost[row + point] = least;
      cellStored[row + point] = best;
    }
  }

  /** The core's table from a node's offset on. Copied whole, a row arrives from memory faster than cell by cell. */
  private costsAt(node: number): Float64Array {
    const { coreCost, rowCopy, size } = this;
    if (!this.readsSources || this.pointCount < COPY_POINTS) return coreCost.subarray(this.offsetOf(node));
    rowCopy.set(coreCost.subarray(node * size, (node + 1) * size));
    return rowCopy;
  }

  private scan({ ranks, totals }: MeasuredSearch, step: number, best: Float64Array): void {
    const { cellCost, bestStep, pointCount } = this;
    const row = this.rowStart[ranks[step] - this.coreBoundary];
    const costHere = totals.cost[step];
    for (let point = 0; point < pointCount; point++) {
      const cost = costHere + cellCost[row + point];
      if (cost >= best[point]) continue;
      best[point] = cost;
      bestStep[point] = step;
    }
  }

  private measure({ ranks, totals }: MeasuredSearch, { cost, meters, seconds }: TotalsVector): void {
    const { rowStart, coreBoundary, bestStep, pointCount, cellStored, crossed } = this;
    const { storedOffset, storedTotals } = this;
    for (let point = 0, step = NONE, row = 0, own = 0, metersHere = 0, secondsHere = 0; point < pointCount; point++) {
      if (cost[point] === Infinity) continue;
      if (step !== bestStep[point]) {
        step = bestStep[point];
        row = rowStart[ranks[step] - coreBoundary];
        own = this.offsetOf(ranks[step] - coreBoundary);
        metersHere = totals.meters[step];
        secondsHere = totals.seconds[step];
      }
      const other = cellStored[row + point];
      crossed[point] = own + storedOffset[other];
      meters[point] = metersHere + storedTotals[other << 1];
      seconds[point] = secondsHere + storedTotals[(other << 1) + 1];
    }
    // These look-ups miss the cache. In a loop of their own, many are under way at once.
    const coreTotals = this.measures.totals;
    for (let point = 0; point < pointCount; point++) {
      const at = crossed[point] << 1;
      meters[point] += coreTotals[at];
      seconds[point] += coreTotals[at + 1];
    }
  }

  /** Added to a stored access node's offset, this gives the cell of the core's table between the two. */
  private offsetOf(node: number): number {
    return this.readsSources ? node * this.size : node;
  }

  private forgetRows(): void {
    this.rowStart.fill(NONE);
    this.rowsEnd = 0;
  }
}
