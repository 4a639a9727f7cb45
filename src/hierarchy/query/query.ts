import type { Path, Terminal } from '../../graph/path.ts';
import { type Core, coreOf } from '../core.ts';
import { BACKWARD, FORWARD, type Hierarchy } from '../hierarchy.ts';
import { UpwardSearch } from './upward-search.ts';

/** Cheapest paths on a hierarchy, pruned or not. Reuse one for many queries. */
export class HierarchyQuery {
  readonly hierarchy: Hierarchy;
  /** How many vertices the last query searched from or looked up in the core's table. */
  settledCount = 0;
  private readonly core: Core;
  private readonly forward: UpwardSearch;
  private readonly backward: UpwardSearch;
  private readonly pending: number[] = [];
  /** The best path so far goes up to `entry`, across the core to `exit`, and down. Below the core they are equal. */
  private entry = -1;
  private exit = -1;

  constructor(hierarchy: Hierarchy) {
    this.hierarchy = hierarchy;
    this.core = coreOf(hierarchy);
    this.forward = new UpwardSearch(hierarchy, FORWARD);
    this.backward = new UpwardSearch(hierarchy, BACKWARD);
  }

  /** The cheapest path, in the Graph's arcs. */
  run(sources: readonly Terminal[], targets: readonly Terminal[]): Path | undefined {
    const path = this.runPacked(sources, targets);
    if (path) path.arcs = this.unpack(path.arcs);
    return path;
  }

  /** The cheapest path, in the hierarchy's arcs: enough for totals, through `ArcTotals`. */
  runPacked(sources: readonly Terminal[], targets: readonly Terminal[]): Path | undefined {
    const { forward, backward, core } = this;
    forward.run(sources);
    backward.run(targets);
    const cost = this.meetInCore(this.meetBelowCore());
    if (cost === Infinity) return undefined;

    const arcs: number[] = [];
    if (this.entry !== this.exit) core.cross(this.entry - core.boundary, this.exit - core.boundary, arcs);
    const source = forward.descend(this.entry, arcs);
    arcs.reverse();
    const target = backward.descend(this.exit, arcs);
    return { cost, arcs, source, target };
  }

  /** Replaces each of the hierarchy's arcs by the Graph's arcs that it stands for. */
  unpack(packed: readonly number[]): number[] {
    const { hierarchy, pending } = this;
    const { children } = hierarchy;
    const arcs: number[] = [];
    for (const top of packed) {
      pending[0] = top;
      for (let depth = 1; depth > 0; ) {
        let arc = pending[--depth];
        let first = hierarchy.firstChild(arc);
        for (; first >= 0; first = hierarchy.firstChild(arc)) {
          pending[depth++] = children[2 * arc + 1];
          arc = first;
        }
        arcs.push(~first);
      }
    }
    return arcs;
  }

  private meetBelowCore(): number {
    const { forward, backward } = this;
    let cost = Infinity;
    this.settledCount = forward.reachedCount + backward.reachedCount;
    for (let i = 0; i < forward.reachedCount; i++) {
      const rank = forward.reached[i];
      const through = forward.cost[rank] + backward.costOf(rank);
      if (through >= cost) continue;
      cost = through;
      this.entry = this.exit = rank;
    }
    return cost;
  }

  private meetInCore(costBelow: number): number {
    const entries = this.forward.accessNodes;
    const exits = this.backward.accessNodes;
    this.settledCount += entries.count + exits.count;
    if (entries.count === 0 || exits.count === 0) return costBelow;
    const { cost, entry, exit } = entries.cheapestTo(exits);
    if (cost >= costBelow) return costBelow;
    this.entry = entries.origin[entry];
    this.exit = exits.origin[exit];
    return cost;
  }
}
