import { RoutingError } from '../errors.ts';
import { formatPosition } from '../geo/sphere.ts';
import type { Snap } from './snap.ts';
import type { Terrain } from './terrain.ts';

/** The error for a route whose leg from `snaps[leg]` to the next has no way. */
export function noRoute(terrain: Terrain, snaps: Snap[], leg: number): RoutingError {
  const [from, to] = [leg, leg + 1].map((index) => `point ${index + 1} (${formatPosition(snaps[index].location)})`);
  const message = `No route from ${from} to ${to}: no roads open to profile ${terrain.engine.profile.name} connect them.`;
  return new RoutingError('NoRoute', message, { point: leg });
}
