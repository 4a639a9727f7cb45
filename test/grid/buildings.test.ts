import { expect, test } from 'vitest';
import { Grid } from '../../src/index.ts';
import { campus } from '../helpers/grids.ts';
import { failure } from '../helpers/maps.ts';

test('the 55 buildings of the campus all connect, in 21,035 steps', () => {
  const grid = campus();
  const buildings = grid.buildings();
  const table = buildings.table();
  const pairs = table.flatMap((row, from) => [...row.subarray(from + 1)]);
  expect([buildings.count, pairs.length, pairs.reduce((sum, steps) => sum + steps)]).toEqual([55, 1485, 21_035]);

  for (let to = 2; to <= 55; to++) {
    const { steps, cells } = buildings.route(1, to);
    expect([steps, cells.length - 1]).toEqual([table[0][to - 1], table[to - 1][0]]);
    expect([buildings.numberAt(cells[0]), buildings.numberAt(cells.at(-1))]).toEqual([1, to]);
    expect(cells.slice(1, -1).every((cell) => grid.costAt(cell) === 1)).toBe(true);
  }
});

test('buildings that meet at a corner are two', () => {
  const buildings = Grid.parse('1 0 -1\n0 1 1').buildings();
  expect(buildings.count).toBe(2);
  expect(buildings.cellsOf(2).join(' ')).toBe('1,1 2,1');
  expect([buildings.route(1, 2).steps, buildings.route(2, 2).steps]).toEqual([2, 0]);
});

test('a way crosses neither another building nor the outside', () => {
  const buildings = Grid.parse('1 0 1 0 1 -1 1').buildings();
  expect([...buildings.table()[0]]).toEqual([0, 2, Infinity, Infinity]);
  expect(failure(() => buildings.route(3, 4)).code).toBe('NoRoute');
  expect(failure(() => buildings.route(1, 5)).message).toMatch(/is 5; expected a whole number from 1 to 4/);
});

test('refuses a table of too many buildings', () => {
  const buildings = Grid.random({ width: 300, height: 300 }).buildings();
  expect(failure(() => buildings.table()).code).toBe('TooBig');
});
