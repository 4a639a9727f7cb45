// From reached roads to polygons: a raster for each limit and each group of points, and its outline.

import type { Position } from 'geojson';
import type { Span } from '../../engine/closures/area.ts';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { densified } from '../../geo/densify.ts';
import { type LonLat, METERS_PER_DEGREE, wrapLongitude } from '../../geo/sphere.ts';
import { edgeOf } from '../../network/directed-edge.ts';
import type { Bounds } from '../../network/segment-index.ts';
import { forEachSegment, insideOf, type SegmentVisitor } from './inside.ts';
import { lonScaleOf, Raster } from './raster.ts';
import { type Ramp, spansWithin } from './reach.ts';

/** A raster has about the square of this many cells; more where many small areas are spread over it. */
const CELLS_ACROSS = 600;
const MAX_CELLS_ACROSS = 4000;
const CELLS_PER_REACH = 45;
const MIN_CELL_METERS = 1;
const SPECK_CELLS = 30;
const MIN_FILL_METERS = 250;

interface Region {
  ramps: Ramp[];
  origin: LonLat;
}

/**
 * The polygons for each of the ascending `limits`. Each limit's contain those of the one before. `role` is that of the
 * places around the points: `AS_END` for travel outward.
 */
export function areasWithin(
  queryGraph: QueryGraph,
  ramps: Ramp[],
  origins: LonLat[],
  limits: number[],
  role: number,
): Position[][][][] {
  const areas = limits.map((): Position[][][] => []);
  for (const region of regionsOf(queryGraph, ramps, origins, limits[limits.length - 1])) {
    const pace = paceOf(queryGraph, region.ramps);
    let inner: [Raster, Uint8Array] | undefined;
    limits.forEach((limit, i) => {
      const spans = spansWithin(region.ramps, limit);
      const box = boxAround(queryGraph, spans, region.origin);
      const frame = frameOf(box);
      const reachMeters = limit * pace;
      const raster = new Raster(frame, cellMetersFor(frame, reachMeters));
      const fillMeters = Math.min(fillMetersOf(box), Math.max(MIN_FILL_METERS, reachMeters / 4));
      const inside = insideOf(queryGraph, raster, spans, fillMeters, role);
      if (inner) raster.cover(inside, ...inner);
      raster.fillSpecks(inside, SPECK_CELLS);
      inner = [raster, inside];
      areas[i] = areas[i].concat(raster.outline(inside));
    });
  }
  return areas;
}

/** The metres that one unit of the limit buys on these roads. */
function paceOf({ network }: QueryGraph, ramps: Ramp[]): number {
  let [meters, rise] = [0, 0];
  for (const ramp of ramps) {
    meters += network.arrays.edgeMeters[edgeOf(ramp.directedEdge)];
    rise += ramp.rise;
  }
  return meters / rise || 1;
}

function cellMetersFor(frame: Bounds, reachMeters: number): number {
  const size = sizeOf(frame);
  return Math.max(
    MIN_CELL_METERS,
    size / MAX_CELLS_ACROSS,
    Math.min(size / CELLS_ACROSS, reachMeters / CELLS_PER_REACH),
  );
}

/** Points whose areas cannot meet get rasters of their own, so that the distance between them costs no detail. */
function regionsOf(queryGraph: QueryGraph, ramps: Ramp[], origins: LonLat[], limit: number): Region[] {
  if (origins.length === 1) return [{ ramps, origin: origins[0] }];
  const byPoint = origins.map((): Ramp[] => []);
  for (const ramp of ramps) byPoint[ramp.point].push(ramp);
  const regions: Array<Region & { box: Bounds }> = [];
  origins.forEach((position, point) => {
    const origin: LonLat = [origins[0][0] + wrapLongitude(position[0] - origins[0][0]), position[1]];
    let region = {
      ramps: byPoint[point],
      origin,
      box: boxAround(queryGraph, spansWithin(byPoint[point], limit), origin),
    };
    for (let i = regions.length - 1; i >= 0; i--) {
      const [a, b] = [frameOf(region.box), frameOf(regions[i].box)];
      if (a[0] > b[2] || b[0] > a[2] || a[1] > b[3] || b[1] > a[3]) continue;
      const [other] = regions.splice(i, 1);
      const box = other.box.map((side, at) => (at < 2 ? Math.min : Math.max)(side, region.box[at])) as Bounds;
      for (const ramp of region.ramps) other.ramps.push(ramp);
      region = { ...other, box };
      i = regions.length;
    }
    regions.push(region);
  });
  return regions;
}

/** Longitudes run on past ±180 from the origin's side. */
function boxAround(queryGraph: QueryGraph, spans: Map<number, Span[]>, origin: LonLat): Bounds {
  const box: Bounds = [...origin, ...origin];
  const include = (lon: number, lat: number): void => {
    const x = origin[0] + wrapLongitude(lon - origin[0]);
    box[0] = Math.min(box[0], x);
    box[1] = Math.min(box[1], lat);
    box[2] = Math.max(box[2], x);
    box[3] = Math.max(box[3], lat);
  };
  const visit: SegmentVisitor = (lon1, lat1, lon2, lat2) => {
    include(lon1, lat1);
    include(lon2, lat2);
    if (Math.abs(lon2 - lon1) < 1) return;
    for (const position of densified([
      [lon1, lat1],
      [lon2, lat2],
    ]))
      include(...position);
  };
  for (const [edge, parts] of spans) for (const span of parts) forEachSegment(queryGraph, edge, span, visit);
  return box;
}

/** The side of a square about as large as the box, in metres. A very thin box counts as a tenth as wide as long. */
function sizeOf(box: Bounds): number {
  const sides = [(box[2] - box[0]) * lonScaleOf(box), box[3] - box[1]];
  const long = Math.max(...sides);
  return Math.sqrt(long * Math.max(long / 10, Math.min(...sides))) * METERS_PER_DEGREE;
}

/** Land between reached roads is filled in up to this far from them. */
function fillMetersOf(box: Bounds): number {
  return Math.max(MIN_FILL_METERS, sizeOf(box) / 20);
}

/** The box with room for the filling around it. */
function frameOf(box: Bounds): Bounds {
  const [west, south, east, north] = box;
  const height = (1.2 * fillMetersOf(box)) / METERS_PER_DEGREE;
  const width = Math.min(height / lonScaleOf(box), (360 - east + west) / 2);
  return [west - width, Math.max(-90, south - height), east + width, Math.min(90, north + height)];
}
