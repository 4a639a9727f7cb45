import { RoutingError } from '../errors.ts';
import { Graph } from '../graph/graph.ts';
import type { Path, Terminal } from '../graph/path.ts';
import type { Heuristic } from '../search/heuristics.ts';
import { Search } from '../search/search.ts';
import { type Cells, type IndexPath, octile } from './cells.ts';

/** The four straight steps and then the four diagonal ones. */
const STEP_X = [0, 1, 0, -1, 1, 1, -1, -1];
const STEP_Y = [-1, 0, 1, 0, -1, 1, 1, -1];
/** A Graph takes up to 150 bytes a cell. */
const MAX_CELLS = 4096 * 4096;

/** The grid as a Graph. A vertex is an index, every cell has all its arcs, and a change of cells changes only weights. */
export class CellGraph {
  readonly graph: Graph;
  private readonly cells: Cells;
  private readonly degree: number;
  private readonly search: Search;

  constructor(cells: Cells, diagonals: boolean) {
    const { width, height, size, stride } = cells;
    if (width * height > MAX_CELLS) {
      const limit = `with terrain costs, a heuristic weight or evolution the limit is ${MAX_CELLS} (4096 × 4096)`;
      throw new RoutingError('TooBig', `The grid has ${width} × ${height} cells; ${limit}. Crop it or scale it down.`);
    }
    const degree = diagonals ? 8 : 4;
    const firstArc = new Uint32Array(size + 1);
    const head = new Uint32Array(degree * width * height);
    let arc = 0;
    for (let index = 0; index < size; index++) {
      const [x, y] = cells.cell(index);
      if (cells.contains(x, y)) {
        for (let step = 0; step < degree; step++) head[arc++] = index + STEP_X[step] + STEP_Y[step] * stride;
      }
      firstArc[index + 1] = arc;
    }
    this.cells = cells;
    this.degree = degree;
    this.graph = new Graph({ firstArc, head, weight: new Float64Array(head.length) });
    this.search = new Search(this.graph);
    cells.scan((index) => this.weigh(index));
    cells.watch((index) => cells.scanAround(index, (x, y) => this.weigh(cells.index(x, y))));
  }

  get settledCount(): number {
    return this.search.settledCount;
  }

  /** A*. The goal must be within reach. */
  run(start: number, goal: number, heuristicWeight: number): IndexPath {
    const options = { heuristic: this.distanceTo(goal), heuristicWeight };
    return this.follow(start, this.search.run(terminalAt(start), terminalAt(goal), options) as Path);
  }

  follow(start: number, { cost, arcs }: Path): IndexPath {
    return { cost, indexes: [start, ...arcs.map((arc) => this.graph.head[arc])] };
  }

  /** The Manhattan or octile distance, as if all ground were the cheapest. */
  private distanceTo(goal: number): Heuristic {
    const { stride, leastCost } = this.cells;
    const goalX = goal % stride;
    const goalY = (goal / stride) | 0;
    const isOctile = this.degree === 8;
    return {
      aim() {},
      estimate(index) {
        const dx = (index % stride) - goalX;
        const dy = ((index / stride) | 0) - goalY;
        return leastCost * (isOctile ? octile(dx, dy) : Math.abs(dx) + Math.abs(dy));
      },
    };
  }

  private weigh(index: number): void {
    const { cells, degree } = this;
    const { firstArc, weight } = this.graph;
    for (let step = 0; step < degree; step++) {
      const cost = cells.walkable[index] ? cells.stepCost(index, STEP_X[step], STEP_Y[step]) : Infinity;
      weight[firstArc[index] + step] = cost;
    }
  }
}

export function terminalAt(vertex: number): Terminal[] {
  return [{ vertex, cost: 0 }];
}
