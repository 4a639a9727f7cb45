import type { Engine } from './engine.ts';

export function landmarksOf(_engine: Engine): unknown {
  throw new Error('Not built yet.');
}
