import { mention, RoutingError, say } from '../errors.ts';
import { evolve, settingsOf } from '../genetic/evolve.ts';
import { GENETIC_OPTIONS } from '../genetic/options.ts';
import { PathEvolution } from '../genetic/path/evolution.ts';
import { Graph } from '../graph/graph.ts';
import { checker, pick, type SettingsOf } from '../options.ts';
import { type CellGraph, terminalAt } from './cell-graph.ts';
import { type Cell, type Cells, describeCell, type IndexPath } from './cells.ts';
import { ColumnSpecies } from './column-species.ts';
import { Columns } from './columns.ts';
import { GRID_EVOLVE_OPTIONS, type GridEvolveOptions } from './options.ts';
import { type GridPath, type RouteFinder, toGridPath } from './route.ts';

export interface EvolvedRoute extends GridPath {
  method: 'columns' | 'paths';
  /** The best cost in each generation, starting with the initial population. */
  history: number[];
  /** The route that A* finds. Evolution never sees it. */
  optimal: GridPath;
  /** How much dearer than that the route is: 0.05 is 5%. */
  gap: number;
}

type Settings = SettingsOf<typeof GRID_EVOLVE_OPTIONS>;

const COLUMN_DEFAULTS = { populationSize: 60, stallGenerations: 60, maxGenerations: 1000 };
/** The path GA reads coordinates as lon and lat. At this scale any grid lies on ground that is as good as flat. */
const DEGREES_PER_CELL = 1e-5;

export function evolveRoute(
  cells: Cells,
  finder: RouteFinder,
  from: Readonly<Cell>,
  to: Readonly<Cell>,
  options: GridEvolveOptions,
): EvolvedRoute {
  const checked = checker('evolution on a grid', GRID_EVOLVE_OPTIONS)(options);
  const { method, diagonals } = checked;
  const [start, goal] = finder.connectedEnds(from, to);
  const { cost, cells: way } = finder.route(from, to, { diagonals, algorithm: 'astar' });
  const history: number[] = [];
  const settings: Settings = {
    ...checked,
    onGeneration({ index, bestCost, meanCost }) {
      history.push(bestCost);
      options.onGeneration?.({ index, bestCost, meanCost });
    },
  };
  const best =
    method === 'columns'
      ? evolveColumns(new Columns(cells, start, goal, diagonals), settings)
      : evolvePaths(cells, finder.graph(diagonals), start, goal, settings);

  if (!best) {
    const ends = `from ${describeCell(from)} to ${describeCell(to)}`;
    const cause =
      method === 'columns'
        ? 'the column GA cannot. It moves at most one cell sideways for each step towards the goal, and so never at ' +
          'right angles to the line between the ends, or backwards'
        : 'the path GA found none. Try another seed';
    throw new RoutingError(
      'NoRoute',
      `A* finds a route ${ends}, but ${cause}.`,
      { reason: method },
      method === 'columns' ? say`Use ${mention('method', 'paths')}.` : '',
    );
  }
  const gap = best.cost > cost * (1 + 1e-9) ? best.cost / cost - 1 : 0;
  return { ...toGridPath(cells, best), method, history, optimal: { cost, cells: way }, gap };
}

function evolveColumns(columns: Columns, options: Settings): IndexPath | undefined {
  const { blockLength = Math.max(2, Math.round(Math.sqrt(columns.last) / 2)), matingLimit } = options;
  const species = new ColumnSpecies(columns, blockLength, matingLimit);
  return evolve(species, settingsOf(options, COLUMN_DEFAULTS), options.onGeneration)?.best;
}

function evolvePaths(
  cells: Cells,
  cellGraph: CellGraph,
  start: number,
  goal: number,
  options: Settings,
): IndexPath | undefined {
  const { firstArc, head, weight } = cellGraph.graph;
  const coordinates = new Float64Array(2 * cells.size);
  for (let index = 0; index < cells.size; index++) {
    const [x, y] = cells.cell(index);
    coordinates[2 * index] = x * DEGREES_PER_CELL;
    coordinates[2 * index + 1] = -y * DEGREES_PER_CELL;
  }
  const evolution = new PathEvolution(new Graph({ firstArc, head, weight, coordinates }));
  const path = evolution.run(terminalAt(start), terminalAt(goal), {
    ...pick(GENETIC_OPTIONS, options),
    onGeneration: options.onGeneration,
    weight,
  });
  return path && cellGraph.follow(start, path);
}
