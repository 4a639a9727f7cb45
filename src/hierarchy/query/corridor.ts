import { groupBy } from '../../arrays.ts';
import type { Terminal } from '../../graph/path.ts';
import { BACKWARD, FORWARD, type Hierarchy, type Side } from '../hierarchy.ts';
import { Distances } from './distances.ts';

/** Any long way round passes one of the highest ranks; the two climbs supply the ranks for short ones. */
const topCountFor = (rankCount: number): number => Math.max(1000, Math.floor(3 * Math.sqrt(rankCount)));

/**
 * The high ranks through which a path between two sets of terminals costs no more than a limit. Such a rank is reached
 * only through others like it, so a sweep down from the top goes on from those alone.
 */
export class Corridor {
  /** Exact for the ranks of the corridor, and possibly too high for others. */
  readonly distances: [Distances, Distances];
  private readonly lowest: number;
  /** The top ranks' arcs, listed at their higher end: list `2 * (rank - lowest) + side` is how that side goes down. */
  private readonly firstDown: Uint32Array;
  private readonly lower: Uint32Array;
  private readonly weight: Float64Array;

  constructor(hierarchy: Hierarchy, topCount = topCountFor(hierarchy.rank.length)) {
    const { firstArc, upper, weight, rank } = hierarchy;
    const lowest = Math.max(0, rank.length - topCount);
    this.lowest = lowest;
    this.distances = [new Distances(hierarchy, FORWARD, lowest), new Distances(hierarchy, BACKWARD, lowest)];
    const start = firstArc[2 * lowest];
    const [lists, lower] = [new Uint32Array(upper.length - start), new Uint32Array(upper.length - start)];
    for (let list = 2 * lowest, arc = start; list < 2 * rank.length; list++) {
      for (; arc < firstArc[list + 1]; arc++) {
        lists[arc - start] = 2 * (upper[arc] - lowest) + (~list & 1);
        lower[arc - start] = list >> 1;
      }
    }
    const { first, members } = groupBy(lists, 2 * (rank.length - lowest));
    this.firstDown = first;
    this.lower = members.map((at) => lower[at]);
    this.weight = Float64Array.from(members, (at) => weight[start + at]);
  }

  /** The corridor's top ranks, and the lower ones that either climb reached. */
  run(sources: readonly Terminal[], targets: readonly Terminal[], limit: number): number[] {
    const { lowest } = this;
    const [forward, backward] = this.distances;
    forward.start(sources);
    backward.start(targets);
    const ranks: number[] = [];
    for (let rank = forward.cost.length - 1; rank >= lowest; rank--) {
      if (forward.cost[rank] + backward.cost[rank] > limit) continue;
      ranks.push(rank);
      this.goDown(rank, FORWARD);
      this.goDown(rank, BACKWARD);
    }
    for (const rank of new Set([...forward.climbed(), ...backward.climbed()])) ranks.push(rank);
    return ranks;
  }

  private goDown(rank: number, side: Side): void {
    const { firstDown, lower, weight } = this;
    const { cost } = this.distances[side];
    const here = cost[rank];
    const list = 2 * (rank - this.lowest) + side;
    for (let at = firstDown[list], end = firstDown[list + 1]; at < end; at++) {
      const through = here + weight[at];
      if (through < cost[lower[at]]) cost[lower[at]] = through;
    }
  }
}
