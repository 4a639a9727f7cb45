import { expect, test } from 'vitest';
import { evolve } from '../../src/index.ts';
import { failure } from '../helpers/maps.ts';

const numbers = {
  create: (random) => ({ cost: 100 + random.float() }),
  breed: (parents, random) => ({ cost: random.pick(parents).cost - random.float() }),
};
const settings = {
  populationSize: 6,
  cull: 3,
  stallGenerations: 4,
  maxGenerations: 9,
  timeBudgetMs: Infinity,
  seed: 1,
};

test('the best is never lost and the cap ends a run that keeps gaining', () => {
  const seen = [];
  const result = evolve(numbers, settings, (generation) => seen.push(generation));
  expect(result).toMatchObject({ generations: 9, stoppedBy: 'generations' });
  expect(seen.map(({ index }) => index)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  const bests = seen.map(({ bestCost }) => bestCost);
  expect(bests).toEqual(bests.toSorted((a, b) => b - a));
  expect(result.best.cost).toBe(bests[9]);
});

test('each generation breeds as many as are culled, until the stall limit', () => {
  let births = 0;
  const barren = { ...numbers, breed: () => ({ cost: 200 + births++ }) };
  expect(evolve(barren, { ...settings, cull: 2 })).toMatchObject({ generations: 4, stoppedBy: 'stalled' });
  expect(births).toBe(8);
});

test('a spent time budget still gives a result', () => {
  expect(evolve(numbers, { ...settings, timeBudgetMs: 0 })).toMatchObject({ generations: 0, stoppedBy: 'time' });
});

test.each([
  ['populationSize', 1],
  ['cull', 6],
  ['stallGenerations', 0],
  ['maxGenerations', 1.5],
  ['timeBudgetMs', -1],
  ['seed', Number.NaN],
])('%s %s is refused by name', (name, value) => {
  expect(failure(() => evolve(numbers, { ...settings, [name]: value })).message).toContain(`${name} is ${value}`);
});
