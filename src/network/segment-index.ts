import Flatbush from 'flatbush';
import { arcBounds, isShortSegment, nearestOnArc } from '../geo/segment.ts';
import { EARTH_RADIUS_METERS, haversineMeters, type LonLat, METERS_PER_DEGREE, RADIANS } from '../geo/sphere.ts';

type Shapes = { points: Float64Array; edgeFirstPoint: Uint32Array };
type EdgeFilter = (edge: number) => boolean;
type IndexArrays = { runIndex: Uint8Array; runs: Uint32Array };

/** `[west, south, east, north]`. */
export type Bounds = [number, number, number, number];

/** The point of one edge that is nearest to a query. */
export interface EdgeHit {
  edge: number;
  segment: number;
  lon: number;
  lat: number;
  meters: number;
}

/** One box for several segments keeps the index small and shallow. */
const RUN_SEGMENTS = 8;
const NODE_SIZE = 8;
/** Boxes are whole numbers of this many to the degree, which takes half the room of doubles. */
const BOX_SCALE = 1e6;
/** Within this distance a flat projection around the query is off by about a centimetre at most. */
const FLAT_METERS = 500;
const FIRST_RADIUS_METERS = 8;
export const SAME_PLACE_METERS = 0.001;

export function buildSegmentIndex({ points, edgeFirstPoint, origin }: Shapes & { origin: Uint32Array }): IndexArrays {
  const runs = runsOf(edgeFirstPoint, origin);
  const tree = new Flatbush(runs.length / 3, NODE_SIZE, Int32Array);
  for (let at = 0, { length } = runs; at < length; at += 3) addRun(tree, points, runs[at + 1], runs[at + 2]);
  tree.finish();
  return { runIndex: new Uint8Array(tree.data), runs };
}

/** A run goes on into the next edge if that starts where the last one ends, as the edges of one road do. */
function runsOf(edgeFirstPoint: Uint32Array, origin: Uint32Array): Uint32Array {
  const edgeCount = edgeFirstPoint.length - 1;
  const runs = new Uint32Array(3 * Math.ceil(edgeCount + edgeFirstPoint[edgeCount] / RUN_SEGMENTS));
  let at = 0;
  for (let edge = 0, first = 0; edge < edgeCount; at += 3) {
    const limit = first + RUN_SEGMENTS;
    runs[at] = edge;
    runs[at + 1] = first;
    while (edgeFirstPoint[edge + 1] < limit && edge + 1 < edgeCount && origin[2 * edge + 1] === origin[2 * edge + 2])
      edge++;
    const end = edgeFirstPoint[edge + 1] - 1;
    runs[at + 2] = first = Math.min(limit, end);
    if (first === end) first = edgeFirstPoint[++edge];
  }
  return runs.subarray(0, at);
}

function addRun(tree: Flatbush, points: Float64Array, first: number, last: number): void {
  let west = points[2 * first];
  let south = points[2 * first + 1];
  let east = west;
  let north = south;
  for (let at = 2 * first + 2; at <= 2 * last; at += 2) {
    west = Math.min(west, points[at]);
    south = Math.min(south, points[at + 1]);
    east = Math.max(east, points[at]);
    north = Math.max(north, points[at + 1]);
  }
  const box: Bounds = [west, south, east, north];
  if (!isShortSegment(west, south, east, north)) coverArcs(box, points, first, last);
  const { floor, ceil } = Math;
  tree.add(floor(box[0] * BOX_SCALE), floor(box[1] * BOX_SCALE), ceil(box[2] * BOX_SCALE), ceil(box[3] * BOX_SCALE));
}

/** Makes the box that of the segments as arcs: a long one bulges, and may cross the antimeridian. */
function coverArcs(box: Bounds, points: Float64Array, first: number, last: number): void {
  box[0] = box[2] = points[2 * first];
  for (let at = 2 * first; at < 2 * last; at += 2) {
    const [from, to]: LonLat[] = [at, at + 2].map((i) => [points[i], points[i + 1]]);
    const reach = isShortSegment(...from, ...to) ? [...to, ...to] : arcBounds(from, to);
    for (let side = 0; side < 4; side++) box[side] = (side < 2 ? Math.min : Math.max)(box[side], reach[side]);
  }
}

/** Finds edges by place. */
export class SegmentIndex {
  readonly bounds: Bounds;
  private readonly tree: Flatbush;
  private readonly arrays: Shapes & IndexArrays;

  constructor(arrays: Shapes & IndexArrays) {
    this.arrays = arrays;
    const tree = Flatbush.from(arrays.runIndex.buffer, arrays.runIndex.byteOffset);
    this.tree = tree;
    this.bounds = [tree.minX / BOX_SCALE, tree.minY / BOX_SCALE, tree.maxX / BOX_SCALE, tree.maxY / BOX_SCALE];
  }

  /** The edges that may pass through a box. */
  edgesIn([west, south, east, north]: Bounds): Set<number> {
    const edges = new Set<number>();
    for (const run of this.runsIn(west, south, east, north)) for (const edge of this.edgesOf(run)) edges.add(edge);
    return edges;
  }

  /**
   * The nearest point of any accepted edge, once for each edge that passes through it. Empty if none is in reach.
   * `adjust` may turn a hit down, or move it farther off along its edge.
   */
  nearest(position: LonLat, maxMeters: number, accepts: EdgeFilter, adjust?: (hit: EdgeHit) => EdgeHit[]): EdgeHit[] {
    const reach = Math.min(maxMeters, Math.PI * EARTH_RADIUS_METERS);
    for (let radius = Math.min(FIRST_RADIUS_METERS, reach); ; ) {
      let hits = this.around(position, radius, accepts, !adjust);
      if (adjust) hits = hits.flatMap(adjust);
      let best: EdgeHit | undefined;
      for (const hit of hits) if (!best || hit.meters < best.meters) best = hit;
      if (best && best.meters <= radius + SAME_PLACE_METERS) return atSamePlace(hits, best);
      if (radius >= reach) return [];
      radius = Math.min(best ? best.meters + SAME_PLACE_METERS : radius * (radius < 100 ? 4 : 2), reach);
    }
  }

  /**
   * The nearest point of each run of segments within `radius`, and of some beyond it. Edges can repeat.
   * With `nearestOnly` it may leave out those that cannot be the nearest.
   */
  around(position: LonLat, radius: number, accepts: EdgeFilter, nearestOnly = false): EdgeHit[] {
    const lon = position[0];
    const lat = position[1];
    const height = (radius + SAME_PLACE_METERS) / METERS_PER_DEGREE;
    const width = Math.min(180, height / Math.cos(Math.min(90, Math.abs(lat) + height) * RADIANS));
    const lonScale = Math.cos(lat * RADIANS);
    const isNear = radius <= FLAT_METERS && Math.abs(lon) + width < 180;
    const { runs, edgeFirstPoint } = this.arrays;
    const hits: EdgeHit[] = [];
    let limit = radius;
    for (const run of this.runsIn(lon - width, lat - height, lon + width, lat + height)) {
      // From afar the box holds many runs, and measuring each on the sphere is slow.
      if (!isNear && this.leastMetersTo(run, lon, lat) > limit + SAME_PLACE_METERS) continue;
      for (let edge = runs[3 * run]; edgeFirstPoint[edge] < runs[3 * run + 2]; edge++) {
        if (!accepts(edge)) continue;
        const hit = this.nearestInRun(run, edge, lon, lat, lonScale, isNear);
        hits.push(hit);
        if (nearestOnly) limit = Math.min(limit, hit.meters);
      }
    }
    return hits;
  }

  /** About how far off the nearest accepted edge is. Quick at any distance, and never too low. */
  roughDistance([lon, lat]: LonLat, accepts: EdgeFilter): number {
    const runs = this.tree.neighbors(lon * BOX_SCALE, lat * BOX_SCALE, 16, Infinity, (run) =>
      this.edgesOf(run).some(accepts),
    );
    const hitsOf = (run: number): EdgeHit[] =>
      this.edgesOf(run)
        .filter(accepts)
        .map((edge) => this.nearestInRun(run, edge, lon, lat, 1, false));
    return Math.min(...runs.flatMap(hitsOf).map(({ meters }) => meters));
  }

  private edgesOf(run: number): number[] {
    const { runs, edgeFirstPoint } = this.arrays;
    const edges: number[] = [];
    for (let edge = runs[3 * run]; edgeFirstPoint[edge] < runs[3 * run + 2]; edge++) edges.push(edge);
    return edges;
  }

  private runsIn(west: number, south: number, east: number, north: number): number[] {
    const { tree, bounds } = this;
    const search = (shift: number): number[] =>
      tree.search((west + shift) * BOX_SCALE, south * BOX_SCALE, (east + shift) * BOX_SCALE, north * BOX_SCALE);
    let runs = search(0);
    if (west + 360 <= bounds[2]) runs = runs.concat(search(360));
    if (east - 360 >= bounds[0]) runs = runs.concat(search(-360));
    return runs;
  }

  /** A quick lower bound: the distance to the run's first point, less more than the run is long. */
  private leastMetersTo(run: number, lon: number, lat: number): number {
    const { points, runs } = this.arrays;
    const first = 2 * runs[3 * run + 1];
    let degrees = 0;
    for (let at = first, end = 2 * runs[3 * run + 2]; at < end; at++) degrees += Math.abs(points[at + 2] - points[at]);
    return haversineMeters(lon, lat, points[first], points[first + 1]) - degrees * METERS_PER_DEGREE;
  }

  private nearestInRun(
    run: number,
    edge: number,
    lon: number,
    lat: number,
    lonScale: number,
    isNear: boolean,
  ): EdgeHit {
    const { points, runs, edgeFirstPoint } = this.arrays;
    const first = Math.max(runs[3 * run + 1], edgeFirstPoint[edge]);
    const last = Math.min(runs[3 * run + 2], edgeFirstPoint[edge + 1] - 1);
    let leastSquare = Infinity;
    let bestSegment = first;
    let bestLon = 0;
    let bestLat = 0;
    for (let segment = first; segment < last; segment++) {
      const lon1 = points[2 * segment];
      const lat1 = points[2 * segment + 1];
      let footLon = points[2 * segment + 2];
      let footLat = points[2 * segment + 3];
      let square: number;
      if (isNear && isShortSegment(lon1, lat1, footLon, footLat)) {
        const east = (footLon - lon1) * lonScale;
        const north = footLat - lat1;
        const along = ((lon - lon1) * lonScale * east + (lat - lat1) * north) / (east * east + north * north);
        if (along < 1) {
          footLon = lon1 + Math.max(0, along) * (footLon - lon1);
          footLat = lat1 + Math.max(0, along) * north;
        }
        square = ((lon - footLon) * lonScale) ** 2 + (lat - footLat) ** 2;
      } else {
        const foot: LonLat = nearestOnArc([lon, lat], [lon1, lat1], [footLon, footLat]);
        footLon = foot[0];
        footLat = foot[1];
        square = (haversineMeters(lon, lat, footLon, footLat) / METERS_PER_DEGREE) ** 2;
      }
      if (square >= leastSquare) continue;
      leastSquare = square;
      bestSegment = segment;
      bestLon = footLon;
      bestLat = footLat;
    }
    return {
      edge,
      segment: bestSegment,
      lon: bestLon,
      lat: bestLat,
      meters: Math.sqrt(leastSquare) * METERS_PER_DEGREE,
    };
  }
}

function atSamePlace(hits: EdgeHit[], best: EdgeHit): EdgeHit[] {
  const same = [best];
  for (const hit of hits) {
    if (hit.meters > best.meters + SAME_PLACE_METERS || same.some(({ edge }) => edge === hit.edge)) continue;
    if (haversineMeters(hit.lon, hit.lat, best.lon, best.lat) <= SAME_PLACE_METERS) same.push(hit);
  }
  return same;
}
