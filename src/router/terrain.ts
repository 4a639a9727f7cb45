import type { Network } from '../network/network.ts';
import type { RoadGraphArrays } from '../profile/road-graph.ts';
import { arraysUnder, type ClosureOptions } from './closures.ts';
import type { Engine } from './engine.ts';

/** The roads as one request sees them. Closures swap in other weights, durations and standing. */
export interface Terrain {
  engine: Engine;
  network: Network;
  arrays: RoadGraphArrays;
}

export function terrainOf(engine: Engine, closures: ClosureOptions = {}): Terrain {
  return { engine, network: engine.network, arrays: arraysUnder(engine, closures) };
}

export function hasClosures({ engine, arrays }: Terrain): boolean {
  return arrays !== engine.roads.arrays;
}
