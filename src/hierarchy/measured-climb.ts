import { NO_PARENT } from '../graph/labels.ts';
import type { Terminal } from '../graph/path.ts';
import { Climb, SKIPPED } from './climb.ts';
import { coreSizeOf } from './core.ts';
import { arcBetween, BACKWARD, FORWARD, type Hierarchy, type Side } from './hierarchy.ts';

/** A terminal, with what starting or ending there adds to the length and the duration. */
export interface MeasuredTerminal extends Terminal {
  meters: number;
  seconds: number;
}

/** One item for each point of a matrix's row, or for each step of a climb. */
export interface Line {
  cost: Float64Array;
  meters: Float64Array;
  seconds: Float64Array;
}

export function lineOf(length: number): Line {
  return { cost: new Float64Array(length), meters: new Float64Array(length), seconds: new Float64Array(length) };
}

/** A climb up to the core that adds up length and duration as it goes. */
export class MeasuredClimb {
  /** The ranks of the last climb in order, its gates last, and the totals up to each; `stepOf` finds a rank there. */
  readonly ranks: Int32Array;
  readonly totals: Line;
  readonly stepOf: Int32Array;
  firstGate = 0;
  count = 0;
  private readonly hierarchy: Hierarchy;
  private readonly arcTotals: Float64Array;
  private readonly climbs: Climb[];

  constructor(hierarchy: Hierarchy, arcTotals: Float64Array) {
    const { length } = hierarchy.rank;
    this.hierarchy = hierarchy;
    this.arcTotals = arcTotals;
    this.climbs = [FORWARD, BACKWARD].map((side) => new Climb(hierarchy, side, length - coreSizeOf(hierarchy)));
    this.ranks = new Int32Array(length);
    this.totals = lineOf(length);
    this.stepOf = new Int32Array(length);
  }

  run(side: Side, terminals: readonly MeasuredTerminal[]): void {
    const climb = this.climbs[side];
    let count = 0;
    for (climb.start(terminals); climb.queue.size > 0; ) {
      const rank = climb.step();
      if (rank !== SKIPPED) this.record(side, terminals, rank, count++);
    }
    this.firstGate = count;
    climb.keepGates();
    for (let i = 0; i < climb.reachedCount; i++) this.record(side, terminals, climb.reachedCeiling[i], count++);
    this.count = count;
  }

  private record(side: Side, terminals: readonly MeasuredTerminal[], rank: number, step: number): void {
    const { hierarchy, totals, stepOf, arcTotals } = this;
    const climb = this.climbs[side];
    const parent = climb.labels.parent(rank);
    if (parent === NO_PARENT) {
      const terminal = terminals[climb.descend(rank, terminals, [])];
      totals.meters[step] = terminal.meters;
      totals.seconds[step] = terminal.seconds;
    } else {
      const arc = side === FORWARD ? arcBetween(hierarchy, parent, rank) : arcBetween(hierarchy, rank, parent);
      totals.meters[step] = totals.meters[stepOf[parent]] + arcTotals[2 * arc];
      totals.seconds[step] = totals.seconds[stepOf[parent]] + arcTotals[2 * arc + 1];
    }
    totals.cost[step] = climb.labels.cost(rank);
    this.ranks[step] = rank;
    stepOf[rank] = step;
  }
}
