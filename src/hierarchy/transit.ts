// Transit-node routing. Every long route from a vertex enters the hierarchy's core at one of a few gates. With those
// listed for each vertex, a long query climbs nothing: it only looks up pairs of gates in the core's table.

import { grown } from '../arrays.ts';
import { coreSizeOf } from './core.ts';
import { BACKWARD, FORWARD, type Hierarchy, type Side } from './hierarchy.ts';

/** There is one list of gates for each rank and side, numbered by `listOf`. */
export type Transit = {
  firstGate: Uint32Array;
  /** The gate's place in the core. */
  gate: Uint16Array;
  cost: Float64Array;
  /** The first arc of the climb to the gate. Its upper end lists the same gate. */
  arc: Uint32Array;
  /** For each list, the west, south, east and north of all that a climb can reach below the core. */
  box: Float32Array;
};

/** Bounds the memory on graphs with no main roads. A rank that needs more gets none, and a box that meets all others. */
const MOST_GATES = 32;
const EVERYWHERE = [-Infinity, -Infinity, Infinity, Infinity];
const NOWHERE = [Infinity, Infinity, -Infinity, -Infinity];

/** From the top down, the order in which they are made. */
export function listOf(hierarchy: Hierarchy, rank: number, side: Side): number {
  return 2 * (hierarchy.rank.length - 1 - rank) + side;
}

/** `coordinates` holds x and y for each vertex of the Graph. */
export function buildTransit(hierarchy: Hierarchy, coordinates: Float64Array): Transit {
  const { firstArc, upper, weight, coreCost } = hierarchy;
  const vertexCount = hierarchy.rank.length;
  const coreSize = coreSizeOf(hierarchy);
  const coreStart = vertexCount - coreSize;
  const firstGate = new Uint32Array(2 * vertexCount + 1);
  const box = ownBoxes(hierarchy, coordinates, coreStart);
  const room = 16 * vertexCount + coreSize;
  let [gate, cost, arc] = [new Uint16Array(room), new Float64Array(room), new Uint32Array(room)];
  let end = 0;

  /** Adds to the list that runs from `start` to `end`, and keeps no gate that is as well reached through another. */
  function offer(start: number, side: Side, newGate: number, newCost: number, newArc: number): void {
    const fromStride = side === FORWARD ? coreSize : 1;
    const toStride = side === FORWARD ? 1 : coreSize;
    for (let i = start; i < end; i++) {
      if (cost[i] <= newCost && cost[i] + coreCost[gate[i] * fromStride + newGate * toStride] <= newCost) return;
    }
    for (let i = end - 1; i >= start; i--) {
      if (newCost > cost[i] || newCost + coreCost[newGate * fromStride + gate[i] * toStride] > cost[i]) continue;
      gate[i] = gate[--end];
      cost[i] = cost[end];
      arc[i] = arc[end];
    }
    gate[end] = newGate;
    cost[end] = newCost;
    arc[end++] = newArc;
  }

  for (let list = 0; list < 2 * vertexCount; list++) {
    const rank = vertexCount - 1 - (list >> 1);
    const side = (list & 1) as Side;
    const start = end;
    if (end + coreSize > gate.length) [gate, cost, arc] = [grown(gate, 0), grown(cost, 0), grown(arc, 0)];
    if (rank >= coreStart) offer(start, side, rank - coreStart, 0, 0);
    else {
      for (let up = firstArc[2 * rank + side]; up < firstArc[2 * rank + side + 1]; up++) {
        const above = listOf(hierarchy, upper[up], side);
        widen(box, list, above);
        for (let i = firstGate[above]; i < firstGate[above + 1]; i++)
          offer(start, side, gate[i], cost[i] + weight[up], up);
      }
    }
    if (end - start > MOST_GATES) box.set(EVERYWHERE, 4 * list);
    if (box[4 * list] === -Infinity) end = start;
    firstGate[list + 1] = end;
  }
  return { firstGate, gate: gate.subarray(0, end), cost: cost.subarray(0, end), arc: arc.subarray(0, end), box };
}

function ownBoxes(hierarchy: Hierarchy, coordinates: Float64Array, coreStart: number): Float32Array {
  const box = new Float32Array(8 * hierarchy.rank.length);
  hierarchy.rank.forEach((rank, vertex) => {
    for (const side of [FORWARD, BACKWARD]) {
      const at = 4 * listOf(hierarchy, rank, side);
      for (let i = 0; i < 4; i++) box[at + i] = rank < coreStart ? coordinates[2 * vertex + (i & 1)] : NOWHERE[i];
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

/** Whether the climbs of two lists may meet below the core, where the gates know nothing. */
export function mayMeet({ box }: Transit, list: number, other: number): boolean {
  const a = 4 * list;
  const b = 4 * other;
  return box[a] <= box[b + 2] && box[b] <= box[a + 2] && box[a + 1] <= box[b + 3] && box[b + 1] <= box[a + 3];
}
