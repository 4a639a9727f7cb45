import { groupBy } from '../arrays.ts';
import { bearing, turnAngle } from '../geo/sphere.ts';

const NONE = -1;
const MAX_TURN_DEGREES = 100;
/** At a vertex with more arcs than this, no stroke goes on. */
const MAX_COMPARED = 16;

/**
 * Orders arcs as strokes: chains that go as straight on as they can, as the ways of other formats do. A route then
 * finds its edges side by side in memory.
 */
export function inStrokes(tails: Uint32Array, heads: Uint32Array, xy: Float64Array): Uint32Array {
  const bearings = Float32Array.from(tails, (tail, arc) =>
    bearing(xy[2 * tail], xy[2 * tail + 1], xy[2 * heads[arc]], xy[2 * heads[arc] + 1]),
  );
  const { first, members } = groupBy(tails, xy.length / 2);
  const before = new Int32Array(tails.length).fill(NONE);
  const after = new Int32Array(tails.length).fill(NONE);
  const turn = (from: number, to: number): number => Math.abs(turnAngle(bearings[from], bearings[to]));
  for (let arc = 0; arc < tails.length; arc++) {
    const [start, end] = [first[heads[arc]], first[heads[arc] + 1]];
    let best = NONE;
    for (let at = start; at < end && end - start <= MAX_COMPARED; at++) {
      if (turn(arc, members[at]) < (best === NONE ? MAX_TURN_DEGREES : turn(arc, best))) best = members[at];
    }
    if (best === NONE || (before[best] !== NONE && turn(before[best], best) <= turn(arc, best))) continue;
    if (before[best] !== NONE) after[before[best]] = NONE;
    before[best] = arc;
    after[arc] = best;
  }

  const order = new Uint32Array(tails.length);
  const isPlaced = new Uint8Array(tails.length);
  for (let arc = 0, count = 0; arc < tails.length; arc++) {
    if (isPlaced[arc]) continue;
    let start = arc;
    while (before[start] !== NONE && before[start] !== arc) start = before[start];
    for (let at = start; at !== NONE && !isPlaced[at]; at = after[at]) {
      isPlaced[at] = 1;
      order[count++] = at;
    }
  }
  return order;
}
