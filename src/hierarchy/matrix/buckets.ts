// Many-to-many on the hierarchy. One side's points each search upwards once, and leave their costs in a bucket at
// every rank they pass. A point of the other side then searches, and reads the buckets on its way. Searches end at
// their access nodes, and the paths that cross the core are left to `Crossings`.
import { groupBy, NumberList } from '../../arrays.ts';
import type { ArcTotals } from '../arc-totals.ts';
import { BACKWARD, FORWARD, type Hierarchy, NONE, type Side } from '../hierarchy.ts';
import { Crossings } from './crossings.ts';
import { MeasuredSearch } from './measured-search.ts';
import type { MeasuredTerminal, TotalsVector } from './totals.ts';

/** Reuse one for many matrices: `fill` it, then `read` each row or column. */
export class Buckets {
  private readonly search: MeasuredSearch;
  private readonly crossings: Crossings;
  private readonly bucketOf: Int32Array;
  private bucketRanks: number[] = [];
  private readingSide: Side = FORWARD;
  /** Point, cost, length and duration of each entry; `entries` groups them by bucket. */
  private readonly found = new NumberList();
  private entries = groupBy([], 0);

  constructor(hierarchy: Hierarchy, arcTotals: ArcTotals) {
    this.search = new MeasuredSearch(hierarchy, arcTotals);
    this.crossings = new Crossings(hierarchy, arcTotals);
    this.bucketOf = new Int32Array(hierarchy.rank.length).fill(NONE);
  }

  /** Stores the points of `side`: sources if it is `FORWARD`, else targets. */
  fill(side: Side, points: ReadonlyArray<readonly MeasuredTerminal[]>): void {
    const { search, bucketOf, found } = this;
    const { ranks, totals } = search;
    for (const rank of this.bucketRanks) bucketOf[rank] = NONE;
    this.bucketRanks = [];
    this.readingSide = side === FORWARD ? BACKWARD : FORWARD;
    this.crossings.clear(this.readingSide, points.length);
    found.length = 0;
    const buckets = new NumberList();
    for (let point = 0; point < points.length; point++) {
      search.run(side, points[point]);
      this.crossings.store(point, search);
      for (let step = 0; step < search.firstAccess; step++) {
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
  read(terminals: readonly MeasuredTerminal[], vector: TotalsVector): void {
    const { search, bucketOf } = this;
    const { ranks, totals } = search;
    const { first, members } = this.entries;
    const { items } = this.found;
    search.run(this.readingSide, terminals);
    this.crossings.read(search, vector);
    for (let step = 0; step < search.firstAccess; step++) {
      const bucket = bucketOf[ranks[step]];
      if (bucket === NONE) continue;
      for (let entry = first[bucket]; entry < first[bucket + 1]; entry++) {
        const at = 4 * members[entry];
        const point = items[at] | 0;
        const cost = totals.cost[step] + items[at + 1];
        if (cost >= vector.cost[point]) continue;
        vector.cost[point] = cost;
        vector.meters[point] = totals.meters[step] + items[at + 2];
        vector.seconds[point] = totals.seconds[step] + items[at + 3];
      }
    }
  }
}
