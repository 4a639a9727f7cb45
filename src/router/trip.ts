import type { Terrain } from './terrain.ts';

export type TripOptions = object;
export type Trip = object;

export function trip(_terrain: Terrain, _stops: unknown, _options: TripOptions): Trip {
  throw new Error('Not built yet.');
}
