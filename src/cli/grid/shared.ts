// Opening the grid and giving the result, for all grid commands.
import { extname } from 'node:path';
import { invalidInput, quote } from '../../errors.ts';
import { type Cell, describeCell } from '../../grid/cells.ts';
import { Grid } from '../../grid/grid.ts';
import { readBytes, writeAtomically } from '../../node/files.ts';
import type { GridDrawing } from '../../report/grid-drawing.ts';
import { gridPicture } from '../../report/grid-picture.ts';
import { gridText } from '../../report/grid-text.ts';
import { note, print, printJson } from '../output.ts';
import type { GridFlags } from './flags.ts';

export interface Result {
  summary: string;
  json: unknown;
  drawing: GridDrawing;
}

const FORMATS = ['.png', '.txt', '.json'];
const formatOf = (path: string): string => extname(path).toLowerCase();

/** In a random grid the `ends` are kept free. */
export async function openGrid(
  source: string,
  flags: GridFlags,
  ends: Array<Readonly<Cell> | undefined> = [],
): Promise<Grid> {
  const { output, blocked, gridSeed, costs, numbersAreCosts } = flags;
  if (output !== undefined && !FORMATS.includes(formatOf(output))) {
    throw invalidInput(`The output is ${quote(output)}; expected a name that ends in ${FORMATS.join(', ')}.`);
  }
  if (!source.startsWith('random:')) {
    if (blocked === undefined && gridSeed === undefined)
      return Grid.load(readBytes(source), { costs, numbersAreCosts });
    throw invalidInput('--blocked and --grid-seed are for a random grid. To block a symbol, use --costs 3=Infinity.');
  }
  const size = /^random:(\d+)[x×](\d+)$/i.exec(source);
  if (!size) throw invalidInput(`The grid is ${quote(source)}; expected a size, as in random:80x24.`);
  if (costs || numbersAreCosts) throw invalidInput('A random grid has no terrain. Leave out the costs.');
  const keepFree = ends.filter((end) => end !== undefined);
  return Grid.random({ width: Number(size[1]), height: Number(size[2]), blocked, seed: gridSeed, keepFree });
}

export async function show(grid: Grid, { summary, json, drawing }: Result, flags: GridFlags): Promise<void> {
  if (flags.output) {
    const format = formatOf(flags.output);
    const text = (): string => (format === '.txt' ? gridText(grid, drawing) : JSON.stringify(json));
    writeAtomically(flags.output, format === '.png' ? await gridPicture(grid, drawing) : `${text()}\n`);
    note(`Wrote ${flags.output}`);
  }
  if (flags.draw) print(gridText(grid, drawing));
  if (flags.json) printJson(json);
  else print(summary);
}

export function formatCost(cost: number): string {
  return String(Number(cost.toPrecision(7)));
}

export function describeWay(cells: readonly Cell[]): string {
  const steps = cells.length === 2 ? '1 step' : `${cells.length - 1} steps`;
  return `${steps} from ${describeCell(cells[0])} to ${describeCell(cells[cells.length - 1])}`;
}
