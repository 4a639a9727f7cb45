import { NO_PARENT } from '../graph/labels.ts';
import type { Cell, Cells } from './cells.ts';

/** A way by straight steps, found without regard to terrain costs. */
export interface Walk {
  steps: number;
  /** Every cell on the way, both ends included. */
  cells: Cell[];
}

export function toWalk(cells: Cells, indexes: readonly number[]): Walk {
  return { steps: indexes.length - 1, cells: indexes.map((index) => cells.cell(index)) };
}

/** Breadth-first search. A way may start and end on blocked cells, as those of buildings, but never crosses one. */
export class BreadthFirst {
  private readonly cells: Cells;
  /** 0, a corner of the frame, stands for "not reached". */
  private readonly parents: Int32Array;
  private readonly queue: Int32Array;

  constructor(cells: Cells) {
    this.cells = cells;
    this.parents = new Int32Array(cells.size);
    this.queue = new Int32Array(cells.size);
  }

  /** Shows `isEnd` each cell within reach, nearest first, and returns the way to the first that it accepts. */
  run(sources: Iterable<number>, isEnd: (index: number, steps: number) => boolean): Walk | undefined {
    const { parents, queue } = this;
    const { walkable, sides } = this.cells;
    let end = 0;
    for (const source of sources) {
      parents[source] = NO_PARENT;
      queue[end++] = source;
    }
    let walk: Walk | undefined;
    for (let at = 0, steps = 0, layerEnd = end; at < end && !walk; at++) {
      if (at === layerEnd) {
        steps++;
        layerEnd = end;
      }
      const index = queue[at];
      if (isEnd(index, steps)) walk = this.walkTo(index);
      if (steps > 0 && !walkable[index]) continue;
      for (let side = 0; side < 4; side++) {
        const next = index + sides[side];
        if (parents[next] !== 0) continue;
        parents[next] = index;
        queue[end++] = next;
      }
    }
    for (let at = 0; at < end; at++) parents[queue[at]] = 0;
    return walk;
  }

  private walkTo(end: number): Walk {
    const indexes: number[] = [];
    for (let index = end; index !== NO_PARENT; index = this.parents[index]) indexes.push(index);
    return toWalk(this.cells, indexes.reverse());
  }
}
