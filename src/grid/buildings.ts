import { type Groups, groupBy } from '../arrays.ts';
import { checkInteger, invalidInput, RoutingError } from '../errors.ts';
import { BreadthFirst, type Walk } from './breadth-first.ts';
import { type Cell, type Cells, OUTSIDE } from './cells.ts';
import { labelGroups } from './regions.ts';

const MAX_TABLE_BUILDINGS = 5000;
/** Buildings × cells, as the table takes one search of the grid for each building. About two minutes. */
const MAX_TABLE_WORK = 1e10;

/** The 4-connected groups of blocked cells, numbered from 1 in reading order. Ask again after changing cells. */
export class Buildings {
  readonly count: number;
  private readonly cells: Cells;
  private readonly labels: Int32Array;
  private readonly cellsByNumber: Groups;
  private readonly search: BreadthFirst;

  /** @internal */
  constructor(cells: Cells) {
    const isBuilding = new Uint8Array(cells.size);
    cells.scan((index) => {
      isBuilding[index] = +(!cells.walkable[index] && cells.marks[index] !== OUTSIDE);
    });
    const { count, labels } = labelGroups(cells, isBuilding);
    this.count = count;
    this.cells = cells;
    this.labels = labels;
    this.cellsByNumber = groupBy(labels, count + 1);
    this.search = new BreadthFirst(cells);
  }

  /** The number of the building on a cell, or 0. */
  numberAt(cell: Readonly<Cell>): number {
    return this.labels[this.cells.locate('The cell', cell)];
  }

  /** The cells of a building, in reading order. */
  cellsOf(building: number): Cell[] {
    return Array.from(this.indexesOf(this.check(building)), (index) => this.cells.cell(index));
  }

  /** The shortest way from any cell of one building, over walkable cells, to any cell of the other. */
  route(from: number, to: number): Walk {
    this.check(from);
    this.check(to);
    const walk = this.search.run(this.indexesOf(from), (index) => this.labels[index] === to);
    if (walk) return walk;
    throw new RoutingError('NoRoute', `No walkable cells join building ${from} to building ${to}.`, {
      reason: 'disconnected',
    });
  }

  /** The steps between all buildings: `table[a - 1][b - 1]`, and Infinity where there is no way. */
  table(onProgress?: (fraction: number) => void): Float64Array[] {
    const { count, labels } = this;
    const most = Math.min(MAX_TABLE_BUILDINGS, Math.floor(MAX_TABLE_WORK / this.cells.size));
    if (count > most) {
      const limit = `at its size the table is limited to ${most}`;
      throw new RoutingError('TooBig', `The grid has ${count} buildings; ${limit}. Ask for single pairs.`);
    }
    return Array.from({ length: count }, (_, from) => {
      const row = new Float64Array(count).fill(Infinity);
      let missing = count;
      this.search.run(this.indexesOf(from + 1), (index, steps) => {
        if (labels[index] === 0 || row[labels[index] - 1] < Infinity) return false;
        row[labels[index] - 1] = steps;
        return --missing === 0;
      });
      onProgress?.((from + 1) / count);
      return row;
    });
  }

  private check(building: number): number {
    if (this.count === 0) throw invalidInput('The grid has no buildings. Mark their cells with a 1.');
    return checkInteger('The building', building, 1, this.count);
  }

  private indexesOf(building: number): Uint32Array {
    const { first, members } = this.cellsByNumber;
    return members.subarray(first[building], first[building + 1]);
  }
}
