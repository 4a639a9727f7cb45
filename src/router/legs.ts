// The cheapest way through snapped points. Direction and restriction history carry over at a via point, so every way
// of arriving there is kept until the end decides between them.
import type { Path } from '../graph/path.ts';
import type { Finder } from './finder.ts';
import { isSamePlace, type Snap, type Spot } from './snap.ts';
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
} from './terminals.ts';
import type { Terrain } from './terrain.ts';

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
export function findLegs(terrain: Terrain, finder: Finder, snaps: Snap[], continueStraight: boolean): Leg[] | number {
  const moves: number[] = [];
  for (let i = 1; i < snaps.length; i++) if (!isSamePlace(snaps[i - 1], snaps[i])) moves.push(i);
  let frontier: Frontier = { departures: departuresFrom(terrain, snaps[0]), arrivals: [] };
  let end: Arrival | undefined;
  for (const i of moves) {
    if (i === moves[moves.length - 1]) {
      end = bestArrival(terrain, finder, frontier, approachesTo(terrain, snaps[i]), snaps[i].spots);
      if (!end) return i - 1;
    } else {
      const next = passThrough(terrain, finder, frontier, snaps[i], continueStraight);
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
  terrain: Terrain,
  finder: Finder,
  from: Frontier,
  via: Snap,
  continueStraight: boolean,
): Frontier | undefined {
  const { head } = terrain.arrays;
  let next: Frontier | undefined;
  for (const spot of via.spots) {
    if (spot.fraction === 0) continue;
    const approaches = approachesOnto(terrain, spot);
    const alreadyOnEdge = from.departures.filter(({ edge }) => edge === spot.edge).map(({ vertex }) => vertex);
    // The vertex at the edge's end stands for the history with which the spot is passed.
    for (const vertex of new Set([...approaches.map(({ arc }) => head[arc]), ...alreadyOnEdge])) {
      const targets = approaches.filter(({ arc }) => head[arc] === vertex);
      const arrival = bestArrival(terrain, finder, from, targets, [spot], vertex);
      if (!arrival) continue;
      next ??= { departures: [], arrivals: [] };
      for (const onward of departuresAfter(terrain, via, spot, vertex, arrival.cost, continueStraight)) {
        next.departures.push(onward);
        next.arrivals.push(arrival);
      }
    }
  }
  return next;
}

function departuresAfter(
  terrain: Terrain,
  via: Snap,
  spot: Spot,
  vertex: number,
  cost: number,
  continueStraight: boolean,
): Departure[] {
  const { network } = terrain;
  const { firstArc, head, weight, arcEdge, arcTurnSeconds, edgeWeight, edgeEntryVertex } = terrain.arrays;
  let onward: Departure[] = [];
  if (spot.fraction < 1) onward.push(departure(terrain, spot, vertex, cost));
  else {
    for (let arc = firstArc[vertex]; arc < firstArc[vertex + 1]; arc++) {
      const edge = arcEdge[arc];
      if (weight[arc] === Infinity) continue;
      onward.push(
        departure(
          terrain,
          { edge, fraction: 0 },
          head[arc],
          cost + weight[arc] - edgeWeight[edge],
          arcTurnSeconds[arc],
        ),
      );
    }
    const ahead = onward.filter(({ edge }) => edge !== (spot.edge ^ 1));
    if (continueStraight && ahead.length > 0) onward = ahead;
  }
  if (continueStraight) return onward;
  // A directed graph's two-way road is two separate edges.
  const hasTwins = network.arrays.roadFixedWeight.length > 0;
  for (const back of via.spots) {
    const isBack =
      back.edge === (spot.edge ^ 1) ||
      (hasTwins && network.destinationOf(back.edge) === network.arrays.origin[spot.edge]);
    if (isBack && back.fraction < 1) onward.push(departure(terrain, back, edgeEntryVertex[back.edge], cost));
  }
  return onward;
}

/** The cheapest arrival by any of `targets`, or straight along an edge to one of `spots` (heading for `vertex`, if given). */
function bestArrival(
  terrain: Terrain,
  finder: Finder,
  { departures, arrivals }: Frontier,
  targets: Approach[],
  spots: Spot[],
  vertex?: number,
): Arrival | undefined {
  let best: Leg | undefined;
  for (const from of departures) {
    for (const spot of spots) {
      const totals = vertex === undefined || from.vertex === vertex ? totalsAlongEdge(terrain, from, spot) : undefined;
      if (totals && !(best && best.cost <= totals.cost)) {
        const { cost, meters, seconds } = totals;
        best = { cost, meters, seconds, departure: from, arcs: [], endFraction: spot.fraction };
      }
    }
  }
  const limit = best?.cost ?? Infinity;
  const path = departures.length > 0 && targets.length > 0 ? finder.find(departures, targets, limit) : undefined;
  if (path && path.cost < limit) best = legAlong(terrain, path, departures, targets, finder.packed);
  if (!best) return undefined;
  const previous = arrivals[departures.indexOf(best.departure as Departure)];
  const { cost } = best;
  best.cost -= previous?.cost ?? 0;
  return { cost, leg: best, previous };
}

/** Turns a search's path into a leg. It takes over the path's list of arcs. */
export function legAlong(
  terrain: Terrain,
  { cost, arcs, source, target }: Path,
  departures: readonly Departure[],
  targets: readonly Approach[],
  packed?: Finder['packed'],
): Leg {
  const { arcEdge, arcTurnSeconds, edgeSeconds } = terrain.arrays;
  const { edgeMeters } = terrain.network.arrays;
  const { paysForTurns } = terrain.engine.roads;
  const from = departures[source];
  const to = targets[target];
  let meters = from.meters + to.meters;
  let seconds = from.seconds + to.seconds;
  for (let i = 0; packed && i < arcs.length; i++) {
    meters += packed[2 * arcs[i]];
    seconds += packed[2 * arcs[i] + 1];
  }
  for (let i = 0, count = packed ? 0 : arcs.length; i < count; i++) {
    const arc = arcs[i];
    const edge = arcEdge[arc] | 0;
    meters += edgeMeters[edge >> 1];
    seconds += (paysForTurns ? arcTurnSeconds[arc] : 0) + edgeSeconds[edge];
  }
  if (to.arc !== AT_VERTEX) arcs.push(to.arc);
  return { cost, meters, seconds, departure: from, arcs: packed ? [] : arcs, endFraction: to.fraction };
}

/** The part of one directed edge that a leg travels. */
export interface Stretch {
  edge: number;
  from: number;
  to: number;
  /** The turn into the edge. */
  turnSeconds: number;
}

export function stretchesOf({ arrays }: Terrain, { departure, arcs, endFraction }: Leg): Stretch[] {
  if (!departure) return [];
  const stretches = [{ edge: departure.edge, from: departure.fraction, to: 1, turnSeconds: departure.turnSeconds }];
  for (const arc of arcs)
    stretches.push({ edge: arrays.arcEdge[arc], from: 0, to: 1, turnSeconds: arrays.arcTurnSeconds[arc] });
  stretches[arcs.length].to = endFraction;
  return stretches;
}

/** A leg of no length still departs from, and arrives on, the road that its points lie on. */
export function standingAt({ spots: [{ edge, fraction }] }: Snap): Stretch {
  return { edge, from: fraction, to: fraction, turnSeconds: 0 };
}
