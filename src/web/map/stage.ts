import { Marker, ScaleControl } from 'maplibre-gl';
import type { LonLat } from '../../geo/sphere.ts';
import { html, part } from '../dom.ts';
import type { BaseMap } from '../settings.ts';
import { areaWithin, type Drawing } from './overlays.ts';
import { Pane } from './pane.ts';
import { type OnPinMove, Pins } from './pins.ts';
import type { Roads } from './roads.ts';

export interface StageOptions {
  baseMap?: BaseMap;
  onPane(pane: Pane): void;
  onPinMove: OnPinMove;
  onBaseMapError(message: string): void;
}

/** The map, and for comparisons a second one beside it that shares its camera. */
export class Stage {
  readonly panes: Pane[] = [];
  private readonly pins: Pins[] = [];
  private readonly options: StageOptions;
  private roads?: Roads;
  private trouble?: Marker;
  private isFollowing = false;

  constructor(options: StageOptions) {
    this.options = options;
    this.addPane('first-map').map.addControl(new ScaleControl(), 'bottom-left');
  }

  get main(): Pane {
    return this.panes[0];
  }

  /** Zoom, longitude and latitude. */
  get view(): number[] {
    const { lng, lat } = this.main.map.getCenter().wrap();
    return [this.main.map.getZoom().toFixed(2), lng.toFixed(6), lat.toFixed(6)].map(Number);
  }

  set view([zoom, lon, lat]: number[]) {
    this.main.map.jumpTo({ zoom, center: [lon, lat] });
  }

  showRoads(roads: Roads): void {
    this.roads = roads;
    for (const pane of this.panes) pane.showRoads(roads);
  }

  split(isSplit: boolean): void {
    if (document.body.classList.contains('split') === isSplit) return;
    document.body.classList.toggle('split', isSplit);
    if (isSplit && this.panes.length === 1) this.addPane('second-map');
    for (const { map } of this.panes) map.resize();
    this.follow(this.main);
  }

  showInput(points: readonly LonLat[], areas: readonly LonLat[][]): void {
    for (const pins of this.pins) pins.show(points);
    for (const pane of this.panes) pane.draw({ avoid: areas.map(areaWithin) });
  }

  /** One drawing for each pane. */
  showResult(drawings: Drawing[]): void {
    this.trouble?.remove();
    for (const [index, pane] of this.panes.entries()) pane.replace(drawings[index] ?? {});
  }

  /** Marks the place that stops a route. */
  showTrouble(location: LonLat, label: string): void {
    const element = html('div', { class: 'trouble' }, html('span', {}, label));
    this.trouble = new Marker({ element }).setLngLat(location).addTo(this.main.map);
  }

  private addPane(id: string): Pane {
    const { baseMap, onBaseMapError, onPane, onPinMove } = this.options;
    const pane = new Pane(part(id), baseMap, onBaseMapError);
    this.panes.push(pane);
    this.pins.push(new Pins(pane.map, onPinMove));
    if (this.roads) pane.showRoads(this.roads);
    if (pane !== this.main) this.follow(this.main);
    pane.map.on('move', () => this.follow(pane));
    onPane(pane);
    return pane;
  }

  private follow(leader: Pane): void {
    if (this.isFollowing || !document.body.classList.contains('split')) return;
    this.isFollowing = true;
    const [center, zoom] = [leader.map.getCenter(), leader.map.getZoom()];
    for (const { map } of this.panes) {
      // A jump would stop the other map's own animation, so one that is level is left alone.
      const isLevel = map.getZoom() === zoom && map.getCenter().distanceTo(center) < 0.01;
      if (!isLevel) map.jumpTo({ center, zoom });
    }
    this.isFollowing = false;
  }
}
