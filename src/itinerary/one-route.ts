// For a process that ends after one route, where neither unpacking the hierarchy nor customizing it would pay.

import type { QueryGraph } from '../engine/query-graph.ts';
import type { Terminal } from '../graph/path.ts';
import { HierarchyPotential } from '../hierarchy/query/potential.ts';
import { HierarchyQuery } from '../hierarchy/query/query.ts';
import type { PartialHierarchy } from '../hierarchy/unpack.ts';
import type { Heuristic } from '../search/heuristics.ts';
import type { Finder } from './finder.ts';

export function oneRouteFinder({ engine, arrays: { weight } }: QueryGraph, hierarchy: PartialHierarchy): Finder {
  // A day and closures only raise weights, so the stored costs are bounds that lead A* almost straight there.
  const heuristic = weight === engine.roads.arrays.weight ? undefined : potentialOn(hierarchy);
  const search = heuristic ? engine.search : new HierarchyQuery(hierarchy);
  return {
    algorithm: 'hierarchy',
    work: 0,
    find(sources, targets, costLimit) {
      for (const { vertex } of [...sources, ...targets]) hierarchy.restoreAbove(vertex);
      const path = search.run(sources, targets, { heuristic, weight, costLimit });
      this.work += search.settledCount;
      return path;
    },
  };
}

function potentialOn(hierarchy: PartialHierarchy): Heuristic {
  const potential = new HierarchyPotential(hierarchy);
  return {
    aim: (targets: readonly Terminal[]) => potential.aim(targets),
    estimate(vertex) {
      hierarchy.restoreAbove(vertex);
      return potential.estimate(vertex);
    },
  };
}
