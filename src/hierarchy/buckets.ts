// Many-to-many on the hierarchy. One side's points each climb once and leave their costs in a bucket at every rank
// they pass. A point of the other side then climbs once, and reads the buckets on its way. Climbs end at their gates
// to the core, and the paths that cross it are left to `Crossings`.
import { groupBy, NumberList } from '../arrays.ts';
import { Crossings } from './crossings.ts';
import { BACKWARD, FORWARD, type Hierarchy, type Side } from './hierarchy.ts';
import { type Line, MeasuredClimb, type MeasuredTerminal } from './measured-climb.ts';

const NONE = -1;

/** Reuse one for many matrices: `fill` it, then `read` each line. */
export class Buckets {
  private readonly climb: MeasuredClimb;
  private readonly crossings: Crossings;
  private readonly bucketOf: Int32Array;
  private bucketRanks: number[] = [];
  private readingSide: Side = FORWARD;
  /** Point, cost, length and duration of each entry; `entries` groups them by bucket. */
  private readonly found = new NumberList();
  private entries = groupBy([], 0);

  constructor(hierarchy: Hierarchy, arcTotals: Float64Array) {
    this.climb = new MeasuredClimb(hierarchy, arcTotals);
    this.crossings = new Crossings(hierarchy, arcTotals);
    this.bucketOf = new Int32Array(hierarchy.rank.length).fill(NONE);
  }

  /** Stores the points of `side`: sources if it is `FORWARD`, else targets. */
  fill(side: Side, points: ReadonlyArray<readonly MeasuredTerminal[]>): void {
    const { climb, bucketOf, found } = this;
    const { ranks, totals } = climb;
    for (const rank of this.bucketRanks) bucketOf[rank] = NONE;
    this.bucketRanks = [];
    this.readingSide = side === FORWARD ? BACKWARD : FORWARD;
    this.crossings.clear(this.readingSide, points.length);
    found.length = 0;
    const buckets = new NumberList();
    for (let point = 0; point < points.length; point++) {
      climb.run(side, points[point]);
      this.crossings.store(point, climb);
      for (let step = 0; step < climb.firstGate; step++) {
        if (bucketOf[ranks[step]] === NONE) bucketOf[ranks[step]] = this.bucketRanks.push(ranks[step]) - 1;
        buckets.push(bucketOf[ranks[step]]);
        found.push(point);
        found.push(totals.cost[step]);
        found.push(totals.meters[step]);
        found.push(totals.seconds[step]);
      }
    }
    this.entries = groupBy(buckets.view(), this.bucketRanks.length);
  }

  /** Writes the totals between one point of the other side and each stored point. */
  read(terminals: readonly MeasuredTerminal[], line: Line): void {
    const { climb, bucketOf } = this;
    const { ranks, totals } = climb;
    const { first, members } = this.entries;
    const { items } = this.found;
    climb.run(this.readingSide, terminals);
    this.crossings.read(climb, line);
    for (let step = 0; step < climb.firstGate; step++) {
      const bucket = bucketOf[ranks[step]];
      if (bucket === NONE) continue;
      for (let entry = first[bucket]; entry < first[bucket + 1]; entry++) {
        const at = 4 * members[entry];
        const point = items[at] | 0;
        const cost = totals.cost[step] + items[at + 1];
        if (cost >= line.cost[point]) continue;
        line.cost[point] = cost;
        line.meters[point] = totals.meters[step] + items[at + 2];
        line.seconds[point] = totals.seconds[step] + items[at + 3];
      }
    }
  }
}
