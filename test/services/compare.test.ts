import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { WEIGHT_SCALE } from '../../src/profile/road-graph.ts';
import { traceEvolution } from '../../src/services/compare/trace.ts';
import { gapPercent, trialBetween } from '../../src/services/compare/trial.ts';
import { town } from '../genetic/town.ts';
import { at, collection, failure, line } from '../helpers/maps.ts';

const router = town(12);
const comparison = router.compare({ pairs: 6, seed: 2 });
const [from, to] = [at(0.5, 0.3), at(11.4, 11.6)];
const untimed = (value) => JSON.stringify(value, (key, item) => (/illiseconds/.test(key) ? 0 : item));

test('every figure is that of a route with the same options', () => {
  const { pairs, algorithms } = comparison;
  expect(algorithms.map(({ name }) => name).join()).toBe(
    'Dijkstra,A*,A* ×1.5,A* ×2,A* ×3,Hierarchy,GA classic,GA default,GA thorough',
  );
  for (const { algorithm, options, runs, exactPercent } of algorithms) {
    pairs.forEach((pair, i) => {
      const { weight } = router.route([pair.from, pair.to], { algorithm, ...options }).properties;
      expect(runs[i].weight).toBe(weight);
      expect(runs[i].gapPercent).toBeCloseTo(100 * (weight / pair.weight - 1), 3);
    });
    expect(exactPercent).toBeCloseTo((100 * runs.filter((run, i) => run.weight === pairs[i].weight).length) / 6);
  }
});

test('the seed fixes everything but the times, and the result is plain JSON', () => {
  expect(untimed(router.compare({ pairs: 6, seed: 2 }))).toBe(untimed(comparison));
  expect(router.compare({ pairs: 1, seed: 3, preset: 'classic' }).pairs[0]).not.toEqual(comparison.pairs[0]);
  expect(JSON.parse(JSON.stringify(comparison))).toEqual(comparison);
});

test('the best gap by generation falls to the final one', () => {
  for (const { generations, meanGapPercent } of comparison.algorithms.slice(-3)) {
    const gaps = generations.map(({ bestGapPercent }) => bestGapPercent);
    expect(gaps).toEqual(gaps.toSorted((a, b) => b - a));
    expect(gaps.at(-1)).toBeCloseTo(meanGapPercent, 6);
  }
});

test('a penalty in the optimum does not shrink the gaps', () => {
  const roads = collection(
    line(
      [
        [0, 0],
        [5, 0],
      ],
      { highway: 'residential' },
    ),
    line(
      [
        [5, 0],
        [7, 0],
      ],
      { highway: 'residential', access: 'destination' },
    ),
  );
  const trial = trialBetween(Router.fromGeoJSON(roads).queryGraphFor({}), [at(0, 0), at(7, 0)], 1);
  const { cost, seconds } = trial.optimum;
  expect(cost / WEIGHT_SCALE).toBeGreaterThan(3600);
  expect(gapPercent(trial, cost + (seconds / 2) * WEIGHT_SCALE)).toBeCloseTo(50, 3);
});

test('a sweep runs one preset at each value', () => {
  const sweep = { option: 'maxGenerations', values: [0, 3] };
  const swept = router.compare({ from, to, sweep }).algorithms.filter(({ algorithm }) => algorithm === 'genetic');
  expect(swept.map(({ name, generations }) => [name, generations.length])).toEqual([
    ['GA maxGenerations 0', 1],
    ['GA maxGenerations 3', 4],
  ]);
});

test('a single one-way road, and a pair that is one point, are compared too', () => {
  const tiny = Router.fromGeoJSON(
    collection(
      line(
        [
          [0, 0],
          [1, 0],
        ],
        { highway: 'primary', oneway: 'yes' },
      ),
    ),
  );
  for (const result of [tiny.compare({ pairs: 3 }), router.compare({ from, to: from })]) {
    expect(result.algorithms.map(({ exactPercent }) => exactPercent)).toEqual(Array(9).fill(100));
  }
});

test.each([
  [{ pairs: 0 }, 'pairs is 0'],
  [{ pairs: 1e6 }, 'the limit is 10000'],
  [{ from }, 'from has no effect without to'],
  [{ from, to, pairs: 2 }, 'choose random pairs or your own'],
  [{ sweep: { option: 'colour', values: [1] } }, 'populationSize'],
  [{ heuristicWeights: [-1] }, 'heuristicWeights is [-1]'],
])('%o is refused', (options, words) => {
  expect(failure(() => router.compare(options)).message).toContain(words);
});

test('a trace holds both routes, the explored area and every generation', () => {
  const trace = traceEvolution(router.queryGraphFor({}), from, to, { seed: 4, maxSnapMeters: 100, maxExplored: 50 });
  const { optimal, genetic, generations, routes, pieces } = JSON.parse(JSON.stringify(trace));
  expect(optimal.cost).toBe(router.route([from, to]).properties.weight);
  expect(genetic.cost).toBe(router.route([from, to], { algorithm: 'genetic', seed: 4 }).properties.weight);
  expect([optimal.explored.length, genetic.explored.length]).toEqual([50, 50]);
  for (const generation of generations) expect(routes[generation.routes[0]].cost).toBe(generation.bestCost);
  const best = routes[generations.at(-1).routes[0]];
  expect(best.pieces.flatMap((piece, i) => pieces[piece].slice(i === 0 ? 0 : 1))).toEqual(genetic.line);
});
