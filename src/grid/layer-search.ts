import type { Cells, IndexPath } from './cells.ts';
import { Landmarks } from './landmarks.ts';

const NO_TABLE = new Uint16Array(0);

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
  private readonly stacks: Int32Array;

  constructor(cells: Cells) {
    this.cells = cells;
    this.landmarks = new Landmarks(cells);
    this.waiting = cells.walkable.slice();
    this.settled = new Int32Array(cells.size);
    // Each pair of neighbours is stacked at most once. Memory that is never written is never taken.
    this.stacks = new Int32Array(8 * cells.size);
    cells.watch((index) => {
      this.waiting[index] = cells.walkable[index];
    });
  }

  /** The goal must be within reach. */
  run(start: number, goal: number): IndexPath {
    const tables = this.landmarks.between(start, goal);
    // Shortest ways merge towards a landmark and fan out away from it, so the search runs towards the best one.
    const isBackwards = tables.length > 0 && tables[0][goal] > tables[0][start];
    this.settledCount = isBackwards ? this.search(goal, start, tables) : this.search(start, goal, tables);
    if (tables.length === 0) this.landmarks.missedFor(this.settledCount);
    const indexes = this.retrace();
    if (!isBackwards) indexes.reverse();
    return { cost: (indexes.length - 1) * this.cells.leastCost, indexes };
  }

  /** Returns the number of cells settled. The `| 0` here and below keep the engine to whole numbers. */
  private search(start: number, goal: number, tables: readonly Uint16Array[]): number {
    const { waiting, settled } = this;
    const stride = this.cells.stride | 0;
    const goalY = (goal / stride) | 0;
    const goalX = (goal - goalY * stride) | 0;
    const hasLandmarks = tables.length > 0;
    const [a = NO_TABLE, b = a, c = a, d = a] = tables;
    const goalA = a[goal] | 0;
    const goalB = b[goal] | 0;
    const goalC = c[goal] | 0;
    const goalD = d[goal] | 0;
    const manhattan = abs(goalX - (start % stride)) + abs(goalY - ((start / stride) | 0));
    const { stacks } = this;
    stacks[0] = start << 2;
    stacks[1] = max(manhattan, abs((a[start] | 0) - goalA));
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
      const y = (index / stride) | 0;
      const x = (index - Math.imul(y, stride)) | 0;
      let sides =
        waiting[index - stride] |
        (waiting[index + 1] << 1) |
        (waiting[index + stride] << 2) |
        (waiting[index - 1] << 3);
      while (sides !== 0) {
        const side = 31 - Math.clz32(sides);
        sides ^= 1 << side;
        // Up, right, down and left are 0 to 3.
        const dx = (2 - side) & (0 - (side & 1));
        const dy = (side - 1) & ((side & 1) - 1);
        const next = (index + dx + Math.imul(dy, stride)) | 0;
        let bound = (abs((goalX - x - dx) | 0) + abs((goalY - y - dy) | 0)) | 0;
        if (hasLandmarks) {
          bound = max(bound, max(abs(a[next] - goalA), abs(b[next] - goalB)));
          bound = max(bound, max(abs(c[next] - goalC), abs(d[next] - goalD)));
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

  /** Reads the way back off the settled cells, each of which follows the one that led to it, and unsettles them. */
  private retrace(): number[] {
    const { settled, waiting } = this;
    const indexes: number[] = [];
    for (let at = this.settledCount - 1, wanted = settled[at] >> 2; at >= 0; at--) {
      const index = settled[at] >> 2;
      waiting[index] = 1;
      if (index !== wanted) continue;
      indexes.push(index);
      wanted -= this.cells.sides[settled[at] & 3];
    }
    return indexes;
  }
}

// Math.abs and Math.max would branch, on signs that cannot be predicted.
function abs(value: number): number {
  return ((value ^ (value >> 31)) - (value >> 31)) | 0;
}

function max(one: number, other: number): number {
  return (one - ((one - other) & ((one - other) >> 31))) | 0;
}
