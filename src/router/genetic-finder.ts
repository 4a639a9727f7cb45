import type { PathEvolutionOptions } from '../genetic/path-evolution.ts';
import type { Finder } from './finder.ts';
import type { Terrain } from './terrain.ts';

export type GeneticRouteOptions = Omit<PathEvolutionOptions, 'weight'>;

export function geneticFinder({ engine, arrays }: Terrain, options: GeneticRouteOptions): Finder {
  return {
    algorithm: 'genetic',
    work: 0,
    find(sources, targets) {
      const path = engine.evolution.run(sources, targets, { ...options, weight: arrays.weight });
      this.work += engine.evolution.expandedCount;
      return path;
    },
  };
}
