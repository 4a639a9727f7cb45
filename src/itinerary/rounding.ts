import type { LonLat } from '../geo/sphere.ts';

/** Lengths and durations are reported in thousandths, so that the order in which they were added up never shows. */
export function reported(value: number): number {
  return Math.floor(value * 1000 + 0.5) / 1000;
}

/** To about 10 cm. Waypoints and lines are rounded alike, because clients look for the one among the other. */
export function rounded(position: LonLat): LonLat {
  return [Math.round(position[0] * 1e6) / 1e6, Math.round(position[1] * 1e6) / 1e6];
}
