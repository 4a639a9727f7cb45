import { createInterface } from 'node:readline';
import { quote, RoutingError } from '../../errors.ts';
import type { Buildings } from '../../grid/buildings.ts';
import type { Grid } from '../../grid/grid.ts';
import { note } from '../output.ts';
import { withProgress } from '../progress.ts';
import type { GridFlags } from './flags.ts';
import { describeWay, openGrid, type Result, show } from './shared.ts';

interface BuildingFlags extends GridFlags {
  from?: number;
  to?: number;
  table?: boolean;
}

export async function buildings(source: string, flags: BuildingFlags): Promise<void> {
  const { from, to } = flags;
  const grid = await openGrid(source, flags);
  const numbered = grid.buildings();
  if (from !== undefined && to !== undefined) return show(grid, wayBetween(numbered, from, to), flags);
  if (flags.table) return show(grid, await tableOf(numbered), flags);

  const isOnScreen = !flags.json && !flags.output;
  await show(grid, overview(numbered), { ...flags, draw: flags.draw || isOnScreen });
  if (isOnScreen && numbered.count > 0 && process.stdin.isTTY && process.stdout.isTTY)
    await askForPairs(grid, numbered);
}

function overview(buildings: Buildings): Result {
  const { count } = buildings;
  const list = Array.from({ length: count }, (_, at) => at + 1);
  // Listing every cell of a large map is slow, so it waits until JSON is asked for.
  const toJSON = () => ({ count, buildings: list.map((number) => ({ number, cells: buildings.cellsOf(number) })) });
  return { summary: count === 1 ? '1 building' : `${count} buildings`, json: { toJSON }, drawing: { buildings } };
}

function wayBetween(buildings: Buildings, from: number, to: number): Result {
  const walk = buildings.route(from, to);
  const summary = `Building ${from} to building ${to}: ${describeWay(walk.cells)}`;
  return { summary, json: { from, to, ...walk }, drawing: { buildings, path: walk.cells } };
}

async function tableOf(buildings: Buildings): Promise<Result> {
  const { count } = buildings;
  const steps = (await withProgress('Searching', (report) => buildings.table(report))).map((row) => Array.from(row));
  let [connected, sum] = [0, 0];
  steps.forEach((row, from) => {
    for (const value of row.slice(from + 1).filter(Number.isFinite)) {
      connected++;
      sum += value;
    }
  });
  note(
    `${count} buildings: ${connected} of ${(count * (count - 1)) / 2} pairs connect, and their steps sum to ${sum}.`,
  );
  const header = ['building', ...steps.map((_, at) => at + 1)].join();
  const lines = steps.map((row, at) => [at + 1, ...row.map((value) => (value < Infinity ? value : ''))].join());
  return { summary: [header, ...lines].join('\n'), json: { count, steps }, drawing: { buildings } };
}

/** The two numbers of a pair may come on one line or on two. */
async function askForPairs(grid: Grid, buildings: Buildings): Promise<void> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  let typed: string[] = [];
  const ask = (): void => {
    lines.setPrompt(typed.length > 0 ? 'To: ' : `Two buildings from 1 to ${buildings.count}, or 0 to stop: `);
    lines.prompt();
  };
  ask();
  for await (const line of lines) {
    typed.push(...(line.match(/[^\s,;]+/g) ?? []));
    if (typed.includes('0')) break;
    const areNumbers = typed.every((word) => /^\d+$/.test(word));
    if (!areNumbers || typed.length >= 2) {
      if (areNumbers && typed.length === 2) await answer(grid, buildings, Number(typed[0]), Number(typed[1]));
      else note(`That was ${quote(typed.join(' '))}; expected two numbers, such as 1 ${buildings.count}.`);
      typed = [];
    }
    ask();
  }
  lines.close();
}

async function answer(grid: Grid, buildings: Buildings, from: number, to: number): Promise<void> {
  try {
    await show(grid, wayBetween(buildings, from, to), { draw: true });
  } catch (error) {
    if (!(error instanceof RoutingError)) throw error;
    note(error.message);
  }
}
