// Every kind of trip becomes one closed tour through a hub, which is left like the start and entered like the end.
// A free start or end costs nothing there.
import type { QueryGraph } from '../../engine/query-graph.ts';
import { RoutingError } from '../../errors.ts';
import type { CostTable } from '../../genetic/tour/tour.ts';
import { departuresAfter, passesThrough } from '../../snap/passes.ts';
import type { Snap } from '../../snap/snap.ts';
import { type Endpoint, matrixFromSnaps } from '../matrix/index.ts';

export interface TripShape {
  roundTrip: boolean;
  fixedStart: boolean;
  fixedEnd: boolean;
  continueStraight: boolean;
}

/** The stops that the hub stands for, and those between, which are the tour's stops from 1 on. */
export interface TourLayout {
  first: number | undefined;
  last: number | undefined;
  between: number[];
}

/** Their table takes 2 GB. */
const MAX_STATES = 16_000;

export function layoutOf(size: number, { roundTrip, fixedStart, fixedEnd }: TripShape): TourLayout {
  const first = fixedStart || (roundTrip && !fixedEnd) ? 0 : undefined;
  // On the way back to a fixed start, the last stop is one more to pass through.
  const last = fixedEnd && !(roundTrip && fixedStart) ? size - 1 : undefined;
  const between = Array.from({ length: size }, (_, stop) => stop).filter((stop) => stop !== first && stop !== last);
  return { first, last, between };
}

/** The costs between the ways of passing each stop. They are Infinity where there is no route. */
export function tourTableOf(queryGraph: QueryGraph, snaps: Snap[], shape: TripShape, algorithm: string): CostTable {
  const { first, last, between } = layoutOf(snaps.length, shape);
  const [leaving, entering] = [
    first ?? (shape.roundTrip ? last : undefined),
    last ?? (shape.roundTrip ? first : undefined),
  ];
  const states: Endpoint[] = [];
  const asStart: number[] = [];
  const firstState = Int32Array.from([0, 1, ...between], (stop, place) => {
    if (place < 2) return place;
    const passes = shape.continueStraight ? statesOf(queryGraph, snaps[stop]) : [snaps[stop]];
    states.push(...passes);
    // Whichever stop comes first is left with no history.
    if (passes.length === 0 || (shape.continueStraight && leaving === undefined))
      asStart.push(states.push(snaps[stop]));
    return states.length + 1;
  });
  if (states.length > MAX_STATES) {
    const size = `The trip's stops can be passed in ${states.length} directions; the limit is ${MAX_STATES}`;
    throw new RoutingError('TooBig', `${size}. Split it up by district.`);
  }

  const [sources, targets] = [leaving, entering].map((stop) => [snaps[stop ?? -1], ...states]);
  const settings = { algorithm, durations: false, distances: false, mayMove: false };
  const { weight: costs, columns: width } = matrixFromSnaps(queryGraph, sources, targets, settings);
  for (let from = 0; from < width; from++) {
    for (const state of asStart) costs[from * width + state] = Infinity;
    if (entering === undefined) costs[from * width] = 0;
  }
  if (leaving === undefined) costs.fill(0, 0, width);
  return { size: between.length + 1, firstState, costs };
}

function statesOf(queryGraph: QueryGraph, snap: Snap): Endpoint[] {
  return passesThrough(queryGraph, snap).map((pass) => ({
    ...snap,
    edgePositions: [pass.at],
    isDirected: true,
    approaches: pass.approaches,
    departures: departuresAfter(queryGraph, snap, pass, 0, true),
  }));
}

/** Makes a missing leg cost more than any whole tour without one. With `endsAtLast`, only the last stop leads home. */
export function makeFinite({ size, firstState, costs }: CostTable, endsAtLast: boolean): void {
  let dearest = 0;
  for (let at = 0; at < costs.length; at++) if (costs[at] > dearest && costs[at] < Infinity) dearest = costs[at];
  const missing = (dearest + 1) * size;
  for (let at = 0; at < costs.length; at++) if (costs[at] === Infinity) costs[at] = missing;
  for (let state = 1; endsAtLast && state < firstState[size - 1]; state++)
    costs[state * firstState[size]] = missing * size;
}
