import type { Feature, FeatureCollection, MultiLineString, MultiPolygon } from 'geojson';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { checkChoice, invalidInput, quote, RoutingError } from '../../errors.ts';
import { reported } from '../../itinerary/rounding.ts';
import { forwardOf } from '../../network/directed-edge.ts';
import { lineBetween } from '../../network/shape.ts';
import { AS_END, AS_START, movedToMain, snapLimitsOf, snapPoint } from '../../snap/snap.ts';
import { type Waypoint, waypointOf } from '../route/index.ts';
import { areasWithin } from './areas.ts';
import { type Measure, rampsWithin, spansWithin } from './reach.ts';

export const DIRECTIONS = ['from', 'to'] as const;

/** Give the limits in exactly one of the three units. */
export interface IsochroneOptions {
  seconds?: number | readonly number[];
  minutes?: number | readonly number[];
  meters?: number | readonly number[];
  /** `from` the points (default), or `to` them. One-way streets make the two differ. */
  direction?: (typeof DIRECTIONS)[number];
  /** Adds the reachable road lines for each limit. */
  roads?: boolean;
  /** How far from a road a point may lie. Default 5000. */
  maxSnapMeters?: number;
}

/** The limit is in the unit that it was given in. */
export interface IsochroneProperties extends Partial<Record<Unit, number>> {
  kind: 'area' | 'roads';
  /** The length of road within the limit. */
  roadMeters: number;
}

export type Isochrone = Feature<MultiPolygon | MultiLineString, IsochroneProperties>;

/** The areas and then any road lines, each largest first, which is the order to draw them in. */
export interface Isochrones extends FeatureCollection<Isochrone['geometry'], IsochroneProperties> {
  waypoints: Waypoint[];
}

const UNITS = ['seconds', 'minutes', 'meters'] as const;
type Unit = (typeof UNITS)[number];

const MAX_LIMITS = 200;
const MAX_POINTS = 10_000;

export function isochrone(queryGraph: QueryGraph, points: unknown, options: IsochroneOptions): Isochrones {
  const { unit, given } = limitsOf(options);
  const limits = given.map((limit) => (unit === 'minutes' ? 60 * limit : limit));
  const measure: Measure = unit === 'meters' ? unit : 'seconds';
  const isOutward = checkChoice('direction', options.direction ?? 'from', DIRECTIONS) === 'from';
  const snapLimits = snapLimitsOf(options);
  // Nearly every route from a cut-off road would move its start, so the isochrone does too.
  const snaps = Array.from(listOf(points), (point, index) =>
    movedToMain(queryGraph, snapPoint(queryGraph, point, index, snapLimits), isOutward ? AS_START : AS_END),
  );
  const ramps = rampsWithin(queryGraph, snaps, isOutward, measure, limits[limits.length - 1]);
  const origins = snaps.map(({ location }) => location);
  const polygons = areasWithin(queryGraph, ramps, origins, limits, isOutward ? AS_END : AS_START);

  const { network } = queryGraph;
  const [areas, roads]: Isochrone[][] = [[], []];
  limits.forEach((limit, i) => {
    let meters = 0;
    const lines: MultiLineString['coordinates'] = [];
    for (const [edge, spans] of spansWithin(ramps, limit)) {
      for (const [from, to] of spans) {
        meters += (to - from) * network.arrays.edgeMeters[edge];
        if (options.roads && to > from) lines.push(lineBetween(network, forwardOf(edge), from, to));
      }
    }
    const feature = (kind: IsochroneProperties['kind'], geometry: Isochrone['geometry']): Isochrone => ({
      type: 'Feature',
      properties: { kind, [unit]: given[i], roadMeters: reported(meters) },
      geometry,
    });
    areas.unshift(feature('area', { type: 'MultiPolygon', coordinates: polygons[i] }));
    if (options.roads) roads.unshift(feature('roads', { type: 'MultiLineString', coordinates: lines }));
  });
  return { type: 'FeatureCollection', features: [...areas, ...roads], waypoints: snaps.map(waypointOf) };
}

function listOf(points: unknown): unknown[] {
  if (!Array.isArray(points) || points.length === 0) {
    throw invalidInput(`The points are ${quote(points)}; expected [lon, lat], or a list of such points.`);
  }
  if (typeof points[0] !== 'object') return [points];
  if (points.length <= MAX_POINTS) return points;
  throw new RoutingError(
    'TooBig',
    `The isochrone has ${points.length} points; the limit is ${MAX_POINTS}. Split it up.`,
  );
}

function limitsOf(options: IsochroneOptions): { unit: Unit; given: number[] } {
  const units = UNITS.filter((name) => options[name] !== undefined);
  if (units.length !== 1) {
    const found = units.length === 0 ? 'no limit' : `limits in ${units.join(' and ')}`;
    throw invalidInput(
      `The isochrone has ${found}; expected one of seconds, minutes or meters, such as 5, 10 and 15 minutes.`,
    );
  }
  const [unit] = units;
  const given = [...new Set([options[unit] as number | number[]].flat())];
  if (given.length === 0 || !given.every((limit) => Number.isFinite(limit) && limit > 0)) {
    throw invalidInput(`${unit} is ${quote(options[unit])}; expected one or more numbers above 0.`);
  }
  if (given.length > MAX_LIMITS) {
    throw new RoutingError('TooBig', `The isochrone has ${given.length} limits; the most is ${MAX_LIMITS}. Use fewer.`);
  }
  return { unit, given: given.sort((a, b) => a - b) };
}
