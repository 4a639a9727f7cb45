import { invalidInput, RoutingError } from '../errors.ts';
import { checker } from '../options.ts';
import { BreadthFirst, toWalk, type Walk } from './breadth-first.ts';
import { type Cell, type Cells, describeCell, GATE, noWay } from './cells.ts';
import { MAZE_OPTIONS, type MazeOptions } from './options.ts';

export function findGates(cells: Cells): Cell[] {
  const gates: Cell[] = [];
  cells.scan((index) => {
    if (cells.marks[index] === GATE && cells.walkable[index]) gates.push(cells.cell(index));
  });
  return gates;
}

export function solveMaze(cells: Cells, options: MazeOptions): Walk {
  const search = checker('a maze', MAZE_OPTIONS)(options).search;
  const gates = options.from && options.to ? [] : findGates(cells);
  const { to, from = gates.find((gate) => `${gate}` !== `${to}`) } = options;
  if (!from) throw noGate('to start from', 'from');
  const start = cells.locateWalkable('The start', from);
  if (!to && gates.every(([x, y]) => cells.index(x, y) === start)) throw noGate('to end at', 'to');
  const goal = to && cells.locateWalkable('The goal', to);
  const isEnd = (index: number): boolean =>
    to ? index === goal : index !== start && cells.marks[index] === GATE && cells.walkable[index] === 1;

  const walk = search === 'depth-first' ? depthFirst(cells, start, isEnd) : new BreadthFirst(cells).run([start], isEnd);
  if (walk) return walk;
  if (to) throw noWay(from, to);
  throw new RoutingError('NoRoute', `No way leads from ${describeCell(from)} to another gate.`, {
    reason: 'disconnected',
  });
}

function noGate(purpose: string, option: string): RoutingError {
  return invalidInput(`The grid has no gate ${purpose}. Mark one with a 2, or give a cell as "${option}".`);
}

/** The trail is an array, not the call stack, so a way may be as long as the grid allows. */
function depthFirst(cells: Cells, start: number, isEnd: (index: number) => boolean): Walk | undefined {
  const untried = cells.walkable.slice();
  const trail = [start];
  while (trail.length > 0) {
    const index = trail[trail.length - 1];
    if (isEnd(index)) return toWalk(cells, trail);
    untried[index] = 0;
    const side = cells.sides.find((step) => untried[index + step]);
    if (side === undefined) trail.pop();
    else trail.push(index + side);
  }
  return undefined;
}
