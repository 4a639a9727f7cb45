import type { QueryGraph } from '../engine/query-graph.ts';
import { invalidInput, mention, quote, RoutingError, say } from '../errors.ts';
import { number, type SettingsOf, type } from '../options.ts';
import { APPROACHES } from './edge-positions.ts';
import type { SnapLimits } from './nearest-road.ts';
import { type Snap, snapPoint } from './snap.ts';

export type ApproachSide = (typeof APPROACHES)[number];

export const SNAP_OPTIONS = {
  maxSnapMeters: number(
    0,
    Infinity,
  )({ default: 5000, help: 'how far from a road a point may lie', argument: 'meters', parameter: 'radius' }),
};

/** For requests whose points are stops, at which the side of the road can matter. */
export const STOP_OPTIONS = {
  ...SNAP_OPTIONS,
  approaches: type<ApproachSide | ReadonlyArray<ApproachSide | null | undefined | ''>>(
    `${APPROACHES.join(', ')}, or a list with one of these for each point`,
    (value) => [value].flat().every((item) => APPROACHES.includes((item || 'unrestricted') as ApproachSide)),
    'texts',
  )({
    help: 'curb to stop without crossing the road: once for all points, or a list with unrestricted for the others',
    argument: 'side,...',
    parameter: 'approaches',
  }),
};

export interface SnapSettings extends SettingsOf<typeof STOP_OPTIONS> {
  /** What an interface asks of each point, or of all, beyond the options. */
  limitsOf?: (index: number) => Partial<SnapLimits>;
}

/** Returns a function from the index of one of `count` points to its limits. */
export function snapLimitsOf(settings: SnapSettings, count: number): (index: number) => SnapLimits {
  const { maxSnapMeters: maxMeters, approaches, limitsOf } = settings;
  const sides = approaches === undefined ? [] : [approaches].flat();
  if (sides.length > 1 && sides.length !== count) {
    throw invalidInput(
      say`${mention('approaches')} has ${sides.length} items; expected one, or ${count}: one for each point.`,
    );
  }
  return (index) => {
    const limits = { maxMeters, approach: sides[sides.length > 1 ? index : 0] || undefined };
    return limitsOf ? { ...limits, ...limitsOf(index) } : limits;
  };
}

/** Snaps a user's list of `least` to `most` points. */
export function snapAll(
  queryGraph: QueryGraph,
  points: unknown,
  settings: SnapSettings,
  least = 2,
  most = 10_000,
): Snap[] {
  if (!Array.isArray(points) || points.length < least) {
    const expected = `a list of at least ${least === 1 ? 'one' : 'two'}, as [[lon, lat], [lon, lat]]`;
    throw invalidInput(`The points are ${quote(points)}; expected ${expected}.`);
  }
  if (points.length > most) {
    throw new RoutingError('TooBig', `The request has ${points.length} points; the limit is ${most}. Split it up.`);
  }
  const limitsOf = snapLimitsOf(settings, points.length);
  const snaps: Snap[] = [];
  for (let index = 0; index < points.length; index++)
    snaps.push(snapPoint(queryGraph, points[index], index, limitsOf(index)));
  return snaps;
}
