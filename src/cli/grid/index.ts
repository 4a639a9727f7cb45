// Only the flags are declared here. Each command's code loads when it runs, so that no other command waits for it.
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Cell } from '../../grid/cells.ts';
import { addGeneticFlags } from '../genetic-flags.ts';
import { parseNumber, parseNumberTable } from '../parse.ts';

const DIAGONALS = 'move to 8 neighbours in place of 4, never cutting a corner';

function parseCell(text: string): Cell {
  const match = /^[\s[(]*(-?\d+)(?:\s*,\s*|\s+)(-?\d+)[\s\])]*$/.exec(text);
  if (!match) throw new InvalidArgumentError('Expected x,y: the column and the row as whole numbers, such as 0,12.');
  return [Number(match[1]), Number(match[2])];
}

function gridCommand(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .argument('<grid>', 'a Moving AI .map, a matrix of numbers, a PNG, or random:WIDTHxHEIGHT')
    .optionsGroup('Reading the grid:')
    .option('--costs <symbol=cost,…>', 'terrain, such as 0=4,3=1 or #ff0000=5; Infinity blocks', parseNumberTable)
    .option('--numbers-are-costs', "each number is its cell's cost, and 0 is blocked")
    .option('--blocked <share>', 'for a random grid: the share of blocked cells (default: a third)', parseNumber)
    .option('--grid-seed <n>', 'for a random grid: fixes its cells (default: 1)', parseNumber)
    .optionsGroup('Output:')
    .addOption(new Option('--draw', 'draw the result as text').conflicts('json'))
    .option('--json', 'print the result as JSON')
    .option('-o, --output <file>', 'draw the result to a .png or .txt, or write it to a .json')
    .optionsGroup('Options:');
}

export function addGrid(program: Command): void {
  const grid = program.command('grid').description('route on grid maps; a cell is x,y, the column and the row from 0');

  gridCommand(grid, 'route', 'find the cheapest way between two cells')
    .option('--from <x,y>', 'the start', parseCell)
    .option('--to <x,y>', 'the goal', parseCell)
    .option('--diagonals', DIAGONALS)
    .addOption(new Option('--algorithm <name>', 'the search (default: auto)').choices(['auto', 'astar', 'jps']))
    .option('--heuristic-weight <factor>', 'above 1, A* settles fewer cells and is inexact', parseNumber)
    .addOption(
      new Option('--scenarios <file>', 'run a Moving AI .scen file, with diagonals, and check its lengths').conflicts([
        'from',
        'to',
        'draw',
        'output',
      ]),
    )
    .action(async (source, flags) => (await import('./route.ts')).route(source, flags));

  gridCommand(grid, 'maze', 'find a way from a gate to another')
    .option('--from <x,y>', 'the start (default: the first gate)', parseCell)
    .option('--to <x,y>', 'the goal (default: any other gate)', parseCell)
    .addOption(
      new Option('--search <name>', 'breadth-first finds the shortest way')
        .choices(['depth-first', 'breadth-first'])
        .default('depth-first'),
    )
    .action(async (source, flags) => (await import('./maze.ts')).maze(source, flags));

  gridCommand(grid, 'buildings', 'number the buildings and find ways between them; on a terminal it asks for pairs')
    .option('--from <number>', 'the building to start at', parseNumber)
    .option('--to <number>', 'the building to end at', parseNumber)
    .addOption(new Option('--table', 'give the steps between all pairs, as CSV').conflicts(['from', 'to', 'draw']))
    .action(async (source, flags) => (await import('./buildings.ts')).buildings(source, flags));

  const evolve = gridCommand(grid, 'evolve', 'breed a route with a genetic algorithm, and compare it with A*')
    .requiredOption('--from <x,y>', 'the start', parseCell)
    .requiredOption('--to <x,y>', 'the goal', parseCell)
    .option('--diagonals', DIAGONALS)
    .addOption(
      new Option('--method <name>', 'columns only ever runs towards the goal; paths can take any turn')
        .choices(['columns', 'paths'])
        .default('columns'),
    )
    .option('--block-length <steps>', 'for columns: the steps in a block', parseNumber)
    .option('--mating-limit <n>', 'for columns: the tries for one child (default: 20)', parseNumber);
  addGeneticFlags(evolve).action(async (source, flags) => (await import('./evolve.ts')).evolve(source, flags));
}
