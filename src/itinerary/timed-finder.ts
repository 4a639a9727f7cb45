// Legs that follow the clock.
import { takesHierarchy } from '../engine/hierarchies.ts';
import type { Journey } from '../engine/journey.ts';
import { boundOf, guideFor, landmarksOf, potentialOf } from '../engine/landmarks.ts';
import type { Heuristic } from '../search/heuristics.ts';
import { DONE } from '../search/shortest-path-tree.ts';
import { TimeDependentSearch, type TimedTerminal } from '../search/time-dependent.ts';
import { type Approach, AT_VERTEX, type Departure, weightUpTo } from '../snap/terminals.ts';
import type { FinderSettings } from './finders.ts';
import type { EdgeSpan, Leg } from './leg.ts';

/** A departure, with the cost and the time that the route has come to at its point. */
export interface Start {
  departure: Departure;
  cost: number;
  time: number;
}

/** Bounds are made for no more than this many seconds ahead. Longer legs take the best case of all times. */
const FARTHEST_HORIZON = 4 * 3600;
/** By how much a horizon that proved too near is moved out, at least. */
const HORIZON_GROWTH = 1.2;

export class TimedFinder {
  readonly algorithm: 'astar' | 'dijkstra';
  work = 0;
  private readonly journey: Journey;
  private readonly settings: FinderSettings;

  constructor(journey: Journey, settings: FinderSettings) {
    this.algorithm = settings.algorithm === 'dijkstra' ? 'dijkstra' : 'astar';
    this.journey = journey;
    this.settings = settings;
  }

  /** The leg from a start along `arcs`. Its cost counts from the route's start, and is Infinity if it is closed. */
  travel({ departure, cost, time }: Start, arcs: number[], endFraction: number): Leg {
    const { journey } = this;
    const { queryGraph } = journey;
    const { arcEdge, arcTurnSeconds } = queryGraph.arrays;
    const timedSpans: EdgeSpan[] = [];
    const leg = { cost, meters: 0, seconds: 0, departure, arcs, endFraction, timedSpans };
    for (let i = -1; i < arcs.length && leg.cost < Infinity; i++) {
      const arc = i < 0 ? departure.arc : arcs[i];
      const directedEdge = arc === undefined ? departure.directedEdge : arcEdge[arc];
      const turnSeconds = arc === undefined ? 0 : arcTurnSeconds[arc];
      const from = i < 0 ? departure.fraction : 0;
      const to = i === arcs.length - 1 ? endFraction : 1;
      const entry = time + leg.seconds + turnSeconds;
      const { edgeWeight, edgeSeconds, edgeFlags } = journey.cross(directedEdge, to - from, entry);
      const penalties = arc === undefined ? 0 : (journey.penaltiesOf(arc, entry) ?? 0);
      timedSpans.push({
        directedEdge,
        from,
        to,
        turnSeconds,
        timed: { edgeWeight, edgeSeconds, edgeFlags, penalties },
      });
      leg.cost += arc === undefined ? 0 : journey.turnWeight(arc, entry);
      leg.cost += edgeWeight === Infinity ? Infinity : weightUpTo(edgeWeight, to) - weightUpTo(edgeWeight, from);
      leg.meters += queryGraph.metersAlong(directedEdge, to - from);
      leg.seconds += turnSeconds + (to - from) * edgeSeconds;
    }
    return leg;
  }

  /** The cheapest leg by any of `targets`, if one costs less than `costLimit`. */
  find(starts: readonly Start[], targets: readonly Approach[], costLimit: number): Leg | undefined {
    const { journey, settings } = this;
    const { queryGraph, timetable } = journey;
    const sources = starts.map((start) => {
      const { cost, seconds } = this.travel(start, [], 1);
      const isOpen = start.departure.cost < Infinity;
      return { vertex: start.departure.vertex, cost: isOpen ? cost : Infinity, time: start.time + seconds };
    });
    if (targets.length === 0 || !sources.some(({ cost }) => cost < Infinity)) return undefined;
    const run = (guide: Heuristic | undefined, limit = costLimit): Leg | undefined =>
      this.search(starts, sources, targets, guide, limit);

    const { algorithm = 'auto', heuristicWeight, landmarks } = settings;
    if (algorithm === 'dijkstra' || heuristicWeight === 0) return run(undefined);
    if (landmarks) landmarksOf(queryGraph);
    if (landmarks === false) return run(boundOf(queryGraph));
    if (landmarks || !takesHierarchy(queryGraph, algorithm)) return run(guideFor(queryGraph, sources, targets));

    const { leastWeightPerSecond } = timetable;
    const earliest = Math.min(...starts.map(({ time }) => time));
    // The best case of all times is a poor guide in the rush hour, so this takes that of the time the leg may last.
    for (let horizon = 0; leastWeightPerSecond > 0 && horizon < FARTHEST_HORIZON; ) {
      const { bounds, until } = journey.bestCaseFrom(earliest, horizon, FARTHEST_HORIZON);
      const guide = potentialOf(bounds);
      // Whatever is still under way when the bounds end costs at least this, so below it they hold.
      const held = Math.min(...starts.map(({ cost, time }) => cost + leastWeightPerSecond * (until - time)));
      const leg = run(guide, Math.min(held, costLimit));
      if (leg || costLimit <= held) return leg;
      const least = Math.min(...sources.map(({ vertex, cost }) => cost + guide.estimate(vertex)));
      horizon = Math.max(HORIZON_GROWTH * (until - earliest), until - earliest + (least - held) / leastWeightPerSecond);
    }
    return run(potentialOf(queryGraph));
  }

  private search(
    starts: readonly Start[],
    sources: readonly TimedTerminal[],
    targets: readonly Approach[],
    guide: Heuristic | undefined,
    costLimit: number,
  ): Leg | undefined {
    const { journey } = this;
    const search = TimeDependentSearch.of(journey.queryGraph.engine.roads.graph);
    guide?.aim(targets, sources);
    const next = search.start(sources, journey, guide, this.settings.heuristicWeight);
    let best: Approach | undefined;
    let least = costLimit;
    for (let vertex = next(least); vertex !== DONE; vertex = next(least)) {
      this.work++;
      for (const target of targets) {
        if (target.vertex !== vertex) continue;
        const cost = search.costOf(vertex) + this.costOf(target, search.timeOf(vertex));
        if (cost < least) [best, least] = [target, cost];
      }
    }
    if (!best) return undefined;
    const { arcs, source } = search.pathTo(best.vertex, sources);
    return this.travel(starts[source], best.arc === AT_VERTEX ? arcs : [...arcs, best.arc], best.fraction);
  }

  private costOf({ arc, fraction }: Approach, time: number): number {
    if (arc === AT_VERTEX) return 0;
    const { journey } = this;
    const { arcEdge, arcTurnSeconds } = journey.queryGraph.arrays;
    const entry = time + arcTurnSeconds[arc];
    const { edgeWeight } = journey.cross(arcEdge[arc], fraction, entry);
    return edgeWeight === Infinity ? Infinity : journey.turnWeight(arc, entry) + weightUpTo(edgeWeight, fraction);
  }
}
