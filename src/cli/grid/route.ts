import { invalidInput, RoutingError } from '../../errors.ts';
import type { Cell } from '../../grid/cells.ts';
import type { Grid } from '../../grid/grid.ts';
import { GRID_ROUTE_OPTIONS, type GridRouteOptions } from '../../grid/options.ts';
import { parseScenarios, type Scenario } from '../../grid/scenarios.ts';
import { readBytes } from '../../node/files.ts';
import { pick } from '../../options.ts';
import { print, printJson } from '../output.ts';
import { withProgress } from '../progress.ts';
import type { GridFlags } from './flags.ts';
import { describeWay, formatCost, openGrid, show } from './shared.ts';

interface RouteFlags extends GridFlags, GridRouteOptions {
  from?: Readonly<Cell>;
  to?: Readonly<Cell>;
  scenarios?: string;
}

/** Scenario files round their lengths. */
const TOLERANCE = 0.01;

export async function route(source: string, flags: RouteFlags): Promise<void> {
  const { from, to, scenarios } = flags;
  if (scenarios !== undefined) return runScenarios(await openGrid(source, flags), scenarios, flags);
  if (!from || !to)
    throw invalidInput('Give the ends with --from x,y and --to x,y, or a file of them with --scenarios.');
  const grid = await openGrid(source, flags, [from, to]);
  const found = grid.route(from, to, pick(GRID_ROUTE_OPTIONS, flags));
  const search = `${found.algorithm}${found.exact ? '' : ', inexact'}`;
  const summary = `Cost ${formatCost(found.cost)}: ${describeWay(found.cells)} (${search})`;
  await show(grid, { summary, json: found, drawing: { path: found.cells } }, flags);
}

async function runScenarios(grid: Grid, path: string, flags: RouteFlags): Promise<void> {
  const scenarios = parseScenarios(new TextDecoder().decode(readBytes(path)));
  const results = await withProgress('Routing', (report) =>
    scenarios.map((scenario, at) => {
      report(at / scenarios.length);
      const cost = costOf(grid, scenario, at + 1, flags);
      return { ...scenario, cost, matches: Math.abs(cost - scenario.length) <= TOLERANCE };
    }),
  );
  if (flags.json) return printJson(results);
  results.forEach(({ matches, cost, length }, at) => {
    if (matches) return;
    print(
      `Scenario ${at + 1}: ${cost < Infinity ? `cost ${formatCost(cost)}` : 'no route'}, but the file says ${length}`,
    );
  });
  print(`${results.filter(({ matches }) => matches).length} of ${results.length} scenarios match their optimal length`);
}

function costOf(grid: Grid, { map, width, height, from, to }: Scenario, number: number, flags: RouteFlags): number {
  if (width !== grid.width || height !== grid.height) {
    const sizes = `of ${width} × ${height} cells, but the grid has ${grid.width} × ${grid.height}`;
    throw invalidInput(`Scenario ${number} is for ${map}, ${sizes}. Give the map that belongs to the file.`);
  }
  try {
    return grid.route(from, to, { ...pick(GRID_ROUTE_OPTIONS, flags), diagonals: true }).cost;
  } catch (error) {
    if (!(error instanceof RoutingError)) throw error;
    if (error.code === 'NoRoute') return Infinity;
    throw new RoutingError(error.code, `Scenario ${number}, for ${map}: ${error.message}`);
  }
}
