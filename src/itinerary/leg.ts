// The way between two consecutive points, and its measures.
import type { Crossing } from '../engine/journey.ts';
import type { QueryGraph } from '../engine/query-graph.ts';
import type { Path } from '../graph/path.ts';
import { ENTRY_PENALTY, WEIGHT_SCALE } from '../profile/road-graph.ts';
import type { Snap } from '../snap/snap.ts';
import { type Approach, AT_VERTEX, type Departure, type Totals } from '../snap/terminals.ts';
import type { Finder } from './finder.ts';

/** The departure's edge, then the edge of each arc. */
export interface Leg extends Totals {
  /** Undefined where the two points are the same. */
  departure: Departure | undefined;
  /** Empty if the finder gives totals only, unless the leg may hold a penalty. */
  arcs: number[];
  /** How far along its last edge the leg ends. */
  endFraction: number;
  /** Set if it follows the clock. */
  timedSpans?: EdgeSpan[];
}

/** Turns a search's path into a leg. It takes over the path's list of arcs. */
export function legAlong(
  queryGraph: QueryGraph,
  { cost, arcs, source, target }: Path,
  departures: readonly Departure[],
  targets: readonly Approach[],
  packed?: Finder['packed'],
): Leg {
  const from = departures[source];
  const to = targets[target];
  let meters = from.meters + to.meters;
  let seconds = from.seconds + to.seconds;
  for (let i = 0; i < arcs.length; i++) {
    const at = packed ? packed.totals.at(arcs[i]) : 0;
    meters += packed ? packed.totals.sums[at] : queryGraph.arcMeters(arcs[i]);
    seconds += packed ? packed.totals.sums[at + 1] : queryGraph.arcSeconds(arcs[i]);
  }
  const leg = { cost, meters, seconds, departure: from, arcs, endFraction: to.fraction };
  if (packed && !mayHoldPenalty(queryGraph, leg)) return { ...leg, arcs: [] };
  if (packed) leg.arcs = packed.unpack(arcs);
  if (to.arc !== AT_VERTEX) leg.arcs.push(to.arc);
  return leg;
}

/** False if the way surely pays for no private or timed road, which is plain from its totals alone. */
export function mayHoldPenalty({ engine: { profile } }: QueryGraph, { cost, meters, seconds }: Totals): boolean {
  const weight = cost / WEIGHT_SCALE;
  const penalty = ENTRY_PENALTY[profile.minimize];
  if (weight < penalty) return false;
  const hasOwnWeights = profile.hasFunction || profile.changes.weightFactors !== undefined;
  return hasOwnWeights || weight - (profile.minimize === 'time' ? seconds : meters) >= penalty / 2;
}

/** The part of one directed edge that a leg travels. */
export interface EdgeSpan {
  directedEdge: number;
  from: number;
  to: number;
  /** The turn into the edge. */
  turnSeconds: number;
  /** On a leg that follows the clock, this stands in for the arrays. `penalties` are the turn's, as flags. */
  timed?: Crossing & { penalties: number };
}

export function edgeSpansOf({ arrays }: QueryGraph, { departure, arcs, endFraction, timedSpans }: Leg): EdgeSpan[] {
  if (!departure) return [];
  if (timedSpans) return timedSpans.map((span) => ({ ...span }));
  const { directedEdge, fraction, turnSeconds } = departure;
  const spans = [{ directedEdge, from: fraction, to: 1, turnSeconds }];
  for (const arc of arcs)
    spans.push({ directedEdge: arrays.arcEdge[arc], from: 0, to: 1, turnSeconds: arrays.arcTurnSeconds[arc] });
  spans[arcs.length].to = endFraction;
  return spans;
}

/** A leg of no length still departs from, and arrives on, the road that its points lie on. */
export function emptySpanAt({ edgePositions: [{ directedEdge, fraction }] }: Snap): EdgeSpan {
  return { directedEdge, from: fraction, to: fraction, turnSeconds: 0 };
}

/** The length and duration of spans, and their weight without the penalties of their turns. */
export function totalsOf(queryGraph: QueryGraph, spans: readonly EdgeSpan[]): Totals {
  const { engine, arrays } = queryGraph;
  const turnScale = engine.profile.minimize === 'time' ? engine.roads.weightScale : 0;
  const totals = { cost: 0, meters: 0, seconds: 0 };
  for (const { directedEdge, from, to, turnSeconds, timed } of spans) {
    totals.cost += (to - from) * (timed?.edgeWeight ?? arrays.edgeWeight[directedEdge]) + turnSeconds * turnScale;
    totals.meters += queryGraph.metersAlong(directedEdge, to - from);
    totals.seconds += turnSeconds + (to - from) * (timed?.edgeSeconds ?? arrays.edgeSeconds[directedEdge]);
  }
  return totals;
}
