// Only the flags are declared here. Each command's code loads when it runs, so that no other command waits for it.
import type { Command } from 'commander';
import { cell, GRID_EVOLVE_OPTIONS, GRID_ROUTE_OPTIONS, MAZE_OPTIONS } from '../../grid/options.ts';
import { boolean, integer, type OptionsOf, type OptionTable } from '../../options.ts';
import { addFlags, file } from '../flags.ts';
import { GRID_FLAGS } from './flags.ts';

const ENDS = { from: cell({ help: 'the start', argument: 'x,y' }), to: cell({ help: 'the goal', argument: 'x,y' }) };

export function addGrid(program: Command): void {
  const grid = program.command('grid').description('route on grid maps; a cell is x,y, the column and the row from 0');
  const add = <Table extends OptionTable>(
    name: string,
    description: string,
    table: Table,
    load: () => Promise<(source: string, flags: OptionsOf<Table & typeof GRID_FLAGS>) => Promise<void>>,
  ): void => {
    const command = grid
      .command(name)
      .description(description)
      .argument('<grid>', 'a Moving AI .map, a matrix of numbers, a PNG, or random:WIDTHxHEIGHT');
    const read = addFlags(command, { ...GRID_FLAGS, ...table });
    command.action(async (source: string) => (await load())(source, read().options));
  };
  const scenarios = file(
    'run a Moving AI .scen file, with diagonals, and check its lengths',
    'from',
    'to',
    'draw',
    'output',
  );
  const buildingFlags = {
    from: integer(0)({ help: 'the building to start at', needs: ['to'] }),
    to: integer(0)({ help: 'the building to end at', needs: ['from'] }),
    table: boolean({ help: 'give the steps between all pairs, as CSV', excludes: ['from', 'to', 'draw'] }),
  };
  add(
    'route',
    'find the cheapest way between two cells',
    { ...ENDS, ...GRID_ROUTE_OPTIONS, scenarios },
    async () => (await import('./route.ts')).route,
  );
  add('maze', 'find a way from a gate to another', MAZE_OPTIONS, async () => (await import('./maze.ts')).maze);
  add(
    'buildings',
    'number the buildings and find ways between them; on a terminal it asks for pairs',
    buildingFlags,
    async () => (await import('./buildings.ts')).buildings,
  );
  add(
    'evolve',
    'breed a route with a genetic algorithm, and compare it with A*',
    { ...ENDS, ...GRID_EVOLVE_OPTIONS },
    async () => (await import('./evolve.ts')).evolve,
  );
}
