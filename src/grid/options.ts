import { EVOLUTION_OPTIONS, GENETIC_OPTIONS } from '../genetic/options.ts';
import {
  boolean,
  callback,
  choice,
  described,
  integer,
  isRecord,
  number,
  type OptionsOf,
  structure,
  type,
} from '../options.ts';
import type { Cell } from './cells.ts';

export const LEGEND_OPTIONS = {
  /** The cost of each number, character or PNG colour (`#rrggbb`), added to the usual meanings or in their place. */
  costs: type<Readonly<Record<string, number>>>(
    'costs by symbol, such as 3=0.25',
    isRecord,
    'numberTable',
  )({
    help: 'terrain, such as 0=4,3=1 or #ff0000=5; Infinity blocks',
    argument: 'symbol=cost,…',
  }),
  numbersAreCosts: boolean({ default: false, help: "each number is its cell's cost, and 0 is blocked" }),
};
export type GridOptions = OptionsOf<typeof LEGEND_OPTIONS>;

export const RANDOM_OPTIONS = {
  width: structure<number>()(),
  height: structure<number>()(),
  /** The chance that a cell is blocked. */
  blocked: number(0, 1)({ default: 1 / 3 }),
  seed: EVOLUTION_OPTIONS.seed,
  /** Cells that are never blocked, such as the ends of a route. */
  keepFree: type<ReadonlyArray<Readonly<Cell>>>('a list of cells', Array.isArray)(),
};
export type RandomGridOptions = OptionsOf<typeof RANDOM_OPTIONS> & { width: number; height: number };

const diagonals = boolean({ default: false, help: 'move to 8 neighbours in place of 4, never cutting a corner' });
export const cell = structure<Readonly<Cell>>('position');

export const GRID_ROUTE_OPTIONS = {
  diagonals,
  /** `auto` is jump point search (`jps`) where that applies, and A* elsewhere. */
  algorithm: choice(['auto', 'astar', 'jps'])({ default: 'auto', help: 'the search' }),
  /** 0 is Dijkstra's algorithm; above 1 the route is at most this factor too dear. */
  heuristicWeight: number(
    0,
    1e6,
  )({ default: 1, help: 'above 1, A* settles fewer cells and is inexact', argument: 'factor' }),
};
export type GridRouteOptions = OptionsOf<typeof GRID_ROUTE_OPTIONS>;

export const MAZE_OPTIONS = {
  from: cell({ help: 'the start (default: the first gate)', argument: 'x,y' }),
  to: cell({ help: 'the goal (default: any other gate)', argument: 'x,y' }),
  /** `depth-first` tries up, right, down and left. */
  search: choice(['depth-first', 'breadth-first'])({
    default: 'depth-first',
    help: 'breadth-first finds the shortest way',
  }),
};
export type MazeOptions = OptionsOf<typeof MAZE_OPTIONS>;

const FOR_COLUMNS = { needs: ['method', 'columns'] } as const;

export const GRID_EVOLVE_OPTIONS = {
  diagonals,
  method: choice(['columns', 'paths'])({
    default: 'columns',
    help: 'columns only ever runs towards the goal; paths can take any turn',
  }),
  /** Default: half the square root of the span, and at least 2. */
  blockLength: integer(2)({ ...FOR_COLUMNS, help: 'for columns: the steps in a block' }),
  matingLimit: integer(1)({ ...FOR_COLUMNS, default: 20, help: 'for columns: the tries for one child' }),
  onGeneration: callback<(generation: { index: number; bestCost: number; meanCost: number }) => void>()(),
  ...described(GENETIC_OPTIONS, { needs: ['method', 'paths'] }),
  ...EVOLUTION_OPTIONS,
};
export type GridEvolveOptions = OptionsOf<typeof GRID_EVOLVE_OPTIONS>;
