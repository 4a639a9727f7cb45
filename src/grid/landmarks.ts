import type { Cells } from './cells.ts';
import { enqueueAround } from './regions.ts';

/** Where the landmarks stand, as shares of the width and the height: all round the edge. */
const PLACES = [0, 0.5].flatMap((share) => [
  [share, 0],
  [1, share],
  [1 - share, 1],
  [0, 1 - share],
]);
/** The landmarks take 16 bytes a cell, so a larger grid goes without. */
const MAX_SIZE = 2 ** 24;
const FARTHEST = 0xffff;
/** Searches without landmarks may settle these multiples of the grid's size before the landmarks are placed. */
const FIRST_PATIENCE = 1 / 8;
/** About what placing them costs, so that a grid that keeps changing spends at most half its time on it. */
const LATER_PATIENCE = 2;

/**
 * The steps from a few cells at the edge to all others. Two cells are at least as far apart as their distances from a
 * landmark differ, which among obstacles is a far better bound than the Manhattan distance. Blocking a cell leaves the
 * bound true; opening one that the landmarks have not seen does not.
 */
export class Landmarks {
  private readonly cells: Cells;
  /** For each landmark, 1 + the steps to each cell, or 0. The values of neighbours differ by exactly 1. */
  private tables: Uint16Array[] = [];
  private readonly unseen = new Set<number>();
  private patience = FIRST_PATIENCE;

  constructor(cells: Cells) {
    this.cells = cells;
    cells.watch((index) => {
      if (cells.walkable[index] && this.tables[0]?.[index] === 0) this.unseen.add(index);
      else this.unseen.delete(index);
    });
  }

  /** The tables that hold between two connected cells, the one with the best bound first. There may be none. */
  between(start: number, goal: number): Uint16Array[] {
    if (!this.covers(start) && this.patience < 0 && this.cells.size <= MAX_SIZE) this.place(start);
    if (!this.covers(start)) return [];
    const bound = (table: Uint16Array): number => Math.abs(table[start] - table[goal]);
    return this.tables.toSorted((one, other) => bound(other) - bound(one));
  }

  /** Notes the work of a search that had no landmarks. */
  missedFor(settledCount: number): void {
    this.patience -= settledCount / this.cells.size;
  }

  private covers(index: number): boolean {
    return this.unseen.size === 0 && this.tables[0]?.[index] > 0;
  }

  /** Puts the landmarks in the region that holds `start`. */
  private place(start: number): void {
    const { cells } = this;
    const queue = new Int32Array(cells.size);
    const { reached } = this.flood(start, queue);
    const every = Math.ceil(reached / 4096);
    const candidates = Array.from({ length: reached / every }, (_, at) => cells.cell(queue[at * every]));
    this.tables = PLACES.map(([across, down]) => {
      const away = ([x, y]: number[]): number => Math.abs(x - across * cells.width) + Math.abs(y - down * cells.height);
      const nearest = candidates.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
      return this.flood(cells.index(...nearest), queue).table;
    });
    this.unseen.clear();
    this.patience = LATER_PATIENCE;
  }

  private flood(source: number, queue: Int32Array): { table: Uint16Array; reached: number } {
    const { size, stride, walkable } = this.cells;
    const table = new Uint16Array(size);
    const waiting = walkable.slice();
    waiting[source] = 0;
    queue[0] = source;
    let end = 1;
    // Past the end of the range the values alternate, which weakens the bound but keeps it true.
    for (let at = 0, value = 1; at < end; value += value < FARTHEST ? 1 : -1) {
      for (const layerEnd = end; at < layerEnd; at++) {
        table[queue[at]] = value;
        end = enqueueAround(queue[at], stride, waiting, queue, end);
      }
    }
    return { table, reached: end };
  }
}
