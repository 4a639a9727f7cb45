// The cheapest way through snapped points. Direction and restriction history carry over at a via point, so every way
// of arriving there is kept until the end decides between them.

import type { QueryGraph } from '../engine/query-graph.ts';
import type { Path } from '../graph/path.ts';
import { edgeOf, reverseOf } from '../network/directed-edge.ts';
import { type EdgePosition, isSamePlace, type Snap } from '../snap/snap.ts';
import {
  type Approach,
  AT_VERTEX,
  approachesOnto,
  approachesTo,
  type Departure,
  departure,
  departuresFrom,
  type Totals,
  totalsAlongEdge,
} from '../snap/terminals.ts';
import type { Finder } from './finder.ts';

/** The way between two consecutive points: the departure's edge, then the edge of each arc. */
export interface Leg extends Totals {
  /** Undefined where the two points are the same. */
  departure: Departure | undefined;
  /** Empty if the finder gives totals only. */
  arcs: number[];
  /** How far along its last edge the leg ends. */
  endFraction: number;
}

/** One way of standing at a point. */
interface Arrival {
  /** From the route's start. */
  cost: number;
  leg: Leg;
  previous: Arrival | undefined;
}

interface Frontier {
  departures: Departure[];
  /** The arrival that each departure continues. */
  arrivals: Array<Arrival | undefined>;
}

const NO_LEG: Leg = { cost: 0, meters: 0, seconds: 0, departure: undefined, arcs: [], endFraction: 0 };

/** The legs of the cheapest route; or, if there is none, the index of the first leg that has no way. */
export function findLegs(
  queryGraph: QueryGraph,
  finder: Finder,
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
  finder: Finder,
  from: Frontier,
  via: Snap,
  continueStraight: boolean,
): Frontier | undefined {
  const { head } = queryGraph.arrays;
  let next: Frontier | undefined;
  for (const edgePosition of via.edgePositions) {
    if (edgePosition.fraction === 0) continue;
    const approaches = approachesOnto(queryGraph, edgePosition);
    const alreadyOnEdge = from.departures
      .filter(({ directedEdge }) => directedEdge === edgePosition.directedEdge)
      .map(({ vertex }) => vertex);
    // The vertex at the edge's end stands for the history with which the edge position is passed.
    for (const vertex of new Set([...approaches.map(({ arc }) => head[arc]), ...alreadyOnEdge])) {
      const targets = approaches.filter(({ arc }) => head[arc] === vertex);
      const arrival = bestArrival(queryGraph, finder, from, targets, [edgePosition], vertex);
      if (!arrival) continue;
      next ??= { departures: [], arrivals: [] };
      for (const onward of departuresAfter(queryGraph, via, edgePosition, vertex, arrival.cost, continueStraight)) {
        next.departures.push(onward);
        next.arrivals.push(arrival);
      }
    }
  }
  return next;
}

function departuresAfter(
  queryGraph: QueryGraph,
  via: Snap,
  edgePosition: EdgePosition,
  vertex: number,
  cost: number,
  continueStraight: boolean,
): Departure[] {
  const { network } = queryGraph;
  const { firstArc, head, weight, arcEdge, arcTurnSeconds, edgeWeight, edgeEntryVertex } = queryGraph.arrays;
  let onward: Departure[] = [];
  if (edgePosition.fraction < 1) onward.push(departure(queryGraph, edgePosition, vertex, cost));
  else {
    for (let arc = firstArc[vertex]; arc < firstArc[vertex + 1]; arc++) {
      const directedEdge = arcEdge[arc];
      if (weight[arc] === Infinity) continue;
      onward.push(
        departure(
          queryGraph,
          { directedEdge, fraction: 0 },
          head[arc],
          cost + weight[arc] - edgeWeight[directedEdge],
          arcTurnSeconds[arc],
        ),
      );
    }
    const ahead = onward.filter(({ directedEdge }) => directedEdge !== reverseOf(edgePosition.directedEdge));
    if (continueStraight && ahead.length > 0) onward = ahead;
  }
  if (continueStraight) return onward;
  // A directed graph's two-way road is two separate edges.
  const hasTwins = network.arrays.roadFixedWeight.length > 0;
  for (const back of via.edgePositions) {
    const isBack =
      back.directedEdge === reverseOf(edgePosition.directedEdge) ||
      (hasTwins && network.destinationOf(back.directedEdge) === network.arrays.origin[edgePosition.directedEdge]);
    if (isBack && back.fraction < 1) onward.push(departure(queryGraph, back, edgeEntryVertex[back.directedEdge], cost));
  }
  return onward;
}

/** The cheapest arrival by any of `targets`, or straight along an edge to one of `edgePositions` (heading for `vertex`, if given). */
function bestArrival(
  queryGraph: QueryGraph,
  finder: Finder,
  { departures, arrivals }: Frontier,
  targets: Approach[],
  edgePositions: EdgePosition[],
  vertex?: number,
): Arrival | undefined {
  let best: Leg | undefined;
  for (const from of departures) {
    for (const edgePosition of edgePositions) {
      const totals =
        vertex === undefined || from.vertex === vertex ? totalsAlongEdge(queryGraph, from, edgePosition) : undefined;
      if (totals && !(best && best.cost <= totals.cost)) {
        const { cost, meters, seconds } = totals;
        best = { cost, meters, seconds, departure: from, arcs: [], endFraction: edgePosition.fraction };
      }
    }
  }
  const limit = best?.cost ?? Infinity;
  const path = departures.length > 0 && targets.length > 0 ? finder.find(departures, targets, limit) : undefined;
  if (path && path.cost < limit) best = legAlong(queryGraph, path, departures, targets, finder.packed);
  if (!best) return undefined;
  const previous = arrivals[departures.indexOf(best.departure as Departure)];
  const { cost } = best;
  best.cost -= previous?.cost ?? 0;
  return { cost, leg: best, previous };
}

/** Turns a search's path into a leg. It takes over the path's list of arcs. */
export function legAlong(
  queryGraph: QueryGraph,
  { cost, arcs, source, target }: Path,
  departures: readonly Departure[],
  targets: readonly Approach[],
  packed?: Finder['packed'],
): Leg {
  const { arcEdge, arcTurnSeconds, edgeSeconds } = queryGraph.arrays;
  const { edgeMeters } = queryGraph.network.arrays;
  const { paysForTurns } = queryGraph.engine.roads;
  const from = departures[source];
  const to = targets[target];
  let meters = from.meters + to.meters;
  let seconds = from.seconds + to.seconds;
  for (let i = 0; packed && i < arcs.length; i++) {
    const at = packed.at(arcs[i]);
    meters += packed.sums[at];
    seconds += packed.sums[at + 1];
  }
  for (let i = 0, count = packed ? 0 : arcs.length; i < count; i++) {
    const arc = arcs[i];
    const directedEdge = arcEdge[arc] | 0;
    meters += edgeMeters[edgeOf(directedEdge)];
    seconds += (paysForTurns ? arcTurnSeconds[arc] : 0) + edgeSeconds[directedEdge];
  }
  if (to.arc !== AT_VERTEX) arcs.push(to.arc);
  return { cost, meters, seconds, departure: from, arcs: packed ? [] : arcs, endFraction: to.fraction };
}

/** The part of one directed edge that a leg travels. */
export interface EdgeSpan {
  directedEdge: number;
  from: number;
  to: number;
  /** The turn into the edge. */
  turnSeconds: number;
}

export function edgeSpansOf({ arrays }: QueryGraph, { departure, arcs, endFraction }: Leg): EdgeSpan[] {
  if (!departure) return [];
  const spans = [
    { directedEdge: departure.directedEdge, from: departure.fraction, to: 1, turnSeconds: departure.turnSeconds },
  ];
  for (const arc of arcs)
    spans.push({ directedEdge: arrays.arcEdge[arc], from: 0, to: 1, turnSeconds: arrays.arcTurnSeconds[arc] });
  spans[arcs.length].to = endFraction;
  return spans;
}

/** A leg of no length still departs from, and arrives on, the road that its points lie on. */
export function emptySpanAt({ edgePositions: [{ directedEdge, fraction }] }: Snap): EdgeSpan {
  return { directedEdge, from: fraction, to: fraction, turnSeconds: 0 };
}
