import type { Cells, IndexPath } from './cells.ts';

/** A cell's state is one of these, or 1 + the side of `Cells.sides` by which the search stepped into it. */
const UNREACHED = 0;
const CLOSED = 5;

/**
 * A* for four neighbours and equal costs, without a heap. A step towards the goal keeps cost + Manhattan distance as
 * it is, and any other step adds 2. So the search floods one layer of equal sums by steps towards the goal, and then
 * seeds the next with all that borders on it. A cell is first reached by a shortest way, and so is handled once.
 *
 * Whether a neighbour is free cannot be predicted, so it is never branched on: the neighbour is always written to the
 * stack, and the top moves by 0 or 1.
 */
export class LayerSearch {
  settledCount = 0;
  private readonly cells: Cells;
  private readonly state: Uint8Array;
  private readonly stack: Int32Array;
  private readonly settled: Int32Array;

  constructor(cells: Cells) {
    this.cells = cells;
    this.state = cells.walkable.map((isWalkable) => (isWalkable ? UNREACHED : CLOSED));
    this.stack = new Int32Array(cells.size);
    this.settled = new Int32Array(cells.size);
    cells.watch((index) => {
      this.state[index] = cells.walkable[index] ? UNREACHED : CLOSED;
    });
  }

  /** The goal must be within reach. */
  run(start: number, goal: number): IndexPath {
    const { state, stack, settled } = this;
    this.settledCount = 0;
    state[start] = CLOSED;
    stack[0] = start;
    let top = this.flood(1, goal);
    for (let layerStart = 0; state[goal] === UNREACHED; ) {
      const seeds = this.seedNextLayer(layerStart);
      layerStart = this.settledCount;
      top = this.flood(seeds, goal);
    }
    const indexes = [goal];
    for (let index = goal; index !== start; indexes.push(index)) index -= this.cells.sides[state[index] - 1];
    release(state, settled, this.settledCount);
    release(state, stack, top);
    return { cost: (indexes.length - 1) * this.cells.leastCost, indexes: indexes.reverse() };
  }

  /** Depth first, so that open ground is crossed in one line. Returns the height of the stack when it stops. */
  private flood(seeds: number, goal: number): number {
    const { state, stack, settled } = this;
    const { stride } = this.cells;
    const goalY = (goal / stride) | 0;
    const goalX = goal - goalY * stride;
    let count = this.settledCount;
    let top = seeds;
    while (top > 0 && state[goal] === UNREACHED) {
      const index = stack[--top];
      settled[count++] = index;
      const y = (index / stride) | 0;
      // In line with the goal the step is 0, which leads to the cell itself and so to nothing.
      const dx = sign(goalX - (index - y * stride));
      const dy = sign(goalY - y);
      top = reach(state, stack, top, index + dy * stride, 2 + dy);
      top = reach(state, stack, top, index + dx, 3 - dx);
    }
    this.settledCount = count;
    return top;
  }

  private seedNextLayer(layerStart: number): number {
    const { state, stack, settled, settledCount } = this;
    const { stride } = this.cells;
    let top = 0;
    for (let at = layerStart; at < settledCount; at++) {
      const index = settled[at];
      top = reach(state, stack, top, index - stride, 1);
      top = reach(state, stack, top, index + 1, 2);
      top = reach(state, stack, top, index + stride, 3);
      top = reach(state, stack, top, index - 1, 4);
    }
    return top;
  }
}

/** Stacks the cell if it is unreached, and returns the new height. */
function reach(state: Uint8Array, stack: Int32Array, top: number, index: number, entry: number): number {
  const before = state[index];
  const allOnesIfNew = (before - 1) >> 31;
  state[index] = before | (entry & allOnesIfNew);
  stack[top] = index;
  return (top - allOnesIfNew) | 0;
}

function sign(value: number): number {
  return (value >> 31) - ((0 - value) >> 31);
}

function release(state: Uint8Array, indexes: Int32Array, count: number): void {
  for (let at = 0; at < count; at++) state[indexes[at]] = UNREACHED;
}
