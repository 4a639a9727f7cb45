import { grown } from '../arrays.ts';
import type { Cells, IndexPath } from './cells.ts';
import { Landmarks } from './landmarks.ts';

/** For each of `Cells.sides`. */
const STEP_X = Int32Array.of(0, 1, 0, -1);
const STEP_Y = Int32Array.of(-1, 0, 1, 0);

/**
 * A* for four neighbours and equal costs, without a heap. Its estimate is the greatest of the Manhattan distance and
 * the bounds of four landmarks. Each of those changes by exactly 1 with every step, so cost + estimate either stays as
 * it is or grows by 2: one stack holds the layer in hand, and another the next. A stack crosses open ground in one line.
 */
export class LayerSearch {
  settledCount = 0;
  private readonly cells: Cells;
  private readonly landmarks: Landmarks;
  /** 1 for a walkable cell that is not yet settled. */
  private readonly waiting: Uint8Array;
  /** Each settled cell in order, as 4 × its index + the side by which the search stepped into it. */
  private readonly settled: Int32Array;
  /** Pairs of such an entry and the cell's estimate. The layer in hand and the next take turns at even and odd pairs. */
  private stacks = new Int32Array(1024);

  constructor(cells: Cells) {
    this.cells = cells;
    this.landmarks = new Landmarks(cells);
    this.waiting = cells.walkable.slice();
    this.settled = new Int32Array(cells.size);
    cells.watch((index) => {
      this.waiting[index] = cells.walkable[index];
    });
  }

  /** The goal must be within reach. */
  run(start: number, goal: number): IndexPath {
    const tables = this.landmarks.between(start, goal);
    // Shortest ways merge towards a landmark and fan out away from it, so the search runs towards the best one.
    const isBackwards = tables[0]?.[goal] > tables[0]?.[start];
    const [first, last] = isBackwards ? [goal, start] : [start, goal];
    this.settledCount = this.search(first, last, tables);
    if (tables.length === 0) this.landmarks.missedFor(this.settledCount);
    const indexes = this.retrace(last);
    if (!isBackwards) indexes.reverse();
    return { cost: (indexes.length - 1) * this.cells.leastCost, indexes };
  }

  /** Returns the number of cells settled. */
  private search(start: number, goal: number, tables: readonly Uint16Array[]): number {
    const { waiting, settled } = this;
    const { stride } = this.cells;
    const goalY = (goal / stride) | 0;
    const goalX = goal - goalY * stride;
    const hasLandmarks = tables.length > 0;
    const [a, b, c, d] = hasLandmarks ? tables : Array<Uint16Array>(4).fill(NO_TABLE);
    const [goalA, goalB, goalC, goalD] = hasLandmarks ? [a[goal], b[goal], c[goal], d[goal]] : [0, 0, 0, 0];
    let { stacks } = this;
    stacks[0] = start << 2;
    stacks[1] = Math.max(
      Math.abs(goalX - (start % stride)) + Math.abs(goalY - ((start / stride) | 0)),
      hasLandmarks ? Math.abs(a[start] - goalA) : 0,
    );
    let top = 4;
    let nextTop = 2;
    let count = 0;
    while (waiting[goal]) {
      if (top < 4) {
        const emptied = top;
        top = nextTop;
        nextTop = emptied;
      }
      top -= 4;
      const index = stacks[top] >> 2;
      if (!waiting[index]) continue;
      waiting[index] = 0;
      settled[count++] = stacks[top];
      const estimate = stacks[top + 1];
      if (top + nextTop + 20 > stacks.length) stacks = this.stacks = grown(stacks, 0);
      const y = (index / stride) | 0;
      const x = index - y * stride;
      let sides =
        waiting[index - stride] |
        (waiting[index + 1] << 1) |
        (waiting[index + stride] << 2) |
        (waiting[index - 1] << 3);
      while (sides !== 0) {
        const side = 31 - Math.clz32(sides);
        sides ^= 1 << side;
        const next = index + STEP_X[side] + Math.imul(STEP_Y[side], stride);
        let bound = abs(goalX - x - STEP_X[side]) + abs(goalY - y - STEP_Y[side]);
        if (hasLandmarks) {
          bound = max(
            max(bound, abs(a[next] - goalA)),
            max(abs(b[next] - goalB), max(abs(c[next] - goalC), abs(d[next] - goalD))),
          );
        }
        const isNearer = (bound - estimate) >> 31;
        const at = (top & isNearer) | (nextTop & ~isNearer);
        stacks[at] = (next << 2) | side;
        stacks[at + 1] = bound;
        top += 4 & isNearer;
        nextTop += 4 & ~isNearer;
      }
    }
    return count;
  }

  /** Reads the way off the settled cells, last first, and leaves them all waiting again. */
  private retrace(goal: number): number[] {
    const { settled, waiting } = this;
    const indexes: number[] = [];
    for (let at = this.settledCount - 1, wanted = goal; at >= 0; at--) {
      const index = settled[at] >> 2;
      waiting[index] = 1;
      if (index !== wanted) continue;
      indexes.push(index);
      wanted -= this.cells.sides[settled[at] & 3];
    }
    return indexes;
  }
}

const NO_TABLE = new Uint16Array(0);

// Math.abs and Math.max would branch, on signs that cannot be predicted.
function abs(value: number): number {
  return ((value ^ (value >> 31)) - (value >> 31)) | 0;
}

function max(one: number, other: number): number {
  return (one - ((one - other) & ((one - other) >> 31))) | 0;
}
