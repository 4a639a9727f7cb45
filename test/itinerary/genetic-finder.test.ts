import { length } from '@turf/turf';
import { expect, test } from 'vitest';
import { town } from '../genetic/town.ts';
import { at, drawn, failure } from '../helpers/maps.ts';

const router = town(12);
const points = [at(0.5, 0.3), at(11.4, 11.6)];
const evolved = (options, through = points) => router.route(through, { algorithm: 'genetic', ...options });

test('the default preset finds the route that A* finds, also through a via point', () => {
  for (const through of [points, [points[0], at(2, 9.5), points[1]]]) {
    const [exact, found] = [router.route(through), evolved({}, through)];
    expect(found.properties).toMatchObject({ algorithm: 'genetic', weight: exact.properties.weight });
    expect(found.geometry).toEqual(exact.geometry);
  }
});

test('the callback sees routes in the units of the result', () => {
  const seen = [];
  const { properties, geometry } = evolved({ populationSize: 10, onGeneration: (generation) => seen.push(generation) });
  const { bestCost, population } = seen.at(-1);
  const [best] = population;
  expect(seen[0].population).toHaveLength(10);
  expect([bestCost, best.weight]).toEqual([properties.weight, properties.weight]);
  expect(best.durationSeconds).toBeCloseTo(properties.durationSeconds, 2);
  expect(best.line).toHaveLength(geometry.coordinates.length);
  expect(length({ type: 'LineString', coordinates: best.line }) * 1000).toBeCloseTo(properties.distanceMeters, 1);
  expect(best.roads.map(({ id }) => id)).toEqual(properties.sourceIds);
  expect(best.roads.reduce((sum, road) => sum + road.durationSeconds, 0)).toBeCloseTo(best.durationSeconds, 6);
  expect(best.roads[0].properties).toHaveProperty('highway');
});

test('a fitness that is no sum is met, and the weight stays the real one', () => {
  const wanted = 1.5 * router.route(points).properties.distanceMeters;
  const { properties } = evolved({ fitness: ({ distanceMeters }) => Math.abs(distanceMeters - wanted) });
  expect(Math.abs(properties.distanceMeters / wanted - 1)).toBeLessThan(0.002);
  expect(properties.weight).toBeCloseTo(properties.durationSeconds, 2);
});

test('a fitness for which the optimum is known reaches it', () => {
  const shortest = router.route(points, { minimize: 'distance' }).properties.distanceMeters;
  expect(router.route(points).properties.distanceMeters).toBeGreaterThan(1.05 * shortest);
  const { properties } = evolved({ fitness: ({ distanceMeters }) => distanceMeters });
  expect(properties.distanceMeters / shortest).toBeLessThan(1.01);
});

test('Infinity rules a route out', () => {
  const banned = router.route(points).properties.sourceIds[8];
  const fitness = ({ roads, weight }) => (roads.some(({ id }) => id === banned) ? Infinity : weight);
  expect(evolved({ fitness }).properties.sourceIds).not.toContain(banned);
  expect(failure(() => evolved({ fitness: () => Infinity })).code).toBe('NoRoute');
});

test.each([
  [{ fitness: () => Number.NaN }, 'returned NaN'],
  [{ fitness: () => {} }, 'returned undefined'],
  [{ fitness: 3 }, 'fitness is 3'],
  [{ preset: 'best' }, 'classic, default, thorough'],
  [{ mutationRate: -1 }, 'mutationRate is -1'],
])('%o is refused', (options, words) => {
  expect(failure(() => evolved(options))).toMatchObject({
    code: 'InvalidInput',
    message: expect.stringContaining(words),
  });
});

test.each(['classic', 'default'])('%s obeys a turn ban, though the route passes a junction twice', async (preset) => {
  const { taken } = await drawn('  d e\na b c\n  f\n\ng h', {
    ways: { ab: {}, bc: {}, ced: { oneway: 'yes' }, db: {}, bf: {}, gh: {} },
    restrictions: [{ from: 'ab', via: 'b', to: 'bf', restriction: 'no_right_turn' }],
  });
  expect(taken('af', { algorithm: 'genetic', preset })).toBe(taken('af'));
  expect(taken('af')).not.toBe('ab bf');
  expect(taken('ah', { algorithm: 'genetic', preset })).toBe('NoRoute');
});
