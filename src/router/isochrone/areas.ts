// From reached roads to polygons. A place is inside if its nearest road is reached, and it lies beside reached roads
// or between them. So a road that is not reached always pushes the outline back, or makes a hole.
import type { Position } from 'geojson';
import { type LonLat, METERS_PER_DEGREE, wrapLongitude } from '../../geo/sphere.ts';
import type { Bounds } from '../../network/segment-index.ts';
import { lineBetween } from '../../network/shape.ts';
import { densified } from '../densify.ts';
import type { Terrain } from '../terrain.ts';
import { lonScaleOf, Raster, STEP } from './raster.ts';
import { type Ramp, type Span, spansWithin } from './reach.ts';

/** The raster has about the square of this many cells. */
const CELLS_ACROSS = 600;
const MIN_CELL_METERS = 1;
const SPECK_CELLS = 30;
/** How far snapping moves a point whose own road gives no route. */
const MAX_MOVE_METERS = 50;

interface Region {
  ramps: Ramp[];
  origin: LonLat;
}

/**
 * The polygons for each of the ascending `limits`. Each limit's contain those of the one before. `role` is that of the
 * places around the points: `AS_END` for travel outward.
 */
export function areasWithin(
  terrain: Terrain,
  ramps: Ramp[],
  origins: LonLat[],
  limits: number[],
  role: number,
): Position[][][][] {
  const areas = limits.map((): Position[][][] => []);
  for (const region of regionsOf(terrain, ramps, origins, limits[limits.length - 1])) {
    let inner: [Raster, Uint8Array] | undefined;
    limits.forEach((limit, i) => {
      const spans = spansWithin(region.ramps, limit);
      const box = boxAround(terrain, spans, region.origin);
      const frame = frameOf(box);
      const raster = new Raster(frame, Math.max(MIN_CELL_METERS, sizeOf(frame) / CELLS_ACROSS));
      const inside = insideOf(terrain, raster, spans, box, role);
      if (inner) raster.cover(inside, ...inner);
      raster.fillSpecks(inside, SPECK_CELLS);
      inner = [raster, inside];
      areas[i] = areas[i].concat(raster.outline(inside));
    });
  }
  return areas;
}

/** Points whose areas cannot meet get rasters of their own, so that the distance between them costs no detail. */
function regionsOf(terrain: Terrain, ramps: Ramp[], origins: LonLat[], limit: number): Region[] {
  if (origins.length === 1) return [{ ramps, origin: origins[0] }];
  const byPoint = origins.map((): Ramp[] => []);
  for (const ramp of ramps) byPoint[ramp.point].push(ramp);
  const regions: Array<Region & { box: Bounds }> = [];
  origins.forEach((position, point) => {
    const origin: LonLat = [origins[0][0] + wrapLongitude(position[0] - origins[0][0]), position[1]];
    let region = { ramps: byPoint[point], origin, box: boxAround(terrain, spansWithin(byPoint[point], limit), origin) };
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

type SegmentVisitor = (lon1: number, lat1: number, lon2: number, lat2: number) => void;

function forEachSegment({ network }: Terrain, edge: number, [from, to]: Span, visit: SegmentVisitor): void {
  const { points, edgeFirstPoint } = network.arrays;
  if (to - from < 1) {
    const line = lineBetween(network, 2 * edge, from, to);
    for (let i = 1; i < line.length; i++) visit(...line[i - 1], ...line[i]);
    return;
  }
  for (let at = 2 * edgeFirstPoint[edge]; at < 2 * edgeFirstPoint[edge + 1] - 2; at += 2) {
    visit(points[at], points[at + 1], points[at + 2], points[at + 3]);
  }
}

/** Longitudes run on past ±180 from the origin's side. */
function boxAround(terrain: Terrain, spans: Map<number, Span[]>, origin: LonLat): Bounds {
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
  for (const [edge, parts] of spans) for (const span of parts) forEachSegment(terrain, edge, span, visit);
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
  return Math.max(250, sizeOf(box) / 20);
}

/** The box with room for the filling around it. */
function frameOf(box: Bounds): Bounds {
  const [west, south, east, north] = box;
  const height = (1.2 * fillMetersOf(box)) / METERS_PER_DEGREE;
  const width = Math.min(height / lonScaleOf(box), (360 - east + west) / 2);
  return [west - width, Math.max(-90, south - height), east + width, Math.min(90, north + height)];
}

function insideOf(terrain: Terrain, raster: Raster, spans: Map<number, Span[]>, box: Bounds, role: number): Uint8Array {
  const [reached, missed, stranded] = [raster.layer(), raster.layer(), raster.layer()];
  const drawReached: SegmentVisitor = (lon1, lat1, lon2, lat2) => raster.draw(reached, lon1, lat1, lon2, lat2);
  const drawMissed: SegmentVisitor = (lon1, lat1, lon2, lat2) => raster.draw(missed, lon1, lat1, lon2, lat2);
  const drawStranded: SegmentVisitor = (lon1, lat1, lon2, lat2) => raster.draw(stranded, lon1, lat1, lon2, lat2);
  for (const [edge, parts] of spans) for (const span of parts) forEachSegment(terrain, edge, span, drawReached);
  // Roads that a closure shuts count as missed; roads that the profile never uses do not count at all.
  const { edgeWeight: usualWeight, edgeFlags } = terrain.engine.roads.arrays;
  const isServed = (edge: number): boolean => ((edgeFlags[2 * edge] | edgeFlags[2 * edge + 1]) & role) !== 0;
  const isOnMainPart = [...spans.keys()].some(isServed);
  for (const edge of terrain.network.index.edgesIn(raster.bounds)) {
    if (Math.min(usualWeight[2 * edge], usualWeight[2 * edge + 1]) === Infinity) continue;
    if (isOnMainPart && !isServed(edge) && !spans.has(edge)) {
      forEachSegment(terrain, edge, [0, 1], drawStranded);
      continue;
    }
    let from = 0;
    for (const span of spans.get(edge) ?? []) {
      if (span[0] > from) forEachSegment(terrain, edge, [from, span[0]], drawMissed);
      from = span[1];
    }
    if (from < 1) forEachSegment(terrain, edge, [from, 1], drawMissed);
  }

  const fill = (fillMetersOf(box) / raster.cellMeters) * STEP;
  const margin = Math.max(25 / raster.cellMeters, 4) * STEP;
  const move = (MAX_MOVE_METERS / raster.cellMeters) * STEP;
  const toReached = raster.distancesTo(reached);
  const [toMissed, toStranded] = [raster.distancesTo(missed), raster.distancesTo(stranded)];
  const open = raster.layer();
  for (let cell = 0; cell < open.length; cell++) open[cell] = +(toReached[cell] > fill);
  const toOpen = raster.distancesTo(open);
  const inside = raster.layer();
  for (let cell = 0; cell < inside.length; cell++) {
    const isAmongRoads = Math.min(toReached[cell], toStranded[cell]) <= margin || toOpen[cell] > fill - margin;
    // A route to a stranded road, such as a pavement mapped apart, moves to the main part if that is near.
    const isServedHere = toReached[cell] <= toStranded[cell] + move;
    inside[cell] = +(isAmongRoads && isServedHere && toReached[cell] <= toMissed[cell]);
  }
  return inside;
}
