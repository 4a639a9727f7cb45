import { checkInteger, invalidInput, quote, RoutingError } from '../errors.ts';

/** `[x, y]`: the column and the row, both from 0, with row 0 on top. */
export type Cell = [x: number, y: number];

/** What a cell is beyond its cost. A blocked cell that is not outside is a wall, or part of a building. */
export const PLAIN = 0;
export const GATE = 1;
export const OUTSIDE = 2;

const MAX_CELLS = 8192 * 8192;
/** Low enough that no sum over a path overflows. */
const MAX_COST = 1e30;

export function checkSize(width: number, height: number): void {
  if (checkInteger('width', width, 1) * checkInteger('height', height, 1) <= MAX_CELLS) return;
  const limit = `the limit is ${MAX_CELLS} (8192 × 8192)`;
  throw new RoutingError('TooBig', `The grid has ${width} × ${height} cells; ${limit}. Crop it or scale it down.`);
}

export function isCost(value: unknown): value is number {
  return typeof value === 'number' && value > 0 && (value <= MAX_COST || value === Infinity);
}

export function checkCost(name: string, value: unknown): number {
  if (isCost(value)) return value;
  throw invalidInput(
    `${name} is ${quote(value)}; expected a number above 0 and up to ${MAX_COST}, or Infinity to block.`,
  );
}

export function describeCell([x, y]: readonly number[]): string {
  return `row ${y}, column ${x}`;
}

/**
 * The cells of a grid, row by row, inside a frame of blocked cells so that no search needs a bounds check.
 * An "index" is a position in these arrays.
 */
export class Cells {
  readonly width: number;
  readonly height: number;
  /** The difference in index between one row and the next. */
  readonly stride: number;
  /** The length of each array, frame included. */
  readonly size: number;
  /** The differences in index to the cells up, right, down and left. */
  readonly sides: readonly number[];
  /** 1 or 0. */
  readonly walkable: Uint8Array;
  readonly marks: Uint8Array;
  /** Counts only where the cell is walkable. */
  private readonly costs: Float64Array;
  private readonly watchers: Array<(index: number) => void> = [];
  private walkableCount = 0;
  /** No cell is cheaper than this. While `cheapestCount` is above 0, that many cost just this. */
  private cheapest = Infinity;
  private cheapestCount = 0;

  /** All cells start blocked. */
  constructor(width: number, height: number) {
    checkSize(width, height);
    this.width = width;
    this.height = height;
    this.stride = width + 2;
    this.size = this.stride * (height + 2);
    this.sides = [-this.stride, 1, this.stride, -1];
    this.walkable = new Uint8Array(this.size);
    this.marks = new Uint8Array(this.size);
    this.costs = new Float64Array(this.size);
  }

  index(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1;
  }

  cell(index: number): Cell {
    const row = (index / this.stride) | 0;
    return [index - row * this.stride - 1, row - 1];
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** Visits every index but the frame's, in reading order. */
  scan(visit: (index: number) => void): void {
    for (let y = 0; y < this.height; y++) {
      for (let index = this.index(0, y), end = index + this.width; index < end; index++) visit(index);
    }
  }

  /** Visits a cell and those of its eight neighbours that are on the map. */
  scanAround(index: number, visit: (x: number, y: number) => void): void {
    const [middleX, middleY] = this.cell(index);
    for (let y = middleY - 1; y <= middleY + 1; y++) {
      for (let x = middleX - 1; x <= middleX + 1; x++) if (this.contains(x, y)) visit(x, y);
    }
  }

  /** The index of a user's cell. */
  locate(name: string, cell: Readonly<Cell>): number {
    if (cell?.length !== 2 || !Number.isInteger(cell[0]) || !Number.isInteger(cell[1])) {
      throw invalidInput(`${name} is ${quote(cell)}; expected [x, y], the column and the row as whole numbers.`);
    }
    if (this.contains(cell[0], cell[1])) return this.index(cell[0], cell[1]);
    const range = `rows 0 to ${this.height - 1} and columns 0 to ${this.width - 1}`;
    throw invalidInput(`${name}, ${describeCell(cell)}, is off the map, which has ${range}. Give the column first.`);
  }

  locateWalkable(name: string, cell: Readonly<Cell>): number {
    const index = this.locate(name, cell);
    if (this.walkable[index]) return index;
    throw invalidInput(`${name}, ${describeCell(cell)}, is blocked. Choose a free cell, and give the column first.`);
  }

  cost(index: number): number {
    return this.walkable[index] ? this.costs[index] : Infinity;
  }

  /** A step costs its length times the cost of the cell it enters. A diagonal needs both cells beside it free. */
  stepCost(index: number, dx: number, dy: number): number {
    const cost = this.cost(index + dx + dy * this.stride);
    if (dx === 0 || dy === 0) return cost;
    return this.walkable[index + dx] & this.walkable[index + dy * this.stride] ? cost * Math.SQRT2 : Infinity;
  }

  setCost(index: number, cost: number): void {
    if (cost === this.cost(index)) return;
    if (this.walkable[index]) {
      this.walkableCount--;
      if (this.costs[index] === this.cheapest) this.cheapestCount--;
    }
    this.walkable[index] = +(cost < Infinity);
    if (cost < Infinity) {
      this.costs[index] = cost;
      this.walkableCount++;
      this.tally(cost);
    }
    for (const watcher of this.watchers) watcher(index);
  }

  /** Calls `watcher` after each change of a cost, so that what is derived from the cells can follow. */
  watch(watcher: (index: number) => void): void {
    this.watchers.push(watcher);
  }

  get leastCost(): number {
    if (this.cheapestCount === 0) {
      this.cheapest = Infinity;
      this.scan((index) => this.walkable[index] && this.tally(this.costs[index]));
    }
    return this.cheapest;
  }

  /** Whether all walkable cells cost the same. */
  get isUniform(): boolean {
    return this.leastCost === Infinity || this.cheapestCount === this.walkableCount;
  }

  private tally(cost: number): void {
    if (cost < this.cheapest) {
      this.cheapest = cost;
      this.cheapestCount = 0;
    }
    if (cost === this.cheapest) this.cheapestCount++;
  }
}

/** A way over the grid, as the searches give it. */
export interface IndexPath {
  cost: number;
  indexes: number[];
}

/** The length of the shortest way over open ground with eight neighbours. */
export function octile(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  return Math.max(across, down) + (Math.SQRT2 - 1) * Math.min(across, down);
}

export function noWay(from: Readonly<Cell>, to: Readonly<Cell>): RoutingError {
  const ends = `${describeCell(from)} to ${describeCell(to)}`;
  return new RoutingError('NoRoute', `No way leads from ${ends}: blocked cells part them.`, { reason: 'disconnected' });
}
