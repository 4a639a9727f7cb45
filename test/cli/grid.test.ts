import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { CLI, scratchFolder, wayloom } from '../helpers/cli.ts';
import { CAMPUS } from '../helpers/grids.ts';

const scratch = scratchFolder();
const grid = (command, source, flags = '', ...more) =>
  wayloom(['grid', command, source, ...(flags.match(/\S+/g) ?? []), ...more]);
const file = (name, text) => {
  writeFileSync(scratch(name), text);
  return scratch(name);
};

test('route takes terrain costs and draws its result', () => {
  const roads = file('roads.csv', '0,0,0,0\n3,3,3,3\n');
  const { stdout } = grid('route', roads, '--from 0,0 --to 3,0 --costs 0=4,3=1 --draw');
  expect(stdout).toBe('A;;B\n****\nCost 8: 5 steps from row 0, column 0 to row 0, column 3 (astar)\n');
});

test('route checks a file of scenarios', () => {
  const map = file('a.map', 'type octile\nheight 2\nwidth 3\nmap\n...\n...\n');
  const scenarios = file('a.scen', 'version 1\n0 a.map 3 2 0 0 2 1 2.41421\n0 a.map 3 2 0 0 2 0 5\n');
  expect(grid('route', map, '--scenarios', scenarios).stdout).toBe(
    'Scenario 2: cost 2, but the file says 5\n1 of 2 scenarios match their optimal length\n',
  );
  expect(grid('route', CAMPUS, '--scenarios', scenarios).stderr).toMatch(/3 × 2 cells, but the grid has 22 × 22/);
});

test('maze prints JSON and writes a picture', () => {
  const { stdout } = grid('maze', CAMPUS, '--from 0,12 --json -o', scratch('maze.png'));
  expect(JSON.parse(stdout).cells).toHaveLength(25);
  expect(decode(readFileSync(scratch('maze.png'))).width % 22).toBe(0);
});

test('buildings draws the numbered map, and gives a pair or the table', () => {
  expect(grid('buildings', CAMPUS).stdout).toMatch(/^ {2}1 {2}1.* 55\n55 buildings\n$/s);
  expect(grid('buildings', CAMPUS, '--from 1 --to 2').stdout).toMatch(/^Building 1 to building 2: 4 steps/);
  const { stdout, stderr } = grid('buildings', CAMPUS, '--table');
  expect(stdout.split('\n')[2]).toMatch(/^2,4,0,3,/);
  expect(stderr).toMatch(/1485 of 1485 pairs connect, and their steps sum to 21035/);
});

test('on a terminal, buildings asks for pairs until 0 is typed', () => {
  const asTerminal = 'data:text/javascript,process.stdin.isTTY=process.stdout.isTTY=true';
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', asTerminal, CLI, 'grid', 'buildings', CAMPUS],
    {
      input: '1 2\nwhat\n1 99\n2\n3\n0\n4 5\n',
      encoding: 'utf8',
    },
  );
  expect(status).toBe(0);
  expect(stdout.match(/Building \d+ to building \d+/g)).toEqual([
    'Building 1 to building 2',
    'Building 2 to building 3',
  ]);
  expect(stderr).toMatch(/That was "what".*The building is 99/s);
});

test.each(['columns', 'paths'])('evolve compares %s with A*', (method) => {
  const { stdout } = grid('evolve', 'random:40x20', `--blocked 0.1 --from 0,10 --to 39,12 --method ${method}`);
  expect(stdout).toMatch(/A\* finds \d+, so this route is/);
});

test('no route is status 1, and bad input status 2 with nothing lost', () => {
  const parted = file('parted.txt', '0 1 0\n');
  expect(grid('route', parted, '--from 0,0 --to 2,0')).toMatchObject({ status: 1, stdout: '' });
  expect(grid('route', parted, '--from 0,0 --to 1,0').stderr).toMatch(/^InvalidInput: The goal, row 0, column 1/);
  expect(grid('route', parted, '--from 0,0 --to 0,0 -o', scratch('a.svg')).status).toBe(2);
  expect(grid('route', parted, '--from 0,0 --to 0,0 -o', parted).status).toBe(2);
  expect(readFileSync(parted, 'utf8')).toBe('0 1 0\n');
});
