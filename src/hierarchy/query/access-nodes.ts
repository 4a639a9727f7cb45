import { type Core, coreOf } from '../core.ts';
import { FORWARD, type Hierarchy, type Side } from '../hierarchy.ts';

/** The vertices at which one side of a query enters the core, each with its least cost. */
export class AccessNodes {
  count = 0;
  /** Each one's place in the core. */
  readonly node: Int32Array;
  readonly cost: Float64Array;
  /** Whatever the caller needs to find the way there again. */
  readonly origin: Int32Array;
  private readonly indexOf: Int32Array;
  private readonly core: Core;
  private readonly side: Side;

  constructor(hierarchy: Hierarchy, side: Side) {
    const size = hierarchy.coreSize;
    this.node = new Int32Array(size);
    this.cost = new Float64Array(size);
    this.origin = new Int32Array(size);
    this.indexOf = new Int32Array(size);
    this.core = coreOf(hierarchy);
    this.side = side;
  }

  /** Adds a node, or lowers its cost. After `prune`, start again from a count of zero. */
  offer(node: number, cost: number, origin: number): void {
    let at = this.indexOf[node];
    if (at >= this.count || this.node[at] !== node) at = this.indexOf[node] = this.count++;
    else if (cost >= this.cost[at]) return;
    this.put(at, node, cost, origin);
  }

  /** Drops the nodes that are as well reached through another. The rest come cheapest first. */
  prune(): void {
    const { node, cost, origin, core } = this;
    const isForward = this.side === FORWARD;
    let { count } = this;
    let cheapest = 0;
    for (let i = 1; i < count; i++) if (cost[i] < cost[cheapest]) cheapest = i;
    for (let kept = 0; kept < count; kept++) {
      const keptNode = node[cheapest];
      const keptCost = cost[cheapest];
      const keptOrigin = origin[cheapest];
      this.put(cheapest, node[kept], cost[kept], origin[kept]);
      this.put(kept, keptNode, keptCost, keptOrigin);
      let end = kept + 1;
      cheapest = end;
      for (let i = end; i < count; i++) {
        const cell = isForward ? core.row(keptNode) + node[i] : core.row(node[i]) + keptNode;
        if (keptCost + core.cost[cell] <= cost[i]) continue;
        this.put(end, node[i], cost[i], origin[i]);
        if (cost[end] < cost[cheapest]) cheapest = end;
        end++;
      }
      count = end;
    }
    this.count = count;
  }

  /** The cheapest way across the core from one of these to one of `exits`, as an index into each. */
  cheapestTo(exits: AccessNodes): { cost: number; entry: number; exit: number } {
    const { node, cost, core } = this;
    const best = { cost: Infinity, entry: 0, exit: 0 };
    for (let entry = 0; entry < this.count; entry++) {
      const row = core.row(node[entry]);
      for (let exit = 0; exit < exits.count; exit++) {
        const through = cost[entry] + core.cost[row + exits.node[exit]] + exits.cost[exit];
        if (through >= best.cost) continue;
        best.cost = through;
        best.entry = entry;
        best.exit = exit;
      }
    }
    return best;
  }

  private put(at: number, node: number, cost: number, origin: number): void {
    this.node[at] = node;
    this.cost[at] = cost;
    this.origin[at] = origin;
  }
}
