// Many-to-many on the hierarchy. One side's points each climb once and leave their costs in a bucket at every rank
// they pass. A point of the other side then climbs once, and reads the buckets on its way.
import { groupBy, NumberList } from '../arrays.ts';
import { NO_PARENT } from '../graph/labels.ts';
import type { Terminal } from '../graph/path.ts';
import { Climb, SKIPPED } from './climb.ts';
import { arcBetween, BACKWARD, FORWARD, type Hierarchy, type Side } from './hierarchy.ts';

/** A terminal, with what starting or ending there adds to the length and the duration. */
export interface MeasuredTerminal extends Terminal {
  meters: number;
  seconds: number;
}

/** One item for each arc of the hierarchy, or for each point of a matrix's row. */
export interface Measures {
  meters: Float64Array;
  seconds: Float64Array;
}

export interface Line extends Measures {
  cost: Float64Array;
}

const NONE = -1;

/** Reuse one for many matrices: `fill` it, then `read` each line. */
export class Buckets {
  private readonly hierarchy: Hierarchy;
  private readonly arcs: Measures;
  private readonly climbs: Climb[];
  /** The ranks of the last climb in order, and the totals up to each; `stepOf` finds a rank among them. */
  private readonly ranks: Int32Array;
  private readonly stepOf: Int32Array;
  private readonly steps: Line;
  private readonly bucketOf: Int32Array;
  private bucketRanks: number[] = [];
  private readingSide: Side = FORWARD;
  /** The entries, bucket by bucket.  */
  private first: Uint32Array = new Uint32Array(1);
  private entryPoint = new Int32Array(0);
  private entryCost = new Float64Array(0);
  /** Length and duration, which only each point's best entry is asked for. */
  private entryDetails = new Float64Array(0);
  /** From the reading point to each bucket. */
  private toBucket = lineOf(0);
  /** For each stored point. */
  private bestBucket = new Int32Array(0);
  private bestEntryCost = new Float64Array(0);
  private bestEntry = new Int32Array(0);

  constructor(hierarchy: Hierarchy, arcs: Measures) {
    const { length } = hierarchy.rank;
    this.hierarchy = hierarchy;
    this.arcs = arcs;
    this.climbs = [new Climb(hierarchy, FORWARD), new Climb(hierarchy, BACKWARD)];
    this.ranks = new Int32Array(length);
    this.stepOf = new Int32Array(length);
    this.steps = lineOf(length);
    this.bucketOf = new Int32Array(length).fill(NONE);
  }

  /** Stores the points of `side`: sources if it is `FORWARD`, else targets. */
  fill(side: Side, points: ReadonlyArray<readonly MeasuredTerminal[]>): void {
    const { bucketOf, ranks, steps } = this;
    for (const rank of this.bucketRanks) bucketOf[rank] = NONE;
    this.bucketRanks = [];
    const [buckets, found] = [new NumberList(), new NumberList()];
    for (let point = 0; point < points.length; point++) {
      const count = this.climb(side, points[point]);
      for (let step = 0; step < count; step++) {
        if (bucketOf[ranks[step]] === NONE) bucketOf[ranks[step]] = this.bucketRanks.push(ranks[step]) - 1;
        buckets.push(bucketOf[ranks[step]]);
        found.push(point);
        found.push(steps.cost[step]);
        found.push(steps.meters[step]);
        found.push(steps.seconds[step]);
      }
    }
    const { first, members } = groupBy(buckets.view(), this.bucketRanks.length);
    this.first = first;
    this.entryPoint = new Int32Array(members.length);
    this.entryCost = new Float64Array(members.length);
    this.entryDetails = new Float64Array(2 * members.length);
    for (let entry = 0; entry < members.length; entry++) {
      const at = 4 * members[entry];
      this.entryPoint[entry] = found.items[at];
      this.entryCost[entry] = found.items[at + 1];

      this.entryDetails[2 * entry] = found.items[at + 2];
      this.entryDetails[2 * entry + 1] = found.items[at + 3];
    }
    this.toBucket = lineOf(this.bucketRanks.length + 1);
    this.toBucket.cost.fill(Infinity);
    this.bestBucket = new Int32Array(points.length);
    this.bestEntryCost = new Float64Array(points.length).fill(Infinity);
    this.bestEntry = new Int32Array(points.length);
    this.readingSide = side === FORWARD ? BACKWARD : FORWARD;
  }

  /**
   * Writes the totals between one point of the other side and each stored point. It is quickest if the point lies near
   * the one that was read before.
   */
  read(terminals: readonly MeasuredTerminal[], { cost, meters, seconds }: Line): void {
    const { bucketOf, ranks, steps, toBucket, entryCost, entryDetails, bestEntry, bestEntryCost, bestBucket } = this;
    const count = this.climb(this.readingSide, terminals);
    for (let step = 0; step < count; step++) {
      const bucket = bucketOf[ranks[step]];
      if (bucket === NONE) continue;
      toBucket.cost[bucket] = steps.cost[step];
      toBucket.meters[bucket] = steps.meters[step];
      toBucket.seconds[bucket] = steps.seconds[step];
    }
    // Starting from the entries that won last time makes gains rare, and so the scan's one branch predictable.
    for (let point = 0; point < cost.length; point++)
      cost[point] = toBucket.cost[bestBucket[point]] + bestEntryCost[point];
    for (let step = count - 1; step >= 0; step--) {
      const bucket = bucketOf[ranks[step]];
      if (bucket === NONE) continue;
      this.scan(bucket, cost);
      toBucket.cost[bucket] = Infinity;
    }
    for (let point = 0; point < cost.length; point++) {
      if (cost[point] === Infinity) continue;
      const entry = bestEntry[point];
      bestEntryCost[point] = entryCost[entry];
      meters[point] = toBucket.meters[bestBucket[point]] + entryDetails[2 * entry];
      seconds[point] = toBucket.seconds[bestBucket[point]] + entryDetails[2 * entry + 1];
    }
  }

  private scan(bucket: number, cost: Float64Array): void {
    const { first, entryPoint, entryCost, bestEntry, bestBucket } = this;
    const costHere = this.toBucket.cost[bucket];
    for (let entry = first[bucket] | 0, end = first[bucket + 1] | 0; entry < end; entry++) {
      const through = costHere + entryCost[entry];
      const point = entryPoint[entry];
      if (through >= cost[point]) continue;
      cost[point] = through;
      bestEntry[point] = entry;
      bestBucket[point] = bucket;
    }
  }

  /** Climbs to the top, and returns the number of steps. */
  private climb(side: Side, terminals: readonly MeasuredTerminal[]): number {
    const { hierarchy, ranks, stepOf, steps, arcs } = this;
    const climb = this.climbs[side];
    let count = 0;
    for (climb.start(terminals); climb.queue.size > 0; ) {
      const rank = climb.step();
      if (rank === SKIPPED) continue;
      const parent = climb.labels.parent(rank);
      if (parent === NO_PARENT) {
        const terminal = terminals[climb.descend(rank, terminals, [])];
        steps.meters[count] = terminal.meters;
        steps.seconds[count] = terminal.seconds;
      } else {
        const arc = side === FORWARD ? arcBetween(hierarchy, parent, rank) : arcBetween(hierarchy, rank, parent);
        steps.meters[count] = steps.meters[stepOf[parent]] + arcs.meters[arc];
        steps.seconds[count] = steps.seconds[stepOf[parent]] + arcs.seconds[arc];
      }
      steps.cost[count] = climb.labels.cost(rank);
      ranks[count] = rank;
      stepOf[rank] = count++;
    }
    return count;
  }
}

export function lineOf(length: number): Line {
  return { cost: new Float64Array(length), meters: new Float64Array(length), seconds: new Float64Array(length) };
}
