import { expect, test } from 'vitest';
import { Grid } from '../../src/index.ts';
import { campus, costsOf, expectSound } from '../helpers/grids.ts';
import { failure } from '../helpers/maps.ts';

test.each([
  ['depth-first', 24, [10, 0]],
  ['breadth-first', 21, [21, 12]],
])('%s search leaves the campus from its west gate', (search, steps, gate) => {
  const grid = campus();
  const walk = grid.maze({ from: [0, 12], search });
  expect(walk.steps).toBe(steps);
  expectSound(costsOf(grid), { cost: steps, cells: walk.cells }, [0, 12], gate, false);
});

test('depth-first search tries up, right, down and left', () => {
  const grid = Grid.parse('1 2 1\n2 0 2\n1 2 1');
  const reached = [0, 1, 2, 3].map(() => {
    const gate = grid.maze({ from: [1, 1] }).cells.at(-1);
    grid.setCost(gate, Infinity);
    return gate.join();
  });
  expect(reached).toEqual(['1,0', '2,1', '1,2', '0,1']);
});

test('a way may be far deeper than the call stack', () => {
  expect(Grid.parse(`2${'0'.repeat(200_000)}2`).maze().steps).toBe(200_001);
});

test('says what is missing', () => {
  expect(failure(() => Grid.parse('0 0').maze()).message).toMatch(/no gate to start from/);
  expect(failure(() => Grid.parse('2 0').maze()).message).toMatch(/no gate to end at/);
  expect(failure(() => Grid.parse('2 1 2').maze()).code).toBe('NoRoute');
  expect(failure(() => Grid.parse('2 1 2').maze({ search: 'breadth-first', to: [2, 0] })).code).toBe('NoRoute');
});
