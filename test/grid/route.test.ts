import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Grid } from '../../src/index.ts';
import { costRows, costsOf, expectSound, gridOf, referenceCosts } from '../helpers/grids.ts';
import { failure } from '../helpers/maps.ts';

const X = Infinity;
const GROUNDS = { open: [1, 1, 1, 1, 1, 1, 1, X], dense: [2.5, 2.5, X], queryGraph: [0.25, 1, 1, 4, X] };
const place = fc.noBias(fc.tuple(fc.nat(1000), fc.nat(1000)));

describe.each(Object.entries(GROUNDS))('on %s ground', (_, choices) => {
  test.each([{}, { diagonals: true }, { diagonals: true, algorithm: 'astar' }, { heuristicWeight: 0 }])(
    '%j agrees with the reference while cells change',
    (options) => {
      const outcomes = { routed: 0, parted: 0 };
      const round = fc.tuple(fc.array(fc.tuple(place, fc.constantFrom(...choices, X)), { maxLength: 4 }), place, place);
      const rounds = fc.array(round, { minLength: 25, maxLength: 25 });
      const property = fc.property(costRows(choices, 40, 12), rounds, (given, steps) => {
        const costs = structuredClone(given);
        const grid = gridOf(costs);
        const wrap = ([x, y]) => [x % grid.width, y % grid.height];
        for (const [changes, ...ends] of steps) {
          for (const [cell, cost] of changes) {
            const [x, y] = wrap(cell);
            grid.setCost([x, y], cost);
            costs[y][x] = cost;
          }
          const [from, to] = ends.map(wrap);
          if (grid.costAt(from) === X || grid.costAt(to) === X) continue;
          const expected = referenceCosts(costs, from, options.diagonals)[to[1]][to[0]];
          outcomes[expected < X ? 'routed' : 'parted']++;
          if (expected === X) expect(failure(() => grid.route(from, to, options)).code).toBe('NoRoute');
          else {
            const route = grid.route(from, to, options);
            expect(route.cost).toBeCloseTo(expected, 6);
            expectSound(costs, route, from, to, options.diagonals);
          }
        }
      });
      fc.assert(property, { seed: 1, numRuns: 60 });
      expect(outcomes.routed).toBeGreaterThan(150);
      expect(outcomes.parted).toBeGreaterThan(20);
    },
  );
});

test('a highway is worth a detour', () => {
  const grid = Grid.parse('0 0 0 0 0 0\n3 3 3 3 3 3', { costs: { 0: 4, 3: 1 } });
  const { cost, cells } = grid.route([0, 0], [5, 0]);
  expect(cost).toBe(10);
  expect(cells.filter(([, y]) => y === 1)).toHaveLength(6);
});

test('a diagonal step never cuts a corner', () => {
  expect(Grid.parse('.#\n..').route([0, 0], [1, 1], { diagonals: true }).cost).toBe(2);
  expect(failure(() => Grid.parse('.#\n#.').route([0, 0], [1, 1], { diagonals: true })).code).toBe('NoRoute');
});

test('jump point search runs just while costs are uniform', () => {
  const grid = Grid.parse('...\n...');
  const used = (options) => grid.route([0, 0], [2, 1], { diagonals: true, ...options }).algorithm;
  expect(used()).toBe('jps');
  grid.setCost([1, 0], 0.5);
  expect(used()).toBe('astar');
  expect(failure(() => used({ algorithm: 'jps' })).message).toMatch(/equal cost/);
  grid.setCost([1, 0], 1);
  expect(used()).toBe('jps');
});

describe('on a larger random grid', () => {
  const [from, to] = [
    [5, 20],
    [190, 70],
  ];
  const make = () => Grid.random({ width: 200, height: 100, blocked: 0.3, seed: 2, keepFree: [from, to] });

  test('a heuristic weight trades a bounded excess for less work', () => {
    const grid = make();
    const exact = grid.route(from, to, { diagonals: true, algorithm: 'astar' });
    const hasty = grid.route(from, to, { diagonals: true, heuristicWeight: 2 });
    expect([exact.exact, hasty.exact]).toEqual([true, false]);
    expect(hasty.cost).toBeLessThanOrEqual(2 * exact.cost);
    expect(hasty.settledCells).toBeLessThan(exact.settledCells / 2);
    expectSound(costsOf(grid), hasty, from, to, true);
  });

  test('landmarks spare later queries work, and never hide a new shortcut', () => {
    const grid = make();
    const [first, second] = [grid.route(from, to), grid.route(from, to)];
    expect(second.cost).toBe(first.cost);
    expect(second.settledCells).toBeLessThan(first.settledCells / 2);
    for (let x = 5; x <= 190; x++) grid.setCost([x, 20], 1);
    for (let y = 20; y <= 70; y++) grid.setCost([190, y], 1);
    expect(grid.route(from, to).cost).toBe(235);
  });

  test('stays right after more changes than are worth following', () => {
    const grid = make();
    for (let x = 0; x < 200; x++) for (let y = 0; y < 100; y++) grid.setCost([x, y], x === 100 ? X : 1);
    expect(failure(() => grid.route(from, to)).code).toBe('NoRoute');
    grid.setCost([100, 30], 1);
    expect(grid.route(from, to).cost).toBe(235);
  });
});

test('a route may be longer than the landmarks can count', () => {
  const wall = (y) => (y % 4 === 1 ? `${'#'.repeat(399)}.` : `.${'#'.repeat(399)}`);
  const grid = Grid.fromArray(Array.from({ length: 401 }, (_, y) => (y % 2 ? wall(y) : '.'.repeat(400))));
  for (let query = 0; query < 3; query++) expect(grid.route([0, 0], [399, 400]).cost).toBe(201 * 399 + 400);
});

test.each([
  [[1, 0], [0, 1], {}, /start, row 0, column 1, is blocked/],
  [[0, 0], [3, 1], {}, /goal, row 1, column 3, is off the map, which has rows 0 to 1 and columns 0 to 2/],
  [[0, -1], [0, 1], {}, /row -1, column 0, is off the map/],
  [[0.5, 0], [0, 1], {}, /whole numbers/],
  [undefined, [0, 1], {}, /start is undefined/],
  [[0, 0], [0, 1], { heuristicWeight: -1 }, /heuristicWeight is -1/],
  [[0, 0], [0, 1], { diagonals: 'no' }, /expected true or false/],
])('refuses %j to %j with %j', (from, to, options, message) => {
  const error = failure(() => Grid.parse('.#.\n...').route(from, to, options));
  expect(error).toMatchObject({ code: 'InvalidInput', message: expect.stringMatching(message) });
});
