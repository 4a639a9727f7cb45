import type { LineString } from 'geojson';
import simplify from 'simplify-js';
import { type LonLat, RADIANS } from '../geo/sphere.ts';
import { rounded } from '../itinerary/rounding.ts';
import { encodePolyline } from './polyline.ts';

export const GEOMETRIES = ['polyline', 'polyline6', 'geojson'] as const;
export type GeometryFormat = (typeof GEOMETRIES)[number];

/** A simplified line is off by about a pixel when the whole of it fills a screen. */
const SCREEN_PIXELS = 1000;

export function encodeLine(line: LonLat[], format: GeometryFormat): string | LineString {
  if (format === 'geojson') return { type: 'LineString', coordinates: line.map(rounded) };
  return encodePolyline(line, format === 'polyline' ? 1e5 : 1e6);
}

/** Keeps both ends. */
export function simplified(line: LonLat[]): LonLat[] {
  const lonScale = Math.cos(line[0][1] * RADIANS);
  let extent = 0;
  const points = line.map((position) => {
    const x = (position[0] - line[0][0]) * lonScale;
    const y = position[1] - line[0][1];
    extent = Math.max(extent, Math.abs(x), Math.abs(y));
    return { x, y, position };
  });
  const kept = simplify(points, extent / SCREEN_PIXELS, true) as typeof points;
  return kept.map(({ position }) => position);
}
