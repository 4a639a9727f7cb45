import type { QueryGraph } from '../engine/query-graph.ts';
import type { LonLat } from '../geo/sphere.ts';
import { Streets } from '../guidance/streets.ts';
import { reported, rounded } from '../itinerary/rounding.ts';
import type { Snap } from '../snap/snap.ts';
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

export type WaypointWriter = (
  queryGraph: QueryGraph,
  snap: Pick<Snap, 'location' | 'meters' | 'edgePositions'>,
) => OsrmWaypoint;

/** Undefined if the request wants no waypoints. Snapping is quick, so a hint would have nothing to carry. */
export function waypointWriter(options: Options): WaypointWriter | undefined {
  const hint = options.flag('generate_hints') === false ? undefined : '';
  if (options.flag('skip_waypoints')) return undefined;
  return ({ engine }, { location, meters, edgePositions }) => ({
    hint,
    name: Streets.of(engine).along(edgePositions[0].directedEdge).name ?? '',
    location: rounded(location),
    distance: reported(meters),
  });
}
