import type { Path, Terminal } from '../../graph/path.ts';
import { coreOf } from '../core.ts';
import { BACKWARD, FORWARD, type Side } from '../hierarchy.ts';
import { AccessNodes } from './access-nodes.ts';
import type { HierarchyQuery } from './query.ts';
import { listOf, mayMeet, type Transit } from './transit.ts';

/** Cheapest paths by their access nodes. Those between near places are left to the hierarchy's own query. */
export class TransitQuery {
  private readonly query: HierarchyQuery;
  private readonly transit: Transit;
  private readonly coreBoundary: number;
  /** For each side. A node's origin is the index of its terminal. */
  private readonly accessNodes: AccessNodes[];

  constructor(query: HierarchyQuery, transit: Transit) {
    this.query = query;
    this.transit = transit;
    this.coreBoundary = query.hierarchy.rank.length - query.hierarchy.coreSize;
    this.accessNodes = [FORWARD, BACKWARD].map((side) => new AccessNodes(query.hierarchy, side));
  }

  /** The cheapest path, in the hierarchy's arcs. */
  runPacked(sources: readonly Terminal[], targets: readonly Terminal[]): Path | undefined {
    const { query } = this;
    if (this.areNear(sources, targets)) return query.runPacked(sources, targets);
    const entries = this.gather(FORWARD, sources);
    const exits = this.gather(BACKWARD, targets);
    const { cost, entry, exit } = entries.cheapestTo(exits);
    if (cost === Infinity) return undefined;

    const source = entries.origin[entry];
    const target = exits.origin[exit];
    const backwards = this.arcsUp(BACKWARD, targets[target], exits.node[exit]);
    coreOf(query.hierarchy).cross(entries.node[entry], exits.node[exit], backwards);
    const arcs = this.arcsUp(FORWARD, sources[source], entries.node[entry]);
    for (let i = backwards.length - 1; i >= 0; i--) arcs.push(backwards[i]);
    return { cost, arcs, source, target };
  }

  private listAt(side: Side, { vertex }: Terminal): number {
    const { hierarchy } = this.query;
    return listOf(hierarchy, hierarchy.rank[vertex], side);
  }

  private areNear(sources: readonly Terminal[], targets: readonly Terminal[]): boolean {
    for (const source of sources) {
      const list = this.listAt(FORWARD, source);
      for (const target of targets) if (mayMeet(this.transit, list, this.listAt(BACKWARD, target))) return true;
    }
    return false;
  }

  private gather(side: Side, terminals: readonly Terminal[]): AccessNodes {
    const { firstNode, node, cost } = this.transit;
    const found = this.accessNodes[side];
    found.count = 0;
    for (let index = 0; index < terminals.length; index++) {
      const list = this.listAt(side, terminals[index]);
      for (let i = firstNode[list]; i < firstNode[list + 1]; i++)
        found.offer(node[i], terminals[index].cost + cost[i], index);
    }
    return found;
  }

  /** The arcs from a terminal up to one of its access nodes. */
  private arcsUp(side: Side, { vertex }: Terminal, accessNode: number): number[] {
    const { hierarchy } = this.query;
    const { firstNode, node, arc } = this.transit;
    const arcs: number[] = [];
    for (let rank = hierarchy.rank[vertex]; rank < this.coreBoundary; ) {
      let i = firstNode[listOf(hierarchy, rank, side)];
      while (node[i] !== accessNode) i++;
      arcs.push(arc[i]);
      rank = hierarchy.upper[arc[i]];
    }
    return arcs;
  }
}
