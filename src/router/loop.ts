import type { Terrain } from './terrain.ts';

export type LoopOptions = object;
export type Loop = object;

export function loop(_terrain: Terrain, _start: unknown, _options: LoopOptions): Loop {
  throw new Error('Not built yet.');
}
