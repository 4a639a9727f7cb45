// The edges that touch polygons.

import Flatbush from 'flatbush';
import type { GeoJSON, Position } from 'geojson';
import { invalidInput, quote } from '../../errors.ts';
import { densified } from '../../geo/densify.ts';
import { type LonLat, wrapLongitude } from '../../geo/sphere.ts';
import { forwardOf } from '../../network/directed-edge.ts';
import type { Network } from '../../network/network.ts';
import { lineBetween } from '../../network/shape.ts';

/** The rings of each polygon in a GeoJSON object of any type. */
export function polygonsIn(geojson: GeoJSON | null): Position[][][] {
  if (geojson?.type === 'Feature') return polygonsIn(geojson.geometry);
  if (geojson?.type === 'FeatureCollection') return listOf(geojson.features).flatMap(polygonsIn);
  if (geojson?.type === 'GeometryCollection') return listOf(geojson.geometries).flatMap(polygonsIn);
  if (geojson?.type === 'MultiPolygon') return listOf(geojson.coordinates).map(checkRings);
  if (geojson?.type === 'Polygon') return [checkRings(geojson.coordinates)];
  throw invalidInput(
    `An area to avoid has the type ${quote(geojson?.type ?? null)}; expected a Polygon or MultiPolygon. To close one road, give its id.`,
  );
}

function listOf<T>(items: T[]): T[] {
  if (Array.isArray(items)) return items;
  throw invalidInput(`An area to avoid is not valid GeoJSON: it has ${quote(items)} where a list belongs.`);
}

function checkRings(rings: Position[][]): Position[][] {
  for (const ring of listOf(rings).length > 0 ? rings : [[]]) {
    for (const position of listOf(ring)) {
      const isNumbers = typeof position?.[0] === 'number' && typeof position[1] === 'number';
      if (isNumbers && Math.abs(position[0]) <= 360 && Math.abs(position[1]) <= 90) continue;
      throw invalidInput(`An area to avoid has the position ${quote(position)}; expected [lon, lat] in degrees.`);
    }
    if (ring.length < 3)
      throw invalidInput(`An area to avoid has a ring of ${ring.length} points; expected 3 or more.`);
  }
  return rings;
}

/** The edges that lie in a polygon, cross it or touch its outline. */
export function edgesTouching(network: Network, rings: Position[][]): number[] {
  const area = new Area(rings);
  const { minX, minY, maxX, maxY } = area.tree;
  return [...network.index.edgesIn([minX, minY, maxX, maxY])].filter((edge) => {
    const line = densified(lineBetween(network, forwardOf(edge)));
    const isInside = area.shiftsOf(line[0], line[0]).some(([point]) => area.contains(point));
    return isInside || line.some((to, i) => i > 0 && area.shiftsOf(line[i - 1], to).some(([a, b]) => area.meets(a, b)));
  });
}

/** A polygon with an index over its sides, since a boundary can have many thousands. */
class Area {
  readonly tree: Flatbush;
  private readonly sides: Array<[Position, Position]>;

  constructor(rings: Position[][]) {
    this.sides = rings.flatMap((ring) => ring.map((a, i): [Position, Position] => [a, ring[(i + 1) % ring.length]]));
    this.tree = new Flatbush(this.sides.length);
    for (const [a, b] of this.sides) this.tree.add(...boxOf(a, b));
    this.tree.finish();
  }

  /** A segment as it lies on each turn of the globe that the polygon spans. */
  shiftsOf(a: LonLat, b: LonLat): Array<[LonLat, LonLat]> {
    const east = wrapLongitude(b[0] - a[0]);
    const shifts: Array<[LonLat, LonLat]> = [];
    for (let turn = -360; turn <= 360; turn += 360) {
      const lon = a[0] + turn;
      if (Math.max(lon, lon + east) < this.tree.minX || Math.min(lon, lon + east) > this.tree.maxX) continue;
      shifts.push([
        [lon, a[1]],
        [Math.abs(b[0] - a[0]) <= 180 ? b[0] + turn : lon + east, b[1]],
      ]);
    }
    return shifts;
  }

  contains(point: LonLat): boolean {
    const crossings = this.tree.search(point[0], point[1], Infinity, point[1], (side) => {
      const [a, b] = this.sides[side];
      return a[1] > point[1] !== b[1] > point[1] && turnOf(a, b, point) > 0 === b[1] > a[1];
    });
    return crossings.length % 2 === 1;
  }

  meets(from: LonLat, to: LonLat): boolean {
    // The boxes overlap, which settles the case of two segments on one line.
    return this.tree.search(...boxOf(from, to)).some((side) => {
      const [a, b] = this.sides[side];
      return turnOf(a, b, from) * turnOf(a, b, to) <= 0 && turnOf(from, to, a) * turnOf(from, to, b) <= 0;
    });
  }
}

function boxOf(a: Position, b: Position): [number, number, number, number] {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[0], b[0]), Math.max(a[1], b[1])];
}

/** 1 if `point` lies to the left of the way from `a` to `b`, -1 to the right, 0 on it. */
function turnOf(a: Position, b: Position, point: Position): number {
  return Math.sign((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]));
}
