import { type LngLat, type Map as MapLibre, Marker } from 'maplibre-gl';
import type { LonLat } from '../../geo/sphere.ts';
import { html } from '../dom.ts';

export interface PinLook {
  kind: 'start' | 'via' | 'end';
  label: string;
  title: string;
}

export function pinLook(index: number, count: number): PinLook {
  if (index === 0) return { kind: 'start', label: 'A', title: 'Start' };
  if (index === count - 1) return { kind: 'end', label: 'B', title: 'End' };
  return { kind: 'via', label: String(index), title: `Via point ${index}` };
}

/** Rounded as in the URL, so that a link gives the very same answer. */
export function positionOf(lngLat: LngLat): LonLat {
  const { lng, lat } = lngLat.wrap();
  return [Number(lng.toFixed(6)), Number(lat.toFixed(6))];
}

export type OnPinMove = (index: number, position: LonLat, isDragging: boolean) => void;

/** The draggable points of one map. */
export class Pins {
  private readonly map: MapLibre;
  private readonly onMove: OnPinMove;
  private readonly markers: Marker[] = [];

  constructor(map: MapLibre, onMove: OnPinMove) {
    this.map = map;
    this.onMove = onMove;
  }

  /** Markers are kept and moved, since one of them may be under the user's finger. */
  show(points: readonly LonLat[]): void {
    for (const marker of this.markers.splice(points.length)) marker.remove();
    points.forEach((point, index) => {
      this.markers[index] ??= this.create(index, point);
      const { kind, label, title } = pinLook(index, points.length);
      const element = this.markers[index].setLngLat(point).getElement();
      // A new text node would end a touch that began on the old one.
      if (element.textContent !== label) element.textContent = label;
      Object.assign(element, { title, ariaLabel: title });
      element.dataset.kind = kind;
    });
  }

  private create(index: number, point: LonLat): Marker {
    const marker = new Marker({ element: html('div', { class: 'pin' }), draggable: true });
    marker.on('drag', () => this.onMove(index, positionOf(marker.getLngLat()), true));
    marker.on('dragend', () => this.onMove(index, positionOf(marker.getLngLat()), false));
    return marker.setLngLat(point).addTo(this.map);
  }
}
