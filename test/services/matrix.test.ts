import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { at, collection, failure, line } from '../helpers/maps.ts';
import { box, cellOf, oneWayRing, randomTown, totalsOf } from '../helpers/town.ts';

const ALGORITHMS = ['dijkstra', 'hierarchy'];

test.each([
  ['car', 'time'],
  ['bike', 'time'],
  ['foot', 'distance'],
])('every cell is the single route: %s by %s', (profile, minimize) => {
  const seen = { routed: 0, moved: 0 };
  for (let seed = 0; seed < 12; seed++) {
    const { router, points } = randomTown(seed, 6, { profile, minimize });
    const many = points(18);
    const few = [many[0], [many[1][0] + 2e-5, many[1][1]], ...points(2)];
    const requests = [
      ...ALGORITHMS.map((algorithm) => ({ algorithm })),
      { avoid: box(2, 2, 2.5, 3), speedFactors: { 3: 0.3 } },
    ];
    for (const options of requests) {
      for (const [sources, targets] of [
        [many, few],
        [few, many],
      ]) {
        const matrix = router.matrix(sources, targets, options);
        sources.forEach((from, i) => {
          targets.forEach((to, j) => {
            const request = { ...options, algorithm: 'dijkstra' };
            const expected = totalsOf(router, [from, to], request);
            expect(cellOf(matrix, i, j), `seed ${seed}, cell ${i} ${j}`).toEqual(expected);
            if (expected.weight === Infinity) return;
            seen.routed++;
            if (router.route([from, to], request).properties.waypoints.some((w) => w.movedToMainNetwork)) seen.moved++;
          });
        });
      }
    }
  }
  expect(seen.routed).toBeGreaterThan(3000);
  expect(seen.moved).toBeGreaterThan(50);
});

test.each(ALGORITHMS)('two points on one one-way edge, by %s', (algorithm) => {
  const { distanceMeters } = oneWayRing().matrix([at(0.75, 0), at(0.25, 0)], undefined, { algorithm });
  expect([...distanceMeters].map((meters) => meters.toFixed(1))).toEqual(['0.0', '389.2', '55.6', '0.0']);
});

test.each(ALGORITHMS)('a point on an island moves only for the cells that need it, by %s', (algorithm) => {
  const router = Router.fromGeoJSON(
    collection(
      line([
        [0, 0],
        [10, 0],
      ]),
      line([
        [2, 0.3],
        [3, 0.3],
      ]),
    ),
  );
  const { distanceMeters } = router.matrix([at(2.5, 0.25)], [at(9, 0), at(3, 0.3)], { algorithm });
  expect([...distanceMeters].map((meters) => meters.toFixed(1))).toEqual(['722.8', '55.6']);
});

test('a point with no road near spoils only its own row and column', () => {
  const matrix = oneWayRing().matrix([at(0.25, 0), [50, 50], at(0.75, 0)]);
  expect([...matrix.durationSeconds].map((seconds) => +(seconds < Infinity))).toEqual([1, 0, 1, 0, 0, 0, 1, 0, 1]);
  expect(matrix.sources[1]).toBeNull();
  expect(matrix.unsnapped).toEqual([
    { side: 'source', index: 1, message: expect.stringMatching(/Point 2 .* from the nearest road/) },
    { side: 'target', index: 1, message: expect.any(String) },
  ]);
});

test('the hierarchy is prepared only for a matrix that repays it', () => {
  const { router, points } = randomTown(1);
  expect(router.matrix(points(2), points(1000)).algorithm).toBe('dijkstra');
  expect(router.matrix(points(400)).algorithm).toBe('hierarchy');
  expect(router.matrix(points(2)).algorithm).toBe('hierarchy');
});

test('empty lists, left-out arrays and bad requests', () => {
  const router = oneWayRing();
  expect(router.matrix([], [at(0, 0)])).toMatchObject({ rows: 0, columns: 1, durationSeconds: { length: 0 } });
  expect(router.matrix([at(0, 0)], undefined, { distances: false }).distanceMeters).toHaveLength(0);
  expect(failure(() => router.matrix([at(0, 0)], [at(0, 0), ['a', 1]])).message).toMatch(/targets: Point 2/);
  expect(failure(() => router.matrix('stops.csv')).code).toBe('InvalidInput');
  expect(failure(() => router.matrix(new Array(20_000))).code).toBe('TooBig');
});
