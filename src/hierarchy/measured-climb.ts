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
  /** The ranks of the last climb in order, its gates last, and the totals up to each. */
  readonly ranks: Int32Array;
  readonly totals: Line;
  firstGate = 0;
  count = 0;
  private readonly hierarchy: Hierarchy;
  private readonly arcTotals: Float64Array;
  private readonly climbs: Climb[];
  private readonly stepOf: Int32Array;
  private readonly links: Int32Array;

  constructor(hierarchy: Hierarchy, arcTotals: Float64Array) {
    const { length } = hierarchy.rank;
    this.hierarchy = hierarchy;
    this.arcTotals = arcTotals;
    this.climbs = [FORWARD, BACKWARD].map((side) => new Climb(hierarchy, side, length - coreSizeOf(hierarchy)));
    this.ranks = new Int32Array(length);
    this.totals = lineOf(length);
    this.stepOf = new Int32Array(length);
    this.links = new Int32Array(2 * length);
  }

  run(side: Side, terminals: readonly MeasuredTerminal[]): void {
    const climb = this.climbs[side];
    const { ranks } = this;
    let count = 0;
    for (climb.start(terminals); climb.queue.size > 0; ) {
      const rank = climb.step();
      if (rank !== SKIPPED) ranks[count++] = rank;
    }
    this.firstGate = count;
    climb.keepGates();
    for (let i = 0; i < climb.reachedCount; i++) ranks[count++] = climb.reachedCeiling[i];
    this.count = count;
    this.link(side, terminals);
    this.addUp();
  }

  /** Finds the step before each, and the arc from there. */
  private link(side: Side, terminals: readonly MeasuredTerminal[]): void {
    const { hierarchy, totals, ranks, stepOf, links, count } = this;
    const climb = this.climbs[side];
    for (let step = 0; step < count; step++) {
      const rank = ranks[step];
      const parent = climb.labels.parent(rank);
      stepOf[rank] = step;
      totals.cost[step] = climb.labels.cost(rank);
      if (parent === NO_PARENT) {
        const terminal = terminals[climb.descend(rank, terminals, [])];
        totals.meters[step] = terminal.meters;
        totals.seconds[step] = terminal.seconds;
        links[2 * step] = NO_PARENT;
      } else {
        links[2 * step] = stepOf[parent];
        links[2 * step + 1] =
          side === FORWARD ? arcBetween(hierarchy, parent, rank) : arcBetween(hierarchy, rank, parent);
      }
    }
  }

  /** The arcs' totals miss the cache. In a loop of their own, many are under way at once. */
  private addUp(): void {
    const { links, arcTotals, count } = this;
    const { meters, seconds } = this.totals;
    for (let step = 0; step < count; step++) {
      const before = links[2 * step];
      if (before === NO_PARENT) continue;
      const at = 2 * links[2 * step + 1];
      meters[step] = meters[before] + arcTotals[at];
      seconds[step] = seconds[before] + arcTotals[at + 1];
    }
  }
}
