import type { Route } from './route.ts';
import type { Terrain } from './terrain.ts';

export type AlternativeOptions = object;

export function alternatives(_terrain: Terrain, _points: unknown, _options: AlternativeOptions): Route[] {
  throw new Error('Not built yet.');
}
