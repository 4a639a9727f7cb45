import { invalidInput } from '../errors.ts';
import { checker } from '../options.ts';
import { CellGraph } from './cell-graph.ts';
import { type Cell, type Cells, type IndexPath, noWay } from './cells.ts';
import { JumpSearch } from './jump-search.ts';
import { LayerSearch } from './layer-search.ts';
import { GRID_ROUTE_OPTIONS, type GridRouteOptions } from './options.ts';
import { Regions } from './regions.ts';

const checkOptions = checker('a route on a grid', GRID_ROUTE_OPTIONS);

export interface GridPath {
  cost: number;
  /** Every cell on the way, both ends included. */
  cells: Cell[];
}

export interface GridRoute extends GridPath {
  algorithm: 'astar' | 'jps';
  /** False when the heuristic weight allows a route that is not the cheapest. */
  exact: boolean;
  settledCells: number;
}

export function toGridPath(cells: Cells, { cost, indexes }: IndexPath): GridPath {
  return { cost, cells: indexes.map((index) => cells.cell(index)) };
}

/** Chooses the search for each query. Each search is set up on first use and then follows changes of the cells. */
export class RouteFinder {
  private readonly cells: Cells;
  private readonly regions: Regions;
  private readonly graphs: CellGraph[] = [];
  private layers?: LayerSearch;
  private jumps?: JumpSearch;

  constructor(cells: Cells) {
    this.cells = cells;
    this.regions = new Regions(cells);
  }

  /** The indexes of two cells. Throws unless both are free and some way joins them. */
  connectedEnds(from: Readonly<Cell>, to: Readonly<Cell>): [start: number, goal: number] {
    const start = this.cells.locateWalkable('The start', from);
    const goal = this.cells.locateWalkable('The goal', to);
    if (!this.regions.connects(start, goal)) throw noWay(from, to);
    return [start, goal];
  }

  graph(diagonals: boolean): CellGraph {
    this.graphs[+diagonals] ??= new CellGraph(this.cells, diagonals);
    return this.graphs[+diagonals];
  }

  route(from: Readonly<Cell>, to: Readonly<Cell>, options: GridRouteOptions): GridRoute {
    const { diagonals, algorithm: asked, heuristicWeight } = checkOptions(options);
    const isPlain = this.cells.isUniform && heuristicWeight === 1;
    if (asked === 'jps' && !(isPlain && diagonals)) {
      const needs = 'diagonals, cells of equal cost and a heuristic weight of 1';
      throw invalidInput(
        `Jump point search needs ${needs}. Leave the algorithm out to use A* where it does not apply.`,
      );
    }
    const [start, goal] = this.connectedEnds(from, to);

    let search: CellGraph | LayerSearch | JumpSearch;
    if (isPlain && !diagonals) search = this.layers ??= new LayerSearch(this.cells);
    else if (isPlain && asked !== 'astar') search = this.jumps ??= new JumpSearch(this.cells);
    else search = this.graph(diagonals);
    const { cost, cells } = toGridPath(this.cells, search.run(start, goal, heuristicWeight));
    const algorithm = search === this.jumps ? 'jps' : 'astar';
    return { cost, cells, algorithm, exact: heuristicWeight <= 1, settledCells: search.settledCount };
  }
}
