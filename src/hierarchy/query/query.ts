import type { Path, Terminal } from '../../graph/path.ts';
import { coreSizeOf, crossCore } from '../core.ts';
import { BACKWARD, FORWARD, type Hierarchy } from '../hierarchy.ts';
import { SKIPPED, UpwardSearch } from './upward-search.ts';

/** Cheapest paths on a contraction hierarchy. Reuse one for many queries. */
export class HierarchyQuery {
  readonly hierarchy: Hierarchy;
  /** How many vertices the last query climbed from or looked up in the core's table. */
  settledCount = 0;
  private readonly forward: UpwardSearch;
  private readonly backward: UpwardSearch;
  private readonly pending: number[] = [];
  /** The best path so far climbs to `entry`, crosses the core to `exit` and descends. Below the core they are equal. */
  private entry = -1;
  private exit = -1;

  constructor(hierarchy: Hierarchy) {
    this.hierarchy = hierarchy;
    const coreBoundary = hierarchy.rank.length - coreSizeOf(hierarchy);
    this.forward = new UpwardSearch(hierarchy, FORWARD, coreBoundary);
    this.backward = new UpwardSearch(hierarchy, BACKWARD, coreBoundary);
  }

  /** The cheapest path, in the Graph's arcs. */
  run(sources: readonly Terminal[], targets: readonly Terminal[]): Path | undefined {
    const path = this.runPacked(sources, targets);
    if (path) path.arcs = this.unpack(path.arcs);
    return path;
  }

  /** The cheapest path, in the hierarchy's arcs: enough for totals, through `sumOverShortcuts`. */
  runPacked(sources: readonly Terminal[], targets: readonly Terminal[]): Path | undefined {
    const { forward, backward, hierarchy } = this;
    forward.start(sources);
    backward.start(targets);
    const cost = this.meetInCore(this.meetBelowCore());
    if (cost === Infinity) return undefined;

    const arcs: number[] = [];
    crossCore(hierarchy, this.entry, this.exit, arcs);
    const source = forward.descend(this.entry, sources, arcs);
    arcs.reverse();
    const target = backward.descend(this.exit, targets, arcs);
    return { cost, arcs, source, target };
  }

  /** Replaces each of the hierarchy's arcs by the Graph's arcs that it stands for. */
  unpack(packed: readonly number[]): number[] {
    const { shortcut, children } = this.hierarchy;
    const { pending } = this;
    const arcs: number[] = [];
    for (const arc of packed) {
      pending[0] = shortcut[arc];
      for (let depth = 1; depth > 0; ) {
        let part = pending[--depth];
        for (; part >= 0; part = children[2 * part]) pending[depth++] = children[2 * part + 1];
        arcs.push(~part);
      }
    }
    return arcs;
  }

  private meetBelowCore(): number {
    const { forward, backward } = this;
    let cost = Infinity;
    this.settledCount = 0;
    while (true) {
      const search = forward.queue.leastKey() <= backward.queue.leastKey() ? forward : backward;
      if (search.queue.leastKey() >= cost) return cost;
      const rank = search.step();
      if (rank === SKIPPED) continue;
      this.settledCount++;
      const through = forward.labels.cost(rank) + backward.labels.cost(rank);
      if (through < cost) {
        cost = through;
        this.entry = this.exit = rank;
      }
    }
  }

  private meetInCore(costBelow: number): number {
    const entries = this.forward.accessNodes;
    const exits = this.backward.accessNodes;
    this.settledCount += entries.count + exits.count;
    if (entries.count === 0 || exits.count === 0) return costBelow;
    entries.prune();
    exits.prune();
    const { cost, entry, exit } = entries.cheapestTo(exits);
    if (cost >= costBelow) return costBelow;
    this.entry = entries.origin[entry];
    this.exit = exits.origin[exit];
    return cost;
  }
}
