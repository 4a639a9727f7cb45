import { invalidInput, mention, quote, say } from '../errors.ts';
import { checker } from '../options.ts';
import { Cells, checkCost, describeCell, GATE, isCost, OUTSIDE, PLAIN } from './cells.ts';
import { type GridOptions, LEGEND_OPTIONS } from './options.ts';

export interface Meaning {
  cost: number;
  mark: number;
}

export const FREE: Meaning = { cost: 1, mark: PLAIN };
export const BLOCKED: Meaning = { cost: Infinity, mark: PLAIN };
const BEYOND: Meaning = { cost: Infinity, mark: OUTSIDE };

const NUMBERS: Array<[number, Meaning]> = [
  [0, FREE],
  [1, BLOCKED],
  [2, { cost: 1, mark: GATE }],
  [-1, BEYOND],
];
/** Moving AI's ground and swamp; then its out of bounds, trees and water, and the wall of hand-drawn maps. */
const CHARACTERS: Array<[string, Meaning]> = [
  ...[...'.GS'].map((symbol): [string, Meaning] => [symbol, FREE]),
  ...[...'@OTW#'].map((symbol): [string, Meaning] => [symbol, BLOCKED]),
];

/** `1`, `"1"`, `"1.0"` and `true` are one symbol, and so are `#FF0000` and `#ff0000`. */
function normalize(symbol: unknown): unknown {
  if (typeof symbol === 'boolean') return +symbol;
  if (typeof symbol !== 'string') return symbol;
  if (symbol.startsWith('#')) return symbol.toLowerCase();
  return symbol.trim() === '' || Number.isNaN(Number(symbol)) ? symbol : Number(symbol);
}

/** What the symbols of a grid stand for. */
export class Legend {
  readonly numbersAreCosts: boolean;
  private readonly meanings: Map<unknown, Meaning>;

  constructor(options: GridOptions) {
    const { costs = {}, numbersAreCosts } = checker('a grid', LEGEND_OPTIONS)(options);
    this.numbersAreCosts = numbersAreCosts;
    this.meanings = new Map<unknown, Meaning>([...CHARACTERS, ...(numbersAreCosts ? [] : NUMBERS)]);
    for (const [symbol, cost] of Object.entries(costs)) {
      const mark = this.meanings.get(normalize(symbol))?.mark ?? PLAIN;
      this.meanings.set(normalize(symbol), { cost: checkCost(`The cost of ${quote(symbol)}`, cost), mark });
    }
  }

  lookUp(symbol: unknown): Meaning | undefined {
    const known = this.meanings.get(symbol);
    if (known) return known;
    const value = normalize(symbol);
    const meaning = this.meanings.get(value);
    if (meaning || !this.numbersAreCosts || typeof value !== 'number') return meaning;
    if (isCost(value)) return { cost: value, mark: PLAIN };
    return value === 0 ? BLOCKED : value < 0 ? BEYOND : undefined;
  }

  /** Reads rows of symbols one at a time, so that a large text is never held in pieces all at once. */
  read(height: number, rowAt: (y: number) => ArrayLike<unknown>): Cells {
    const width = height > 0 ? rowAt(0).length : 0;
    if (width === 0) throw invalidInput('The grid is empty; expected rows of cells, such as "0 1 0".');
    let row: ArrayLike<unknown> = [];
    return fillCells(width, height, (x, y) => {
      if (x === 0) row = rowAt(y);
      if (row.length !== width) {
        const place = describeCell([Math.min(row.length, width), y]);
        throw invalidInput(`The grid is ragged at ${place}: that row has ${row.length} cells, but row 0 has ${width}.`);
      }
      return this.lookUp(row[x]) ?? this.refuse(row[x], x, y);
    });
  }

  private refuse(symbol: unknown, x: number, y: number): never {
    const found = symbol === '' ? 'An empty cell' : `Unknown symbol ${quote(symbol)}`;
    const expected = this.numbersAreCosts
      ? 'a cost above 0, or 0 for a blocked cell'
      : '0 or . (free), 1, @ or # (blocked), 2 (gate) or -1 (outside)';
    const advice =
      typeof normalize(symbol) === 'number' && !this.numbersAreCosts
        ? say`For terrain, set ${mention('costs')} or ${mention('numbersAreCosts')}.`
        : say`Remove any headings, or give the symbol a cost with ${mention('costs')}.`;
    throw invalidInput(`${found} at ${describeCell([x, y])}; expected ${expected}.`, {}, advice);
  }
}

/** Asks for each cell once, in reading order. */
export function fillCells(width: number, height: number, meaningAt: (x: number, y: number) => Meaning): Cells {
  const cells = new Cells(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const { cost, mark } = meaningAt(x, y);
      cells.setCost(cells.index(x, y), cost);
      cells.marks[cells.index(x, y)] = mark;
    }
  }
  return cells;
}
