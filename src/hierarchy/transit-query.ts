import type { Path, Terminal } from '../graph/path.ts';
import { coreSizeOf, crossCore } from './core.ts';
import { BACKWARD, FORWARD, type Hierarchy, type Side } from './hierarchy.ts';
import type { HierarchyQuery } from './query.ts';
import { listOf, mayMeet, type Transit } from './transit.ts';

/** The gates of one side's terminals, each with its least cost. */
class Gates {
  count = 0;
  readonly found: Uint16Array;
  /** By gate; Infinity if it was not found. */
  readonly cost: Float64Array;
  /** By gate: the index of the terminal that gives that cost. */
  readonly terminal: Uint32Array;
  private readonly hierarchy: Hierarchy;
  private readonly transit: Transit;
  private readonly side: Side;

  constructor(hierarchy: Hierarchy, transit: Transit, side: Side, coreSize: number) {
    this.hierarchy = hierarchy;
    this.transit = transit;
    this.side = side;
    this.found = new Uint16Array(coreSize);
    this.cost = new Float64Array(coreSize).fill(Infinity);
    this.terminal = new Uint32Array(coreSize);
  }

  listAt({ vertex }: Terminal): number {
    return listOf(this.hierarchy, this.hierarchy.rank[vertex], this.side);
  }

  gather(terminals: readonly Terminal[]): void {
    const { transit, found, cost } = this;
    while (this.count > 0) cost[found[--this.count]] = Infinity;
    for (let index = 0; index < terminals.length; index++) {
      const list = this.listAt(terminals[index]);
      for (let i = transit.firstGate[list]; i < transit.firstGate[list + 1]; i++) {
        const gate = transit.gate[i];
        const through = terminals[index].cost + transit.cost[i];
        if (through >= cost[gate]) continue;
        if (cost[gate] === Infinity) found[this.count++] = gate;
        cost[gate] = through;
        this.terminal[gate] = index;
      }
    }
  }

  /** The arcs from a gate's terminal up to the gate. */
  climb(terminals: readonly Terminal[], gate: number): number[] {
    const { hierarchy, transit } = this;
    const top = hierarchy.rank.length - this.cost.length + gate;
    const arcs: number[] = [];
    for (let rank = hierarchy.rank[terminals[this.terminal[gate]].vertex]; rank !== top; ) {
      let i = transit.firstGate[listOf(hierarchy, rank, this.side)];
      while (transit.gate[i] !== gate) i++;
      arcs.push(transit.arc[i]);
      rank = hierarchy.upper[transit.arc[i]];
    }
    return arcs;
  }
}

/** Cheapest paths by their gates. Those between near places are left to the hierarchy's own query. */
export class TransitQuery {
  private readonly query: HierarchyQuery;
  private readonly transit: Transit;
  private readonly coreSize: number;
  private readonly entries: Gates;
  private readonly exits: Gates;

  constructor(query: HierarchyQuery, transit: Transit) {
    this.query = query;
    this.transit = transit;
    this.coreSize = coreSizeOf(query.hierarchy);
    this.entries = new Gates(query.hierarchy, transit, FORWARD, this.coreSize);
    this.exits = new Gates(query.hierarchy, transit, BACKWARD, this.coreSize);
  }

  /** The cheapest path, in the hierarchy's arcs. */
  runPacked(sources: readonly Terminal[], targets: readonly Terminal[]): Path | undefined {
    const { query, entries, exits, coreSize } = this;
    if (this.areNear(sources, targets)) return query.runPacked(sources, targets);
    const { hierarchy } = query;
    entries.gather(sources);
    exits.gather(targets);
    let cost = Infinity;
    let entry = 0;
    let exit = 0;
    for (let i = 0; i < entries.count; i++) {
      const from = entries.found[i];
      for (let j = 0; j < exits.count; j++) {
        const to = exits.found[j];
        const through = entries.cost[from] + hierarchy.coreCost[from * coreSize + to] + exits.cost[to];
        if (through >= cost) continue;
        cost = through;
        entry = from;
        exit = to;
      }
    }
    if (cost === Infinity) return undefined;

    const coreStart = hierarchy.rank.length - coreSize;
    const backwards = exits.climb(targets, exit);
    crossCore(hierarchy, coreStart + entry, coreStart + exit, backwards);
    const arcs = entries.climb(sources, entry);
    for (let i = backwards.length - 1; i >= 0; i--) arcs.push(backwards[i]);
    return { cost, arcs, source: entries.terminal[entry], target: exits.terminal[exit] };
  }

  private areNear(sources: readonly Terminal[], targets: readonly Terminal[]): boolean {
    for (const source of sources) {
      const list = this.entries.listAt(source);
      for (const target of targets) if (mayMeet(this.transit, list, this.exits.listAt(target))) return true;
    }
    return false;
  }
}
