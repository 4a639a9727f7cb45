// Web Mercator tiles. World coordinates run from 0 to 1, eastwards and southwards.
import { RADIANS } from '../../geo/sphere.ts';
import type { Bounds } from '../../network/segment-index.ts';

export interface TileAddress {
  zoom: number;
  x: number;
  y: number;
}

export const MAX_TILE_ZOOM = 17;
/** A tile's side in its own units, of which eight make a pixel. */
export const EXTENT = 4096;
/** Lines run this far past a tile's sides, so that wide ones show no seam. */
export const BUFFER = 96;
const MAX_LATITUDE = 85.0511;

export function worldX(lon: number): number {
  return lon / 360 + 0.5;
}

export function worldY(lat: number): number {
  return 0.5 - Math.atanh(Math.sin(Math.max(-MAX_LATITUDE, Math.min(MAX_LATITUDE, lat)) * RADIANS)) / (2 * Math.PI);
}

/** With the buffer. */
export function boundsOf({ zoom, x, y }: TileAddress): Bounds {
  const margin = BUFFER / EXTENT;
  const lon = (column: number): number => (column / 2 ** zoom - 0.5) * 360;
  const lat = (row: number): number => Math.atan(Math.sinh(Math.PI * (1 - (2 * row) / 2 ** zoom))) / RADIANS;
  return [lon(x - margin), lat(y + 1 + margin), lon(x + 1 + margin), lat(y - margin)];
}
