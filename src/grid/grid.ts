import { invalidInput, quote, RoutingError } from '../errors.ts';
import { checker } from '../options.ts';
import { Random } from '../random.ts';
import type { Walk } from './breadth-first.ts';
import { Buildings } from './buildings.ts';
import { type Cell, type Cells, checkCost, GATE, OUTSIDE } from './cells.ts';
import { type EvolvedRoute, evolveRoute } from './evolve.ts';
import { BLOCKED, FREE, fillCells, Legend } from './legend.ts';
import { findGates, solveMaze } from './maze.ts';
import {
  type GridEvolveOptions,
  type GridOptions,
  type GridRouteOptions,
  type MazeOptions,
  RANDOM_OPTIONS,
  type RandomGridOptions,
} from './options.ts';
import { isPng, readPng } from './read-png.ts';
import { readText } from './read-text.ts';
import { type GridRoute, RouteFinder } from './route.ts';

export type CellKind = 'free' | 'gate' | 'blocked' | 'outside';

/** Below the longest string that JavaScript engines allow. */
const MAX_TEXT_BYTES = 500_000_000;

/** A map of square cells. A cell is `[x, y]`: the column and then the row, from 0 at the top left. */
export class Grid {
  readonly width: number;
  readonly height: number;
  readonly #cells: Cells;
  readonly #finder: RouteFinder;

  private constructor(cells: Cells) {
    this.width = cells.width;
    this.height = cells.height;
    this.#cells = cells;
    this.#finder = new RouteFinder(cells);
  }

  /** Reads a Moving AI map, a matrix of numbers, or rows of characters. */
  static parse(text: string, options: GridOptions = {}): Grid {
    return new Grid(readText(text, new Legend(options)));
  }

  /** Reads the bytes of a PNG, or of any text that `parse` reads. */
  static async load(source: Uint8Array | ArrayBuffer, options: GridOptions = {}): Promise<Grid> {
    const bytes = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
    if (!ArrayBuffer.isView(bytes)) throw invalidInput(`The source is ${quote(source)}; expected a file's bytes.`);
    if (isPng(bytes)) return new Grid(await readPng(bytes, new Legend(options)));
    if (bytes.length > MAX_TEXT_BYTES) {
      throw new RoutingError('TooBig', `The text has ${bytes.length} bytes; the limit is ${MAX_TEXT_BYTES}. Crop it.`);
    }
    return Grid.parse(new TextDecoder().decode(bytes), options);
  }

  /** Reads `rows[y][x]`. A row is an array, a typed array or a string. */
  static fromArray(rows: ReadonlyArray<ArrayLike<number | string | boolean>>, options: GridOptions = {}): Grid {
    if (!Array.isArray(rows)) throw invalidInput(`rows is ${quote(rows)}; expected a list of rows.`);
    const rowAt = (y: number): ArrayLike<unknown> => {
      if (Number.isInteger(rows[y]?.length)) return rows[y];
      throw invalidInput(`Row ${y} is ${quote(rows[y])}; expected a list of cells.`);
    };
    return new Grid(new Legend(options).read(rows.length, rowAt));
  }

  /** The same options always give the same grid. */
  static random(options: RandomGridOptions): Grid {
    const { blocked, seed, keepFree = [] } = checker('a random grid', RANDOM_OPTIONS)(options);
    const { width, height } = options;
    const random = new Random(seed);
    const cells = fillCells(width, height, () => (random.float() < blocked ? BLOCKED : FREE));
    for (const cell of keepFree) cells.setCost(cells.locate('The cell', cell), FREE.cost);
    return new Grid(cells);
  }

  /** What a straight step into the cell costs; Infinity if it is blocked. */
  costAt(cell: Readonly<Cell>): number {
    return this.#cells.cost(this.#cells.locate('The cell', cell));
  }

  kindAt(cell: Readonly<Cell>): CellKind {
    const index = this.#cells.locate('The cell', cell);
    const mark = this.#cells.marks[index];
    if (this.#cells.walkable[index]) return mark === GATE ? 'gate' : 'free';
    return mark === OUTSIDE ? 'outside' : 'blocked';
  }

  /** Changes a cell in place. Infinity blocks it. */
  setCost(cell: Readonly<Cell>, cost: number): void {
    this.#cells.setCost(this.#cells.locate('The cell', cell), checkCost('The cost', cost));
  }

  /** In reading order. */
  gates(): Cell[] {
    return findGates(this.#cells);
  }

  /** The cheapest way between two cells. Throws `NoRoute`, without searching, if there is none. */
  route(from: Readonly<Cell>, to: Readonly<Cell>, options: GridRouteOptions = {}): GridRoute {
    return this.#finder.route(from, to, options);
  }

  /** A way from a gate to another, or between any two cells. */
  maze(options: MazeOptions = {}): Walk {
    return solveMaze(this.#cells, options);
  }

  /** Numbers the buildings as they stand now. */
  buildings(): Buildings {
    return new Buildings(this.#cells);
  }

  /** A route bred by a genetic algorithm, and how it compares with that of A*. */
  evolve(from: Readonly<Cell>, to: Readonly<Cell>, options: GridEvolveOptions = {}): EvolvedRoute {
    return evolveRoute(this.#cells, this.#finder, from, to, options);
  }
}
