import type { Leg } from './legs.ts';
import type { Snap } from './snap.ts';
import type { Terrain } from './terrain.ts';

export type Step = object;

export function stepsOf(_terrain: Terrain, _leg: Leg, _from: Snap, _to: Snap): Step[] {
  throw new Error('Not built yet.');
}
