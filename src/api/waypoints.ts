import type { LonLat } from '../geo/sphere.ts';
import { reported, rounded } from '../router/rounding.ts';
import type { Snap } from '../router/snap.ts';
import { Streets } from '../router/streets.ts';
import type { Terrain } from '../router/terrain.ts';
import type { Options } from './options.ts';

export interface OsrmWaypoint {
  hint?: string;
  name: string;
  location: LonLat;
  distance: number;
}

export function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}

export type WaypointWriter = (terrain: Terrain, snap: Pick<Snap, 'location' | 'meters' | 'spots'>) => OsrmWaypoint;

/** Undefined if the request wants no waypoints. Snapping is quick, so a hint would have nothing to carry. */
export function waypointWriter(options: Options): WaypointWriter | undefined {
  const hint = options.flag('generate_hints') === false ? undefined : '';
  if (options.flag('skip_waypoints')) return undefined;
  return ({ engine }, { location, meters, spots }) => ({
    hint,
    name: Streets.of(engine).along(spots[0].edge).name ?? '',
    location: rounded(location),
    distance: reported(meters),
  });
}
