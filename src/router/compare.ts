import type { Terrain } from './terrain.ts';

export type CompareOptions = object;
export type Comparison = object;

export function compare(_terrain: Terrain, _options: CompareOptions): Comparison {
  throw new Error('Not built yet.');
}
