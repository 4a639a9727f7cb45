import type { Terrain } from './terrain.ts';

export type Inspection = object;

export function inspect(_terrain: Terrain): Inspection {
  throw new Error('Not built yet.');
}
