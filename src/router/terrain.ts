import type { Network } from '../network/network.ts';
import type { RoadGraphArrays } from '../profile/road-graph.ts';
import type { ClosureOptions } from './closures.ts';
import type { Engine } from './engine.ts';

/** The roads as one request sees them. Closures swap in other `weight`, `edgeWeight` and `edgeSeconds` arrays. */
export interface Terrain {
  engine: Engine;
  network: Network;
  arrays: RoadGraphArrays;
}

export function terrainOf(engine: Engine, _closures: ClosureOptions = {}): Terrain {
  return { engine, network: engine.network, arrays: engine.roads.arrays };
}

export function hasClosures({ engine, arrays }: Terrain): boolean {
  return arrays !== engine.roads.arrays;
}
