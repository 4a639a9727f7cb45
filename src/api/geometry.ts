import type { LineString } from 'geojson';
import { type LonLat, RADIANS } from '../geo/sphere.ts';
import { rounded } from '../itinerary/rounding.ts';
import { encodePolyline } from './polyline.ts';

export const GEOMETRIES = ['polyline', 'polyline6', 'geojson'] as const;
export type GeometryFormat = (typeof GEOMETRIES)[number];

/** A simplified line is off by about a pixel when the whole of it fills a screen. */
const SCREEN_PIXELS = 1000;
let plane = new Float64Array(0);

export function encodeLine(line: LonLat[], format: GeometryFormat): string | LineString {
  if (format === 'geojson') return { type: 'LineString', coordinates: line.map(rounded) };
  return encodePolyline(line, format === 'polyline' ? 1e5 : 1e6);
}

/** By Douglas and Peucker's method, which keeps both ends. Every default route waits for it, so it makes no objects. */
export function simplified(line: LonLat[]): LonLat[] {
  if (plane.length < 2 * line.length) plane = new Float64Array(4 * line.length);
  const [lon, lat] = line[0];
  const lonScale = Math.cos(lat * RADIANS);
  let extent = 0;
  for (let i = 0; i < line.length; i++) {
    plane[2 * i] = (line[i][0] - lon) * lonScale;
    plane[2 * i + 1] = line[i][1] - lat;
    extent = Math.max(extent, Math.abs(plane[2 * i]), Math.abs(plane[2 * i + 1]));
  }
  const kept = [line[0]];
  for (let first = 0, ends = [line.length - 1]; ends.length > 0; ) {
    const farthest = farthestBetween(plane, first, ends[ends.length - 1], extent / SCREEN_PIXELS);
    if (farthest > 0) ends.push(farthest);
    else {
      first = ends.pop() as number;
      kept.push(line[first]);
    }
  }
  return kept;
}

/** The point that lies farthest from the segment between two others; 0 if none lies beyond `tolerance`. */
function farthestBetween(points: Float64Array, first: number, last: number, tolerance: number): number {
  const startX = points[2 * first];
  const startY = points[2 * first + 1];
  const alongX = points[2 * last] - startX;
  const alongY = points[2 * last + 1] - startY;
  const inverseSquare = alongX === 0 && alongY === 0 ? 0 : 1 / (alongX * alongX + alongY * alongY);
  let farthest = 0;
  let greatest = tolerance * tolerance;
  for (let i = first + 1; i < last; i++) {
    const x = points[2 * i] - startX;
    const y = points[2 * i + 1] - startY;
    const ahead = (x * alongX + y * alongY) * inverseSquare;
    const share = ahead < 0 ? 0 : Math.min(ahead, 1);
    const square = (x - share * alongX) ** 2 + (y - share * alongY) ** 2;
    if (square <= greatest) continue;
    greatest = square;
    farthest = i;
  }
  return farthest;
}
