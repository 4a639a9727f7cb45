import type { Terrain } from './terrain.ts';

export type IsochroneOptions = object;
export type Isochrones = object;

export function isochrone(_terrain: Terrain, _points: unknown, _options: IsochroneOptions): Isochrones {
  throw new Error('Not built yet.');
}
