import type { Terrain } from './terrain.ts';

export type MatrixOptions = object;
export type Matrix = object;

export function matrix(_terrain: Terrain, _sources: unknown, _targets: unknown, _options: MatrixOptions): Matrix {
  throw new Error('Not built yet.');
}
