import type { Path, Terminal } from '../graph/path.ts';
import { Climb, SKIPPED } from './climb.ts';
import { coreSizeOf, crossCore } from './core.ts';
import { BACKWARD, FORWARD, type Hierarchy } from './hierarchy.ts';

/** Cheapest paths on a contraction hierarchy. Reuse one for many queries. */
export class HierarchyQuery {
  readonly hierarchy: Hierarchy;
  /** How many vertices the last query climbed from or looked up in the core's table. */
  settledCount = 0;
  private readonly forward: Climb;
  private readonly backward: Climb;
  private readonly coreSize: number;
  private readonly coreStart: number;
  private readonly pending: number[] = [];
  /** The best path so far climbs to `entry`, crosses the core to `exit` and descends. Below the core they are equal. */
  private entry = -1;
  private exit = -1;

  constructor(hierarchy: Hierarchy) {
    this.hierarchy = hierarchy;
    this.coreSize = coreSizeOf(hierarchy);
    this.coreStart = hierarchy.rank.length - this.coreSize;
    this.forward = new Climb(hierarchy, FORWARD, this.coreStart);
    this.backward = new Climb(hierarchy, BACKWARD, this.coreStart);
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
    const { piece, halves } = this.hierarchy;
    const { pending } = this;
    const arcs: number[] = [];
    for (const arc of packed) {
      pending[0] = piece[arc];
      for (let depth = 1; depth > 0; ) {
        let part = pending[--depth];
        for (; part >= 0; part = halves[2 * part]) pending[depth++] = halves[2 * part + 1];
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
      const climb = forward.queue.leastKey() <= backward.queue.leastKey() ? forward : backward;
      if (climb.queue.leastKey() >= cost) return cost;
      const rank = climb.step();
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
    const { forward, backward, coreSize, coreStart } = this;
    const { coreCost } = this.hierarchy;
    this.settledCount += forward.reachedCount + backward.reachedCount;
    if (forward.reachedCount === 0 || backward.reachedCount === 0) return costBelow;
    forward.keepGates();
    backward.keepGates();
    const { reachedCeiling: exits, reachedCost: exitCosts, reachedCount: exitCount } = backward;
    let cost = costBelow;
    for (let at = 0; at < forward.reachedCount; at++) {
      const entry = forward.reachedCeiling[at];
      const entryCost = forward.reachedCost[at];
      const row = (entry - coreStart) * coreSize - coreStart;
      for (let i = 0; i < exitCount; i++) {
        const through = entryCost + coreCost[row + exits[i]] + exitCosts[i];
        if (through >= cost) continue;
        cost = through;
        this.entry = entry;
        this.exit = exits[i];
      }
    }
    return cost;
  }
}
