// The cheapest way through snapped points. Direction and restriction history carry over at a via point, so every way
// of arriving there is kept until the end decides between them.

import type { QueryGraph } from '../engine/query-graph.ts';
import type { EdgePosition } from '../snap/edge-positions.ts';
import { departuresAfter, passesThrough } from '../snap/passes.ts';
import { isSamePlace, type Snap } from '../snap/snap.ts';
import { type Approach, approachesTo, type Departure, departuresFrom, totalsAlongEdge } from '../snap/terminals.ts';
import type { Finder } from './finder.ts';
import { type Leg, legAlong } from './leg.ts';
import { type Start, TimedFinder } from './timed-finder.ts';

/** One way of standing at a point. */
interface Arrival {
  /** From the route's start. */
  cost: number;
  seconds: number;
  leg: Leg;
  previous: Arrival | undefined;
}

interface Frontier {
  departures: Departure[];
  /** The arrival that each departure continues. */
  arrivals: Array<Arrival | undefined>;
}

const NO_STARTS: readonly Start[] = [];
const NO_LEG: Leg = { cost: 0, meters: 0, seconds: 0, departure: undefined, arcs: [], endFraction: 0 };

/** The legs of the cheapest route; or, if there is none, the index of the first leg that has no way. */
export function findLegs(
  queryGraph: QueryGraph,
  finder: Finder | TimedFinder,
  snaps: Snap[],
  continueStraight: boolean,
): Leg[] | number {
  const moves: number[] = [];
  for (let i = 1; i < snaps.length; i++) if (!isSamePlace(snaps[i - 1], snaps[i])) moves.push(i);
  let frontier: Frontier = { departures: departuresFrom(queryGraph, snaps[0]), arrivals: [] };
  let end: Arrival | undefined;
  for (const i of moves) {
    if (i === moves[moves.length - 1]) {
      end = bestArrival(queryGraph, finder, frontier, approachesTo(queryGraph, snaps[i]), snaps[i].edgePositions);
      if (!end) return i - 1;
    } else {
      const next = passThrough(queryGraph, finder, frontier, snaps[i], continueStraight);
      if (!next) return i - 1;
      frontier = next;
    }
  }
  const legs = snaps.slice(1).map(() => NO_LEG);
  for (let at = end; at; at = at.previous) legs[(moves.pop() as number) - 1] = at.leg;
  return legs;
}

/** The ways to go on from a via point; undefined if it cannot be reached. */
function passThrough(
  queryGraph: QueryGraph,
  finder: Finder | TimedFinder,
  from: Frontier,
  via: Snap,
  continueStraight: boolean,
): Frontier | undefined {
  let next: Frontier | undefined;
  for (const pass of passesThrough(queryGraph, via, from.departures)) {
    const arrival = bestArrival(queryGraph, finder, from, pass.approaches, [pass.at], pass.vertex);
    if (!arrival) continue;
    next ??= { departures: [], arrivals: [] };
    for (const onward of departuresAfter(queryGraph, via, pass, arrival.cost, continueStraight)) {
      next.departures.push(onward);
      next.arrivals.push(arrival);
    }
  }
  return next;
}

/** The cheapest arrival by any of `targets`, or along an edge to one of `ends` (heading for `vertex`, if given). */
function bestArrival(
  queryGraph: QueryGraph,
  finder: Finder | TimedFinder,
  { departures, arrivals }: Frontier,
  targets: Approach[],
  ends: EdgePosition[],
  vertex?: number,
): Arrival | undefined {
  const starts =
    finder instanceof TimedFinder
      ? departures.map((departure, i) => ({ departure, cost: arrivals[i]?.cost ?? 0, time: arrivals[i]?.seconds ?? 0 }))
      : NO_STARTS;
  let best: Leg | undefined;
  for (const from of departures) {
    for (const end of ends) {
      const totals =
        vertex === undefined || from.vertex === vertex ? totalsAlongEdge(queryGraph, from, end) : undefined;
      if (!totals) continue;
      const { cost, meters, seconds } = totals;
      const leg =
        finder instanceof TimedFinder
          ? finder.travel(starts[departures.indexOf(from)], [], end.fraction)
          : { cost, meters, seconds, departure: from, arcs: [], endFraction: end.fraction };
      if (leg.cost < (best?.cost ?? Infinity)) best = leg;
    }
  }
  const limit = best?.cost ?? Infinity;
  if (finder instanceof TimedFinder) best = finder.find(starts, targets, limit) ?? best;
  else if (departures.length > 0 && targets.length > 0) {
    const path = finder.find(departures, targets, limit);
    if (path && path.cost < limit) best = legAlong(queryGraph, path, departures, targets, finder.packed);
  }
  if (!best) return undefined;
  const previous = arrivals[departures.indexOf(best.departure as Departure)];
  const { cost } = best;
  best.cost -= previous?.cost ?? 0;
  return { cost, seconds: (previous?.seconds ?? 0) + best.seconds, leg: best, previous };
}
