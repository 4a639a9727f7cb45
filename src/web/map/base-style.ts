import type { StyleSpecification } from 'maplibre-gl';
import type { BaseMap } from '../settings.ts';
import { COLORS } from './colors.ts';

/** What lies under the roads: plain ground, unless the user named a base map. */
export function baseStyleOf(baseMap: BaseMap | undefined): StyleSpecification | string {
  if (baseMap?.kind === 'style') return baseMap.url;
  const style: StyleSpecification = {
    version: 8,
    sources: {},
    layers: [{ id: 'ground', type: 'background', paint: { 'background-color': COLORS.ground } }],
  };
  if (baseMap) {
    style.sources.base = { type: 'raster', tiles: [baseMap.url], tileSize: 256, maxzoom: 19 };
    style.layers.push({ id: 'base', type: 'raster', source: 'base' });
  }
  return style;
}
