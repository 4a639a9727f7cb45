// Transit-node routing. Every long route from a vertex enters the hierarchy's core at one of a few access nodes. With
// those listed for each vertex, a long query searches nothing: it only looks up pairs of them in the core's table.

import { grown } from '../../arrays.ts';
import { BACKWARD, FORWARD, type Hierarchy, type Side } from '../hierarchy.ts';
import { AccessNodes } from './access-nodes.ts';

/** There is one list of access nodes for each rank and side, numbered by `listOf`. */
export type Transit = {
  firstNode: Uint32Array;
  /** The access node's place in the core. */
  node: Uint16Array;
  cost: Float64Array;
  /** The first arc of the way up to the access node. Its upper end lists the same access node. */
  arc: Uint32Array;
  /** For each list, the west, south, east and north of all that an upward search can reach below the core. */
  box: Float32Array;
};

/** Bounds the memory where separators are wide. A rank that needs more gets none, and a box that meets all others. */
const MOST_ACCESS_NODES = 32;
const EVERYWHERE = [-Infinity, -Infinity, Infinity, Infinity];
const NOWHERE = [Infinity, Infinity, -Infinity, -Infinity];

/** From the top down, the order in which they are made. */
export function listOf(hierarchy: Hierarchy, rank: number, side: Side): number {
  return 2 * (hierarchy.rank.length - 1 - rank) + side;
}

/** `coordinates` holds x and y for each vertex of the Graph. */
export function buildTransit(hierarchy: Hierarchy, coordinates: Float64Array): Transit {
  const { firstArc, upper, weight } = hierarchy;
  const vertexCount = hierarchy.rank.length;
  const coreSize = hierarchy.coreSize;
  const coreBoundary = vertexCount - coreSize;
  const firstNode = new Uint32Array(2 * vertexCount + 1);
  const box = ownBoxes(hierarchy, coordinates, coreBoundary);
  const room = 16 * vertexCount + coreSize;
  let [node, cost, arc] = [new Uint16Array(room), new Float64Array(room), new Uint32Array(room)];
  const sides = [new AccessNodes(hierarchy, FORWARD), new AccessNodes(hierarchy, BACKWARD)];
  let end = 0;

  for (let list = 0; list < 2 * vertexCount; list++) {
    const rank = vertexCount - 1 - (list >> 1);
    const side = (list & 1) as Side;
    const found = sides[side];
    found.count = 0;
    if (rank >= coreBoundary) found.offer(rank - coreBoundary, 0, 0);
    else {
      for (let up = firstArc[2 * rank + side]; up < firstArc[2 * rank + side + 1]; up++) {
        const above = listOf(hierarchy, upper[up], side);
        widen(box, list, above);
        for (let i = firstNode[above]; i < firstNode[above + 1]; i++) found.offer(node[i], cost[i] + weight[up], up);
      }
    }
    found.prune();
    if (found.count > MOST_ACCESS_NODES) box.set(EVERYWHERE, 4 * list);
    if (end + found.count > node.length) [node, cost, arc] = [grown(node, 0), grown(cost, 0), grown(arc, 0)];
    for (let i = 0; i < found.count && box[4 * list] !== -Infinity; i++, end++) {
      node[end] = found.node[i];
      cost[end] = found.cost[i];
      arc[end] = found.origin[i];
    }
    firstNode[list + 1] = end;
  }
  return { firstNode, node: node.subarray(0, end), cost: cost.subarray(0, end), arc: arc.subarray(0, end), box };
}

function ownBoxes(hierarchy: Hierarchy, coordinates: Float64Array, coreBoundary: number): Float32Array {
  const box = new Float32Array(8 * hierarchy.rank.length);
  hierarchy.rank.forEach((rank, vertex) => {
    for (const side of [FORWARD, BACKWARD]) {
      const at = 4 * listOf(hierarchy, rank, side);
      for (let i = 0; i < 4; i++) box[at + i] = rank < coreBoundary ? coordinates[2 * vertex + (i & 1)] : NOWHERE[i];
    }
  });
  return box;
}

function widen(box: Float32Array, list: number, other: number): void {
  for (let i = 0; i < 2; i++) {
    box[4 * list + i] = Math.min(box[4 * list + i], box[4 * other + i]);
    box[4 * list + 2 + i] = Math.max(box[4 * list + 2 + i], box[4 * other + 2 + i]);
  }
}

/** Whether the upward searches of two lists may meet below the core, where the access nodes know nothing. */
export function mayMeet({ box }: Transit, list: number, other: number): boolean {
  const a = 4 * list;
  const b = 4 * other;
  return box[a] <= box[b + 2] && box[b] <= box[a + 2] && box[a + 1] <= box[b + 3] && box[b + 1] <= box[a + 3];
}
