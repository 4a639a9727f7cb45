import type { Terminal } from '../../graph/path.ts';
import type { Heuristic } from '../../search/heuristics.ts';
import { BACKWARD, type Hierarchy } from '../hierarchy.ts';
import { Distances } from './distances.ts';

/**
 * A guide for A* on weights that were raised after contraction: the exact cost that is left on the old weights. Away
 * from the changes, the search walks straight along the best path.
 */
export class HierarchyPotential implements Heuristic {
  private readonly rank: Uint32Array;
  private readonly distances: Distances;

  constructor(hierarchy: Hierarchy) {
    this.rank = hierarchy.rank;
    this.distances = new Distances(hierarchy, BACKWARD);
  }

  aim(targets: readonly Terminal[]): void {
    this.distances.start(targets);
  }

  estimate(vertex: number): number {
    return this.distances.costOf(this.rank[vertex]);
  }
}
