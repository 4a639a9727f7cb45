import type { Network } from '../network/network.ts';
import type { RoadGraphArrays } from '../profile/road-graph.ts';
import { arraysUnder, type ClosureOptions } from './closures.ts';
import type { Engine } from './engine.ts';

/** The roads as one request sees them. Closures swap in other weights, durations and reachability. */
export interface QueryGraph {
  engine: Engine;
  network: Network;
  arrays: RoadGraphArrays;
}

export function queryGraphOf(engine: Engine, closures: ClosureOptions = {}): QueryGraph {
  return { engine, network: engine.network, arrays: arraysUnder(engine, closures) };
}

export function hasClosures({ engine, arrays }: QueryGraph): boolean {
  return arrays !== engine.roads.arrays;
}
