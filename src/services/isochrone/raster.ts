import { contours } from 'd3-contour';
import type { Position } from 'geojson';
import { densified } from '../../geo/densify.ts';
import { isShortSegment } from '../../geo/segment.ts';
import { type LonLat, METERS_PER_DEGREE, RADIANS, wrapLongitude } from '../../geo/sphere.ts';
import type { Bounds } from '../../network/segment-index.ts';

/** Distances count this many to a cell's side, and one more to its diagonal. */
export const STEP = 3;
const FAR = 30_000;

/** Square cells over a box, row by row from the north. A layer is a Uint8Array with 1 in the cells that are set. */
export class Raster {
  readonly bounds: Bounds;
  readonly width: number;
  readonly height: number;
  readonly cellMeters: number;
  private readonly cellLon: number;
  private readonly cellLat: number;

  constructor(bounds: Bounds, cellMeters: number) {
    const [west, south, east, north] = bounds;
    this.bounds = bounds;
    this.cellMeters = cellMeters;
    this.cellLat = cellMeters / METERS_PER_DEGREE;
    this.cellLon = this.cellLat / lonScaleOf(bounds);
    this.width = Math.max(1, Math.floor((east - west) / this.cellLon));
    this.height = Math.max(1, Math.floor((north - south) / this.cellLat));
  }

  layer(): Uint8Array {
    return new Uint8Array(this.width * this.height);
  }

  /** Sets the cells that a segment passes. */
  draw(layer: Uint8Array, lon1: number, lat1: number, lon2: number, lat2: number): void {
    if (isShortSegment(lon1, lat1, lon2, lat2)) {
      this.drawStraight(layer, lon1, lat1, lon2, lat2);
      return;
    }
    const line = densified([
      [lon1, lat1],
      [lon2, lat2],
    ]);
    for (let i = 1; i < line.length; i++) this.drawStraight(layer, ...line[i - 1], ...line[i]);
  }

  /** Sets enough cells that the outline of `layer` will enclose that of a layer on another raster. */
  cover(layer: Uint8Array, other: Raster, otherLayer: Uint8Array): void {
    const [reachX, reachY] = [other.cellLon / this.cellLon, other.cellLat / this.cellLat];
    const [left, top] = [this.columnOf(other.bounds[0]) - 0.5, this.rowOf(other.bounds[3]) - 0.5];
    for (let cell = 0; cell < otherLayer.length; cell++) {
      if (!otherLayer[cell]) continue;
      const x = left + ((cell % other.width) + 0.5) * reachX;
      const y = top + (Math.floor(cell / other.width) + 0.5) * reachY;
      for (let row = Math.floor(y - reachY); row <= Math.ceil(y + reachY); row++) {
        for (let column = Math.floor(x - reachX); column <= Math.ceil(x + reachX); column++)
          this.set(layer, column, row);
      }
    }
  }

  /** From each cell to the nearest that is set, in units of `STEP`. */
  distancesTo(layer: Uint8Array): Int16Array {
    const { width, height } = this;
    const distances = new Int16Array(layer.length);
    for (let cell = 0; cell < layer.length; cell++) distances[cell] = layer[cell] ? 0 : FAR;
    // One pass from each corner, over the neighbours that the pass has seen. The outermost cells are only read.
    for (const sign of [1, -1]) {
      for (let row = 1; row < height - 1; row++) {
        let cell = sign > 0 ? row * width + 1 : layer.length - row * width - 2;
        for (let column = 1; column < width - 1; column++, cell += sign) {
          const before = cell - sign * width;
          const straight = Math.min(distances[cell - sign], distances[before]) + STEP;
          const diagonal = Math.min(distances[before - 1], distances[before + 1]) + STEP + 1;
          distances[cell] = Math.min(distances[cell], straight, diagonal);
        }
      }
    }
    return distances;
  }

  /** Sets the cells of every gap that has fewer than `leastCells`. */
  fillSpecks(layer: Uint8Array, leastCells: number): void {
    const isSeen = layer.slice();
    const gap = new Int32Array(layer.length);
    const steps = [1, -1, this.width, -this.width];
    for (let start = 0; start < layer.length; start++) {
      if (isSeen[start]) continue;
      isSeen[start] = 1;
      gap[0] = start;
      let size = 1;
      for (let i = 0; i < size; i++) {
        for (const step of steps) {
          const next = gap[i] + step;
          if (next < 0 || next >= layer.length || isSeen[next]) continue;
          isSeen[next] = 1;
          gap[size++] = next;
        }
      }
      if (size < leastCells) for (const cell of gap.subarray(0, size)) layer[cell] = 1;
    }
  }

  /** The polygons around a layer's cells. Contours of one field never touch or cross, so they are valid as they come. */
  outline(layer: Uint8Array): Position[][][] {
    const { width, height } = this;
    // The neighbours round off the steps, and never outvote the cell itself.
    const field = new Float32Array(layer.length);
    for (let cell = width + 1; cell < layer.length - width - 1; cell++) {
      const above = layer[cell - width - 1] + layer[cell - width] + layer[cell - width + 1];
      const below = layer[cell + width - 1] + layer[cell + width] + layer[cell + width + 1];
      field[cell] = 10 * layer[cell] + above + below + layer[cell - 1] + layer[cell + 1];
    }
    const { coordinates } = contours()
      .size([width, height])
      .contour(field as unknown as number[], 9);
    return coordinates.map((rings) => rings.map((ring) => corners(ring).map(([x, y]) => this.positionAt(x, y))));
  }

  private positionAt(x: number, y: number): LonLat {
    const [west, , , north] = this.bounds;
    return [Math.round((west + x * this.cellLon) * 1e7) / 1e7, Math.round((north - y * this.cellLat) * 1e7) / 1e7];
  }

  private columnOf(lon: number): number {
    const [west, , east] = this.bounds;
    const middle = (west + east) / 2;
    return (middle + wrapLongitude(lon - middle) - west) / this.cellLon;
  }

  private rowOf(lat: number): number {
    return (this.bounds[3] - lat) / this.cellLat;
  }

  private drawStraight(layer: Uint8Array, lon1: number, lat1: number, lon2: number, lat2: number): void {
    const x = this.columnOf(lon1);
    const y = this.rowOf(lat1);
    const east = wrapLongitude(lon2 - lon1) / this.cellLon;
    const south = (lat1 - lat2) / this.cellLat;
    const count = Math.ceil(2 * (Math.abs(east) + Math.abs(south))) || 1;
    for (let i = 0; i <= count; i++)
      this.set(layer, Math.floor(x + (east * i) / count), Math.floor(y + (south * i) / count));
  }

  private set(layer: Uint8Array, column: number, row: number): void {
    if (column >= 0 && column < this.width && row >= 0 && row < this.height) layer[row * this.width + column] = 1;
  }
}

/** The length of a degree of longitude in the middle of a box, as a share of one of latitude. */
export function lonScaleOf([, south, , north]: Bounds): number {
  return Math.max(0.01, Math.cos(((south + north) / 2) * RADIANS));
}

/** A closed ring without the points that lie on a straight side. */
function corners(ring: Position[]): Position[] {
  return ring.filter(([x, y], i) => {
    if (i === 0 || i === ring.length - 1) return true;
    const [before, after] = [ring[i - 1], ring[i + 1]];
    return Math.abs((x - before[0]) * (after[1] - y) - (y - before[1]) * (after[0] - x)) > 1e-9;
  });
}
