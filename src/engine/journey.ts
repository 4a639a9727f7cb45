// The roads as one who leaves at a given time finds them. Times are in seconds from that departure.
import { penaltiesAt, penaltyWeight } from '../profile/penalties.ts';
import { TIMED, TIMED_WEIGHT_FACTOR } from '../profile/road-graph.ts';
import type { TimedCosts } from '../search/time-dependent.ts';
import { SECONDS_PER_DAY } from '../traffic/clock.ts';
import { CLOSED, weightAtFactor } from '../traffic/factors.ts';
import { type ClosureOptions, underClosures } from './closures/index.ts';
import type { QueryGraph } from './query-graph.ts';
import type { Period, Timetable } from './timetable.ts';

/** What a directed edge was to one who travelled some of it. The two figures are for its whole length at that pace. */
export interface Crossing {
  /** Infinity if it was closed. */
  edgeWeight: number;
  edgeSeconds: number;
  edgeFlags: number;
}

/** The clock stops here, which bounds the work on a route of absurd duration. */
const LAST_SECOND = 60 * SECONDS_PER_DAY;

export class Journey implements TimedCosts {
  readonly timetable: Timetable;
  /** The best case under the request's closures. Its weights are bounds, and its roads the ones to snap to. */
  readonly queryGraph: QueryGraph;
  seconds = 0;
  private readonly start: number;
  private readonly closures: ClosureOptions;
  /** The periods met so far, and when each ends. */
  private readonly periods: Period[] = [];
  private readonly ends: number[] = [];
  private index = 0;
  private readonly crossing: Crossing = { edgeWeight: 0, edgeSeconds: 0, edgeFlags: 0 };

  constructor(timetable: Timetable, departAt: string | Date, closures: ClosureOptions) {
    this.timetable = timetable;
    this.start = timetable.clock.instantOf(departAt);
    this.closures = closures;
    this.queryGraph = underClosures(timetable.bestCase, closures);
  }

  /** The roads as they are at departure. */
  atDeparture(): QueryGraph {
    return underClosures(this.timetable.frozenIn(this.periods[this.indexAt(0)]), this.closures);
  }

  weightOf(arc: number, time: number): number {
    const { weight, arcEdge, arcTurnSeconds, edgeSeconds } = this.queryGraph.arrays;
    const { isEdgeTimed, isTurnTimed } = this.timetable;
    const directedEdge = arcEdge[arc];
    if (weight[arc] === Infinity || !(isEdgeTimed[directedEdge] | isTurnTimed[arc])) {
      this.seconds = arcTurnSeconds[arc] + edgeSeconds[directedEdge];
      return weight[arc];
    }
    const entry = time + arcTurnSeconds[arc];
    const crossing = this.cross(directedEdge, 1, entry);
    this.seconds = arcTurnSeconds[arc] + crossing.edgeSeconds;
    return this.turnWeight(arc, entry) + crossing.edgeWeight;
  }

  /** For one who enters the arc's edge at `entry`, which is when the turn is done. */
  turnWeight(arc: number, entry: number): number {
    const { queryGraph, timetable } = this;
    if (!timetable.isTurnTimed[arc]) return queryGraph.turnWeight(arc);
    const penalties = this.penaltiesOf(arc, entry);
    if (penalties === undefined) return Infinity;
    return queryGraph.turnWeight(arc) + penaltyWeight(penalties, timetable.engine.profile.minimize);
  }

  /** As flags; undefined if the turn is banned then. */
  penaltiesOf(arc: number, entry: number): number | undefined {
    const { isTurnTimed, engine, rules } = this.timetable;
    if (!isTurnTimed[arc]) return penaltiesAt(engine.roads, rules.arrays, arc);
    return this.periods[this.indexAt(entry)].rules.penaltiesOf(arc);
  }

  /**
   * Travels a share of an edge. Access is judged on entry, but the speed changes under way as the periods do, so one
   * who enters later never leaves earlier (Ichoua, Gendreau and Potvin 2003). The next call overwrites the result.
   */
  cross(directedEdge: number, share: number, entry: number): Crossing {
    const { timetable, crossing, periods, ends } = this;
    const { arrays, open } = this.queryGraph;
    crossing.edgeWeight = arrays.edgeWeight[directedEdge];
    crossing.edgeSeconds = arrays.edgeSeconds[directedEdge];
    crossing.edgeFlags = arrays.edgeFlags[directedEdge];
    if (!timetable.isEdgeTimed[directedEdge] || crossing.edgeWeight === Infinity) return crossing;

    const usual = timetable.rules.arrays;
    const byRequest = open.arrays.edgeSeconds[directedEdge] / crossing.edgeSeconds || 1;
    let index = this.indexAt(entry);
    crossing.edgeFlags = periods[index].rules.edgeFlagsOf(directedEdge);
    let factor = byRequest * timetable.factorIn(periods[index], directedEdge);
    const usualSeconds = share * usual.edgeSeconds[directedEdge];
    if (factor !== CLOSED && entry + usualSeconds / factor > ends[index]) {
      let [time, left] = [entry, usualSeconds];
      while (time + left / factor > ends[index]) {
        left -= (ends[index] - time) * factor;
        time = ends[index];
        index = this.indexAt(time);
        // One who is on a road when it closes drives on.
        factor = byRequest * timetable.factorIn(periods[index], directedEdge) || factor;
      }
      factor = usualSeconds / (time - entry + left / factor);
    }
    const weight = weightAtFactor(usual.edgeWeight[directedEdge], factor, timetable.engine.profile.minimize);
    crossing.edgeWeight =
      Math.max(crossing.edgeWeight, weight) * (crossing.edgeFlags & TIMED ? TIMED_WEIGHT_FACTOR : 1);
    if (factor !== CLOSED) crossing.edgeSeconds = usual.edgeSeconds[directedEdge] / factor;
    return crossing;
  }

  /** Bounds on the weights that hold for at least `least` seconds from a time; and until when, up to about `most`. */
  bestCaseFrom(time: number, least: number, most: number): { bounds: QueryGraph; until: number } {
    const byHours = new Map<string, Period>();
    let until = time;
    while (until < time + most) {
      const index = this.indexAt(until);
      const period = this.periods[index];
      if (until > time + least && !byHours.has(period.hoursKey)) break;
      byHours.set(period.hoursKey, period);
      until = this.ends[index];
    }
    return { bounds: this.timetable.bestCaseIn([...byHours.values()]), until };
  }

  /** A search asks about much the same time again and again, so this starts from the last answer. */
  private indexAt(time: number): number {
    const { periods, ends, start } = this;
    while (ends.length === 0 || ends[ends.length - 1] <= time) {
      const from = ends.at(-1) ?? 0;
      // Periods end on whole seconds, which the subtraction below may have blurred.
      const { period, until } = this.timetable.periodAt(ends.length === 0 ? start : Math.round(start + from));
      periods.push(period);
      ends.push(from > LAST_SECOND ? Infinity : until - start);
    }
    while (ends[this.index] <= time) this.index++;
    while (this.index > 0 && ends[this.index - 1] > time) this.index--;
    return this.index;
  }
}
