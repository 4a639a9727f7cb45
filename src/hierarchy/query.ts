import type { Path, Terminal } from '../graph/path.ts';
import { Climb, SKIPPED } from './climb.ts';
import { BACKWARD, FORWARD, type Hierarchy, ORIGINAL } from './hierarchy.ts';

/** Cheapest paths on a contraction hierarchy. Reuse one for many queries. */
export class HierarchyQuery {
  readonly hierarchy: Hierarchy;
  /** How many vertices the last query climbed from. */
  settledCount = 0;
  private readonly forward: Climb;
  private readonly backward: Climb;

  constructor(hierarchy: Hierarchy) {
    this.hierarchy = hierarchy;
    this.forward = new Climb(hierarchy, FORWARD);
    this.backward = new Climb(hierarchy, BACKWARD);
  }

  /** The cheapest path, in the Graph's arcs. `onSettle` sees the rank of each vertex that the query climbs from. */
  run(sources: readonly Terminal[], targets: readonly Terminal[], onSettle?: (rank: number) => void): Path | undefined {
    const path = this.runPacked(sources, targets, onSettle);
    if (path) path.arcs = this.unpack(path.arcs);
    return path;
  }

  /** The cheapest path, in the hierarchy's arcs: enough for totals, through `sumOverShortcuts`. */
  runPacked(
    sources: readonly Terminal[],
    targets: readonly Terminal[],
    onSettle?: (rank: number) => void,
  ): Path | undefined {
    const { forward, backward } = this;
    forward.start(sources);
    backward.start(targets);
    let cost = Infinity;
    let summit = -1;
    let settledCount = 0;
    while (true) {
      const isForward = forward.queue.leastKey() <= backward.queue.leastKey();
      const climb = isForward ? forward : backward;
      if (climb.queue.leastKey() >= cost) break;
      const rank = climb.step();
      if (rank === SKIPPED) continue;
      settledCount++;
      onSettle?.(rank);
      const through = forward.labels.cost(rank) + backward.labels.cost(rank);
      if (through < cost) {
        cost = through;
        summit = rank;
      }
    }
    this.settledCount = settledCount;
    if (summit < 0) return undefined;
    const arcs: number[] = [];
    const source = forward.descend(summit, sources, arcs);
    arcs.reverse();
    const target = backward.descend(summit, targets, arcs);
    return { cost, arcs, source, target };
  }

  /** Replaces each shortcut by the Graph's arcs that it stands for. Empties `packed`. */
  unpack(packed: number[]): number[] {
    const { firstHalf, secondHalf } = this.hierarchy;
    const arcs: number[] = [];
    const pending = packed.reverse();
    while (pending.length > 0) {
      let arc = pending.pop() as number;
      for (; secondHalf[arc] !== ORIGINAL; arc = firstHalf[arc]) pending.push(secondHalf[arc]);
      arcs.push(firstHalf[arc]);
    }
    return arcs;
  }
}
