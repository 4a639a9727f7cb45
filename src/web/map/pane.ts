import type { Position } from 'geojson';
import {
  type GeoJSONSource,
  type LayerSpecification,
  LngLatBounds,
  type MapGeoJSONFeature,
  Map as MapLibre,
  NavigationControl,
  type Point,
} from 'maplibre-gl';
import type { BaseMap } from '../settings.ts';
import { baseStyleOf } from './base-style.ts';
import { type Drawing, OVERLAYS, type Overlay, unwrapped } from './overlays.ts';
import { type Roads, showRoads } from './roads.ts';

const OVERLAY_NAMES = Object.keys(OVERLAYS) as Overlay[];
const HIT_PIXELS = 6;

const sourceId = (overlay: Overlay): string => `wayloom-${overlay}`;
const layerId = (overlay: Overlay, index = 0): string => `wayloom-${overlay}-${index}`;

/** One map, with the roads and the overlays. It takes both at any time, and draws them once its style is there. */
export class Pane {
  readonly map: MapLibre;
  private readonly drawing: Drawing = {};
  private roads?: Roads;
  private hasBaseMap: boolean;
  private hasStyle = false;

  constructor(container: HTMLElement, baseMap: BaseMap | undefined, onBaseMapError: (message: string) => void) {
    this.hasBaseMap = baseMap !== undefined;
    this.map = new MapLibre({
      container,
      style: baseStyleOf(baseMap),
      attributionControl: { compact: false },
      dragRotate: false,
      touchPitch: false,
      maxPitch: 0,
      maxZoom: 21,
    });
    this.map.addControl(new NavigationControl({ showCompass: false }), 'bottom-right');
    this.map.touchZoomRotate.disableRotation();
    this.map.keyboard.disableRotation();
    this.map.once('style.load', () => this.furnish());
    if (baseMap?.kind !== 'style') return;
    this.map.once('error', ({ error }) => {
      if (this.hasStyle) return;
      onBaseMapError(error.message);
      this.hasBaseMap = false;
      this.map.setStyle(baseStyleOf(undefined), { diff: false });
    });
  }

  showRoads(roads: Roads): void {
    this.roads = roads;
    if (this.hasStyle) showRoads(this.map, roads, layerId(OVERLAY_NAMES[0]), this.hasBaseMap);
  }

  /** Overlays that `drawing` does not name stay as they are. */
  draw(drawing: Drawing): void {
    Object.assign(this.drawing, drawing);
    if (!this.hasStyle) return;
    for (const [overlay, features] of Object.entries(drawing)) {
      this.map.getSource<GeoJSONSource>(sourceId(overlay as Overlay))?.setData({ type: 'FeatureCollection', features });
    }
  }

  /** Clears the overlays that `drawing` does not name, but for the user's own areas. */
  replace(drawing: Drawing): void {
    const stale = OVERLAY_NAMES.filter((name) => this.drawing[name]?.length && name !== 'avoid' && name !== 'sketch');
    this.draw({ ...Object.fromEntries(stale.map((name) => [name, []])), ...drawing });
  }

  featureAt({ x, y }: Point, overlay: Overlay): MapGeoJSONFeature | undefined {
    if (!this.hasStyle || !this.drawing[overlay]?.length) return undefined;
    const [from, to] = [-HIT_PIXELS, HIT_PIXELS].map((offset): [number, number] => [x + offset, y + offset]);
    return this.map.queryRenderedFeatures([from, to], { layers: [layerId(overlay)] })[0];
  }

  fit(positions: readonly Position[], animate: boolean): void {
    const bounds = new LngLatBounds();
    for (const [lon, lat] of unwrapped(positions)) bounds.extend([lon, Math.max(-85, Math.min(85, lat))]);
    const { clientWidth, clientHeight } = this.map.getContainer();
    const margin = Math.max(22, Math.min(clientWidth, clientHeight) / 14);
    // The hint or the caption lies along the top.
    const padding = { top: margin + Math.min(50, clientHeight / 6), bottom: margin, left: margin, right: margin };
    this.map.fitBounds(bounds, { padding, maxZoom: 19, animate, duration: 600 });
  }

  shows([lon, lat]: Position): boolean {
    return this.map.getBounds().contains([lon - 360 * Math.round((lon - this.map.getCenter().lng) / 360), lat]);
  }

  private furnish(): void {
    for (const overlay of OVERLAY_NAMES) {
      const source = sourceId(overlay);
      this.map.addSource(source, { type: 'geojson', data: { type: 'FeatureCollection', features: [] }, maxzoom: 20 });
      OVERLAYS[overlay].forEach((layer, index) => {
        this.map.addLayer({ ...layer, source, id: layerId(overlay, index) } as LayerSpecification);
      });
    }
    this.hasStyle = true;
    if (this.roads) this.showRoads(this.roads);
    this.draw(this.drawing);
  }
}
