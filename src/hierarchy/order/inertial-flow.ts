// Inertial flow (Schild and Sommer 2015): line the nodes up along a direction, and find the least cut between the
// first few and the last few. Rivers and railways turn up by themselves.
import type { Cell } from './cell.ts';
import { MaxFlow } from './max-flow.ts';

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];
/** The share of the nodes at each end. The flow for one share is the start of that for the next. */
const SHARES = [0.15, 0.25, 0.35];
/** A key packs a node's number under its place on the line. Together they fit a double. */
const NODES = 2 ** 29;
const PLACES = 2 ** 23;

/** The side, 0 or 1, of each node of a connected cell of two or more: the least capacity for the pairs it parts. */
export function inertialCut(cell: Cell, positions: Float64Array): Uint8Array {
  const { length } = cell.junction;
  const side = new Uint8Array(length);
  if (length === 2) return side.fill(1, 1);
  const flow = new MaxFlow(cell);
  const keys = new Float64Array(length);
  let best = Infinity;
  for (const [dx, dy] of DIRECTIONS) {
    lineUp(cell, positions, dx, dy, keys);
    flow.reset();
    let ends = 0;
    for (const share of SHARES) {
      if (ends >= share * length || 2 * ends + 2 > length) continue;
      for (; ends < share * length && 2 * ends + 2 <= length; ends++) {
        flow.addTerminals(nodeOf(keys[ends]), nodeOf(keys[length - 1 - ends]));
      }
      // Past this limit, not even equal halves would make it the best.
      if (!flow.maximize((best * length * length) / 4)) break;
      const score = flow.value / (flow.sinkSideCount * (length - flow.sinkSideCount));
      if (score >= best) continue;
      best = score;
      flow.writeSides(side);
    }
  }
  return side;
}

const nodeOf = (key: number): number => (key - Math.floor(key / NODES) * NODES) | 0;

/** Nodes at one place keep their breadth-first order, which still gives fair cuts where there are no coordinates. */
function lineUp({ junction }: Cell, positions: Float64Array, dx: number, dy: number, keys: Float64Array): void {
  let least = Infinity;
  let most = -Infinity;
  for (let node = 0; node < keys.length; node++) {
    keys[node] = dx * positions[2 * junction[node]] + dy * positions[2 * junction[node] + 1];
    least = Math.min(least, keys[node]);
    most = Math.max(most, keys[node]);
  }
  for (let node = 0; node < keys.length; node++) {
    keys[node] = ((((keys[node] - least) / (most - least)) * PLACES) | 0) * NODES + node;
  }
  keys.sort();
}
