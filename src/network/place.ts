// Where on Earth a map lies, as far as the rules of the road care.
import timeZoneAt from '@photostructure/tz-lookup';
import type { LonLat } from '../geo/sphere.ts';
import { LEFT_HAND_RINGS } from './left-hand-rings.ts';

export type DrivingSide = 'right' | 'left';

export interface Place {
  /** An IANA name, such as `Europe/Malta`. */
  timeZone: string;
  /** Where most of the map's traffic keeps. */
  drivingSide: DrivingSide;
  /** The map spans a border at which traffic changes sides. */
  hasBothSides: boolean;
  /** South of the equator, where the seasons are the other way round. */
  isSouthern: boolean;
}

/** By a vote of junctions, since the middle of a map's bounds may be at sea or abroad. */
export function placeOf(samples: readonly LonLat[]): Place {
  const zones = samples.map(([lon, lat]) => timeZoneAt(lat, lon));
  const votes = (zone: string): number => zones.filter((other) => other === zone).length;
  const leftCount = samples.filter(keepsLeftAt).length;
  return {
    timeZone: [...new Set(zones)].reduce((a, b) => (votes(b) > votes(a) ? b : a)),
    drivingSide: 2 * leftCount > samples.length ? 'left' : 'right',
    hasBothSides: leftCount > 0 && leftCount < samples.length,
    isSouthern: 2 * samples.filter(([, lat]) => lat < 0).length > samples.length,
  };
}

const RING_UNITS_PER_DEGREE = 1e4;
const decoded = new Map<string, number[]>();

/** Time zones will not do for this: Hanoi shares Bangkok's, and their borders are coarse. */
export function keepsLeftAt([lon, lat]: LonLat): boolean {
  const [x, y] = [lon * RING_UNITS_PER_DEGREE, lat * RING_UNITS_PER_DEGREE];
  let isInside = false;
  for (const [west, south, east, north, steps] of LEFT_HAND_RINGS) {
    if (x < west || x > east || y < south || y > north) continue;
    const ring = decoded.get(steps) ?? decode(steps);
    for (let at = 2; at < ring.length; at += 2) {
      const [y1, y2] = [ring[at - 1], ring[at + 1]];
      if (y1 > y !== y2 > y && x < ring[at - 2] + ((y - y1) / (y2 - y1)) * (ring[at] - ring[at - 2]))
        isInside = !isInside;
    }
  }
  return isInside;
}

function decode(steps: string): number[] {
  const ring = steps.split(' ').map((step) => Number.parseInt(step, 36));
  for (let at = 2; at < ring.length; at++) ring[at] += ring[at - 2];
  decoded.set(steps, ring);
  return ring;
}
