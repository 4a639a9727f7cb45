// What every service needs of a request: its profile, its closures and its snapped points.

import type { QueryGraph } from '../engine/query-graph.ts';
import { quote } from '../errors.ts';
import type { LonLat } from '../geo/sphere.ts';
import { table } from '../network/tags.ts';
import type { Minimize } from '../profile/profile.ts';
import { BUILT_IN_PROFILES } from '../profile/vehicles.ts';
import type { RequestOptions, Router } from '../router.ts';
import { checkPosition, findSnap, type Snap, type SnapLimits, snapLimitsOf, snapPoint } from '../snap/snap.ts';
import { ApiError } from './errors.ts';
import { badOption, Options, parseNumber } from './options.ts';
import type { ApiRequest } from './request.ts';

/** How long a request may take: microseconds, milliseconds, or more. A thread takes requests up to its own latency class. */
export const INSTANT = 0;
export const QUICK = 1;
export const SLOW = 2;
export type LatencyClass = typeof INSTANT | typeof QUICK | typeof SLOW;

/** Thrown to hand a request on to a slower latency class. It is no Error, because it needs no stack. */
export class Deferral {
  readonly latency: LatencyClass;

  constructor(latency: LatencyClass) {
    this.latency = latency;
  }
}

const ALIASES = table({ cycling: 'bike', bicycle: 'bike', walking: 'foot', pedestrian: 'foot', hiking: 'foot' });
const DRIVING = ['driving', 'driving-traffic', 'auto', 'default'];
const EXCLUDABLE = table({ toll: 'tolls', motorway: 'motorways', ferry: 'ferries' });
/** Looking farther for a road takes too long for the thread that serves HTTP. */
const INSTANT_SNAP_METERS = 500;

export class Call {
  readonly router: Router;
  readonly points: LonLat[];
  readonly options: Options;
  /** The profile and the closures, as the library takes them. */
  readonly shared: RequestOptions;
  private readonly latency: LatencyClass;
  /** The request can run on a hierarchy that is already built. */
  readonly isReady: boolean;

  constructor(router: Router, request: ApiRequest, latency: LatencyClass) {
    this.router = router;
    this.points = request.points;
    this.options = new Options(request.options);
    this.latency = latency;
    const profile = profileFor(router, request.profile);
    const minimize = this.options.text('minimize') as Minimize | undefined;
    const excluded = this.options.text('exclude')?.split(',').map(excludedKind);
    const { avoid = [], speedFactors } = request.closures;
    const hasClosures = excluded !== undefined || Object.keys(request.closures).length > 0;
    this.shared = hasClosures
      ? { profile, minimize, speedFactors, avoid: [avoid, excluded ?? []].flat() }
      : { profile, minimize };
    const isOwn = profile === router.profile && minimize === undefined;
    const engine = isOwn ? router.engine : router.profiles.find((other) => other.name === profile && !minimize);
    this.isReady = !hasClosures && engine?.isPrepared === true;
  }

  /** Hands the request on unless this thread takes work of that latency class. */
  need(latency: LatencyClass): void {
    if (latency > this.latency) throw new Deferral(latency);
  }

  /** The latency class for work of some size: the first on a prepared hierarchy, the second on plain searches. */
  needBySize(size: number, instantUpTo: number, quickUpTo: number, plainQuickUpTo: number): void {
    if (this.isReady) this.need(size <= instantUpTo ? INSTANT : size <= quickUpTo ? QUICK : SLOW);
    else this.need(size <= plainQuickUpTo ? QUICK : SLOW);
  }

  queryGraph(): QueryGraph {
    return this.router.queryGraphFor(this.shared);
  }

  /** Reads the options that say how each point may snap. */
  snapLimits(): SnapLimits[] {
    const { options, points } = this;
    const radiuses = options.perPoint('radiuses', points.length);
    const bearings = options.perPoint('bearings', points.length);
    const approach = options.perPoint('approaches', points.length)?.find((item) => item && item !== 'unrestricted');
    if (approach) throw badOption('approaches', approach, 'unrestricted, as the side of the road cannot be chosen');
    options.choice('snapping', ['default', 'any']);
    const usual = snapLimitsOf({});
    if (!radiuses && !bearings) return points.map(() => usual);
    return points.map((_, i) => {
      const radius = radiuses?.[i];
      let { maxMeters } = usual;
      if (radius) maxMeters = radius === 'unlimited' ? Infinity : parseNumber('radiuses', radius, 0, Number.MAX_VALUE);
      if (!bearings?.[i]) return { maxMeters };
      const [degrees, range = ''] = bearings[i].split(',');
      return {
        maxMeters,
        bearing: { degrees: parseNumber('bearings', degrees, 0, 360), range: parseNumber('bearings', range, 0, 180) },
      };
    });
  }

  snap(queryGraph: QueryGraph, limits: SnapLimits[]): Snap[] {
    return this.points.map((point, index) => {
      if (this.latency !== INSTANT) return snapPoint(queryGraph, point, index, limits[index]);
      const near = {
        maxMeters: Math.min(limits[index].maxMeters, INSTANT_SNAP_METERS),
        bearing: limits[index].bearing,
      };
      const snap = findSnap(queryGraph, checkPosition(point, index), near);
      if (!snap) throw new Deferral(QUICK);
      snap.limits = limits[index];
      return snap;
    });
  }
}

function profileFor(router: Router, asked: string): string {
  if (asked === router.profile) return asked;
  if (router.profile === 'car' && asked === 'driving') return 'car';
  const names = router.profiles.map(({ name }) => name);
  const name = names.includes(asked) ? asked : (ALIASES[asked] ?? asked);
  if (names.includes(name) || (BUILT_IN_PROFILES as readonly string[]).includes(name)) return name;
  // Clients say "driving" whatever the server was built for, and OSRM pays the name no heed.
  const prepared = router.profiles.filter(({ isPrepared }) => isPrepared).map((profile) => profile.name);
  if (DRIVING.includes(name)) return prepared.includes('car') ? 'car' : router.profile;
  if (prepared.length <= 1) return router.profile;
  throw new ApiError('InvalidUrl', `The profile is ${quote(asked)}; expected one of ${prepared.join(', ')}.`);
}

function excludedKind(name: string): string {
  const kind = EXCLUDABLE[name];
  if (kind) return kind;
  throw new ApiError('InvalidValue', `exclude is ${quote(name)}; expected toll, motorway or ferry.`);
}
