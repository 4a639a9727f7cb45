import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Grid, RoutingError } from '../../src/index.ts';
import { costRows, costsOf, expectSound, gridOf, referenceCosts } from '../helpers/grids.ts';
import { failure } from '../helpers/maps.ts';

test.each(['columns', 'paths'])('%s gives sound routes at any angle, none cheaper than the optimum', (method) => {
  let routed = 0;
  const place = fc.noBias(fc.tuple(fc.nat(1000), fc.nat(1000)));
  const ground = costRows([1, 1, 1, 3, 3, 0.5, Infinity]);
  const property = fc.property(ground, place, place, fc.boolean(), (costs, one, other, diagonals) => {
    const grid = gridOf(costs);
    const [from, to] = [one, other].map(([x, y]) => [x % grid.width, y % grid.height]);
    if (grid.costAt(from) + grid.costAt(to) === Infinity) return;
    const optimum = referenceCosts(costs, from, diagonals)[to[1]][to[0]];
    try {
      const route = grid.evolve(from, to, { method, diagonals, populationSize: 8, maxGenerations: 5 });
      expectSound(costs, route, from, to, diagonals);
      expect(route.optimal.cost).toBeCloseTo(optimum, 6);
      expect(route.cost).toBeCloseTo(optimum * (1 + route.gap), 6);
      routed++;
    } catch (error) {
      if (!(error instanceof RoutingError)) throw error;
      expect(error.details.reason).toBe(optimum === Infinity ? 'disconnected' : 'columns');
    }
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
  expect(routed).toBeGreaterThan(200);
});

test('on open ground the column GA finds the straight way in every direction', () => {
  const grid = Grid.random({ width: 41, height: 41, blocked: 0 });
  for (let turn = 0; turn < 16; turn++) {
    const to = [Math.cos, Math.sin].map((part) => 20 + Math.round(20 * part((turn * Math.PI) / 8)));
    expect(grid.evolve([20, 20], to, { diagonals: true }).gap).toBe(0);
  }
});

test('the column GA evolves its way onto a highway, and a seed repeats the run', () => {
  const grid = gridOf(Array.from({ length: 30 }, (_, y) => Array(80).fill(y === 8 ? 1 : 4)));
  const run = (seed) => grid.evolve([0, 15], [79, 15], { diagonals: true, seed });
  const route = run(1);
  expect(route.history).toEqual(route.history.toSorted((a, b) => b - a));
  expect(route.cost).toBeLessThan(0.7 * route.history[0]);
  // Seven diagonal steps to the highway, 66 along it, one straight off it and six diagonal. A* turns square.
  expect(route.cost).toBeCloseTo((6 * 4 + 1 + 6 * 4) * Math.SQRT2 + 66 + 4, 6);
  expect(route.optimal.cost).toBeLessThan(route.cost);
  expect(run(1)).toEqual(route);
  expect(run(2).history).not.toEqual(route.history);
});

test.each([
  ['at right angles', ['..#..', '#.#.#', '#.#.#', '#.#.#', '#...#'], [0, 0], [4, 0]],
  ['backwards', ['.........', '.#####.#.', '.....#.#.', '######.#.'], [4, 2], [8, 2]],
])('the column GA cannot run %s and says so; the path GA can', (_, rows, from, to) => {
  const grid = Grid.fromArray(rows);
  for (const diagonals of [false, true]) {
    const error = failure(() => grid.evolve(from, to, { diagonals }));
    expect(error.code).toBe('NoRoute');
    expect(error.message).toMatch(/A\* finds a route.*right angles.*backwards.*paths/);
    const route = grid.evolve(from, to, { diagonals, method: 'paths' });
    expect(route.gap).toBe(0);
    expectSound(costsOf(grid), route, from, to, diagonals);
  }
});

test.each(['columns', 'paths'])('%s reports each generation', (method) => {
  const seen = [];
  const onGeneration = ({ index }) => seen.push(index);
  Grid.parse('.....\n.....').evolve([0, 0], [4, 1], { method, maxGenerations: 2, onGeneration });
  expect(seen).toEqual([0, 1, 2]);
});

test.each([{ blockLength: 1 }, { matingLimit: 0 }, { preset: 'thorough' }, { method: 'rows' }])('refuses %j', (bad) => {
  expect(failure(() => Grid.parse('....').evolve([0, 0], [3, 0], bad)).code).toBe('InvalidInput');
});
