import { length } from '@turf/turf';
import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { town } from '../genetic/town.ts';
import { at, collection, failure, line, UNIT_METERS } from '../helpers/maps.ts';

const router = town(20, { profile: 'foot' });
const start = at(9.7, 10.1);
const onFoot = (...features) => Router.fromGeoJSON(collection(...features), { profile: 'foot' });
const path = { highway: 'footway' };

test.each(['foot', 'bike', 'car'])('a %s loop closes, has the length and hardly repeats', (profile) => {
  const loop = router.loop(start, { distanceMeters: 4000, profile });
  const { distanceMeters, repeatedMeters, waypoints } = loop.properties;
  const { coordinates } = loop.geometry;
  expect([coordinates[0], coordinates.at(-1)]).toEqual([waypoints[0].location, waypoints[0].location]);
  expect(length(loop) * 1000).toBeCloseTo(distanceMeters, 1);
  expect(Math.abs(distanceMeters - 4000)).toBeLessThan(80);
  expect(repeatedMeters).toBeLessThan(200);
});

test('the seed fixes the loop, and another gives another', () => {
  const loopOf = (seed) => router.loop(start, { distanceMeters: 3000, seed }).geometry;
  expect(loopOf(1)).toEqual(loopOf(1));
  expect(loopOf(2)).not.toEqual(loopOf(1));
});

test('the stem of a lollipop counts as repeated once', () => {
  const ring = [
    [4, 0],
    [4, 2],
    [6, 2],
    [6, 0],
    [4, 0],
  ];
  const lollipop = onFoot(
    line(
      [
        [0, 0],
        [4, 0],
      ],
      path,
    ),
    line(ring, path),
  );
  const { properties } = lollipop.loop(at(1, 0), { distanceMeters: 14 * UNIT_METERS });
  expect(properties.distanceMeters).toBeCloseTo(14 * UNIT_METERS, 1);
  expect(properties.repeatedMeters).toBeCloseTo(3 * UNIT_METERS, 1);
});

test('where the roads form no ring, the loop goes out and back', () => {
  const valley = onFoot(
    ...Array.from({ length: 30 }, (_, x) =>
      line(
        [
          [x, 0],
          [x + 1, 0],
        ],
        path,
      ),
    ),
  );
  const { properties } = valley.loop(at(0, 0), { distanceMeters: 20 * UNIT_METERS });
  expect(properties.distanceMeters).toBeCloseTo(20 * UNIT_METERS, 1);
  expect(properties.repeatedMeters).toBeCloseTo(10 * UNIT_METERS, 1);
});

test('a loop takes no ferry', () => {
  const shore = [
    [0, 0],
    [0, 4],
    [4, 4],
    [4, 0],
  ];
  const bay = onFoot(
    line(shore, path, 'shore'),
    line(
      [
        [4, 0],
        [0, 0],
      ],
      { route: 'ferry', foot: 'yes' },
      'ferry',
    ),
  );
  const outcome = bay.loop(at(0, 0), { distanceMeters: 20 * UNIT_METERS });
  expect(outcome.properties.sourceIds).toEqual(['shore']);
});

test('a length that the map cannot hold is NoRoute', () => {
  const error = failure(() =>
    onFoot(
      line(
        [
          [0, 0],
          [1, 0],
        ],
        path,
      ),
    ).loop(at(0, 0), { distanceMeters: 50_000 }),
  );
  expect(error).toMatchObject({ code: 'NoRoute', message: expect.stringContaining('No round trip of 50.0 km') });
});

test.each([undefined, 0, -5, Number.NaN, '5000', 1e9])('distanceMeters %s is refused', (distanceMeters) => {
  expect(failure(() => router.loop(start, { distanceMeters })).message).toMatch(
    /^distanceMeters is|is missing; expected distanceMeters/,
  );
});
