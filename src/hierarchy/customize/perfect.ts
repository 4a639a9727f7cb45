// Perfect customization: the true cost between the ends of every arc, found from the top down.
import { groupBy, grown } from '../../arrays.ts';
import { BACKWARD, FORWARD, type Hierarchy, NONE, type Side, type UpwardArcs } from '../hierarchy.ts';
import { postorder } from '../order/elimination-tree.ts';

/** Sums past 2^53 are rounded, and no arc may be lost to that. Costs below 2^44 are compared exactly. */
const SLACK = 1 + 2 ** -44;

/** 1 for each open arc that no path through higher ranks beats. */
export function shortestArcs(hierarchy: Hierarchy): Uint8Array {
  const search = new PerfectSearch(hierarchy);
  const ranks = postorder(hierarchy.parent);
  for (let at = ranks.length - 1; at >= 0; at--) {
    search.visit(ranks[at], FORWARD);
    search.visit(ranks[at], BACKWARD);
  }
  return search.isShortest;
}

/**
 * A rank's bag holds the ancestors that its subtree has arcs to. A path from the rank to one of them first goes up by
 * one of the rank's own arcs, to another of the bag, and the costs within a bag are known from the ranks above.
 */
class PerfectSearch {
  readonly isShortest: Uint8Array;
  private readonly hierarchy: Hierarchy;
  private readonly depth: Int32Array;
  private readonly height: number;
  private readonly bags: Bags;
  /** Between the ancestors of the rank in hand, by depth. Going depth first, only finished subtrees are overwritten. */
  private readonly table: Float64Array;
  private readonly costAt: Float64Array;

  constructor(hierarchy: Hierarchy) {
    const { parent } = hierarchy;
    this.hierarchy = hierarchy;
    this.isShortest = new Uint8Array(hierarchy.upper.length);
    this.depth = new Int32Array(parent.length);
    this.height = 0;
    for (let rank = parent.length - 1; rank >= 0; rank--) {
      if (parent[rank] !== NONE) this.depth[rank] = this.depth[parent[rank]] + 1;
      this.height = Math.max(this.height, this.depth[rank] + 1);
    }
    this.bags = bagsOf(hierarchy, this.depth, this.height);
    this.table = new Float64Array(this.height ** 2);
    this.costAt = new Float64Array(this.height);
  }

  visit(rank: number, side: Side): void {
    const { depth, table, costAt, isShortest } = this;
    const { firstArc, upper, weight } = this.hierarchy;
    const { members } = this.bags;
    const start = this.bags.first[rank];
    const end = this.bags.first[rank + 1];
    const fromStride = side === FORWARD ? this.height : 1;
    const toStride = side === FORWARD ? 1 : this.height;
    const list = 2 * rank + side;
    for (let at = start; at < end; at++) costAt[members[at]] = Infinity;
    for (let arc = firstArc[list]; arc < firstArc[list + 1]; arc++) {
      const via = depth[upper[arc]];
      const cost = weight[arc];
      if (cost >= costAt[via]) continue;
      for (let at = start, row = via * fromStride; at < end; at++) {
        const through = cost + table[row + members[at] * toStride];
        if (through < costAt[members[at]]) costAt[members[at]] = through;
      }
    }
    for (let at = start; at < end; at++) table[depth[rank] * fromStride + members[at] * toStride] = costAt[members[at]];
    for (let arc = firstArc[list]; arc < firstArc[list + 1]; arc++) {
      isShortest[arc] = +(weight[arc] < Infinity && weight[arc] <= SLACK * costAt[depth[upper[arc]]]);
    }
  }
}

/** The depths of each rank's bag. */
interface Bags {
  first: Uint32Array;
  members: Int32Array;
}

function bagsOf({ parent, firstArc, upper }: UpwardArcs, depth: Int32Array, height: number): Bags {
  const children = groupBy(
    parent.map((rank) => rank + 1),
    parent.length + 1,
  );
  const first = new Uint32Array(parent.length + 1);
  let members = new Int32Array(upper.length + height);
  const listedIn = new Int32Array(height).fill(NONE);
  for (let rank = 0, count = 0; rank < parent.length; first[++rank] = count) {
    if (count + height > members.length) members = grown(members, 0);
    listedIn[depth[rank]] = rank;
    for (let arc = firstArc[2 * rank]; arc < firstArc[2 * rank + 2]; arc++) {
      if (listedIn[depth[upper[arc]]] !== rank) members[count++] = depth[upper[arc]];
      listedIn[depth[upper[arc]]] = rank;
    }
    for (let i = children.first[rank + 1]; i < children.first[rank + 2]; i++) {
      for (let at = first[children.members[i]], end = first[children.members[i] + 1]; at < end; at++) {
        if (listedIn[members[at]] !== rank) members[count++] = members[at];
        listedIn[members[at]] = rank;
      }
    }
  }
  return { first, members };
}
