import { booleanPointInPolygon } from '@turf/turf';
import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { judgeArea, roadSamples } from '../helpers/isochrones.ts';
import { at, collection, drawn, failure, line, UNIT_METERS } from '../helpers/maps.ts';
import { expectValidArea } from '../helpers/polygons.ts';
import { box, oneWayRing, randomTown } from '../helpers/town.ts';

const inUnits = ({ geometry }) =>
  geometry.coordinates.map((road) =>
    road.map((position) => position.map((degrees) => +(1000 * degrees).toFixed(3) + 0)),
  );
const holds = (area, x, y) => booleanPointInPolygon(at(x, y), area);

test('road lines are cut where the limit falls inside an edge', () => {
  const router = Router.fromGeoJSON(
    collection(
      line([
        [0, 0],
        [10, 0],
      ]),
    ),
    { profile: 'any' },
  );
  const { features } = router.isochrone(at(4, 1), { seconds: [UNIT_METERS / 10, UNIT_METERS / 2], roads: true });
  expect(features.map(({ properties }) => [properties.kind, Math.round(properties.roadMeters)])).toEqual([
    ['area', 1001],
    ['area', 222],
    ['roads', 1001],
    ['roads', 222],
  ]);
  expect(inUnits(features[2])).toEqual([
    [
      [0, 0],
      [9, 0],
    ],
  ]);
  expect(inUnits(features[3])).toEqual([
    [
      [3, 0],
      [5, 0],
    ],
  ]);
  expect([2.9, 3.05, 4.95, 5.1].map((x) => holds(features[1], x, 0))).toEqual([false, true, true, false]);
});

test('on one-way streets, from and to differ', () => {
  const roads = (direction) =>
    inUnits(oneWayRing().isochrone(at(0.5, 0), { meters: UNIT_METERS, direction, roads: true }).features[1])
      .flat()
      .map(String);
  expect(roads('from')).toContain('1,0.5');
  expect(roads('from')).not.toContain('0,0');
  expect(roads('to')).toContain('0,0.5');
  expect(roads('to')).not.toContain('1,0');
});

test('a limit in metres follows the shortest way, not the fastest', () => {
  const roads = collection(
    line(
      [
        [0, 0],
        [2, 0],
      ],
      { highway: 'service' },
    ),
    line(
      [
        [0, 0],
        [1, 1],
        [2, 0],
      ],
      { highway: 'trunk' },
    ),
    line(
      [
        [2, 0],
        [9, 0],
      ],
      { highway: 'service' },
    ),
  );
  const { features } = Router.fromGeoJSON(roads).isochrone(at(0, 0), { meters: 5 * UNIT_METERS, roads: true });
  expect(inUnits(features[1])).toContainEqual([
    [2, 0],
    [5, 0],
  ]);
});

test('a closed district becomes a hole', () => {
  const { router } = randomTown(3, 12, { profile: 'any' });
  const [area] = router.isochrone(at(1, 1), { minutes: 60, avoid: box(4.5, 4.5, 6.5, 6.5) }).features;
  expectValidArea(area);
  expect(holds(area, 5.5, 5.5)).toBe(false);
  expect(area.geometry.coordinates.some((rings) => rings.length > 1)).toBe(true);
  expect(holds(router.isochrone(at(1, 1), { minutes: 60 }).features[0], 5.5, 5.5)).toBe(true);
});

test('points far apart each keep their detail, and the antimeridian is no edge', () => {
  const roads = collection(
    line([
      [0, 0],
      [10, 0],
    ]),
    line([
      [179_995, 0],
      [180_000, 0],
    ]),
    line([
      [-180_000, 0],
      [-179_995, 0],
    ]),
  );
  const router = Router.fromGeoJSON(roads, { profile: 'any' });
  const [area] = router.isochrone([at(5, 0), at(179_999, 0)], { meters: 2 * UNIT_METERS }).features;
  expectValidArea(area);
  expect([6.9, 7.1, 179_996.9, 179_997.1, 180_000.9, 180_001.1].map((x) => holds(area, x, 0))).toEqual([
    true,
    false,
    false,
    true,
    true,
    false,
  ]);
});

test('in random towns the areas are valid, nested and agree with the matrix', () => {
  for (let seed = 0; seed < 6; seed++) {
    const { router, points } = randomTown(seed, 14, { profile: ['car', 'bike', 'foot'][seed % 3] });
    const origins = points(1 + (seed % 2));
    const direction = seed < 3 ? 'from' : 'to';
    const limits = seed % 3 === 2 ? { meters: [400, 410, 800] } : { seconds: [100, 103, 200] };
    const { features } = router.isochrone(origins, { ...limits, direction });
    const samples = roadSamples(router, 1500);
    features.forEach((area, i) => {
      expectValidArea(area);
      const { covered, precise } = judgeArea(router, origins, area, samples, { direction });
      expect(covered, `seed ${seed}`).toBeGreaterThanOrEqual(0.99);
      expect(precise, `seed ${seed}`).toBeGreaterThanOrEqual(0.9);
      const corners = area.geometry.coordinates.flat(2).filter((_, corner) => corner % 10 === 0);
      if (i > 0) expect(corners.filter((corner) => !booleanPointInPolygon(corner, features[i - 1]))).toEqual([]);
    });
  }
});

test.each([
  [undefined, /no limit/],
  [{ minutes: 5, meters: 100 }, /minutes and meters/],
  [{ seconds: [10, -1] }, /above 0/],
  [{ seconds: '10' }, /above 0/],
  [{ seconds: 10, direction: 'back' }, /from, to/],
])('%j is refused', (options, message) => {
  expect(failure(() => oneWayRing().isochrone(at(0, 0), options)).message).toMatch(message);
});

test.each([
  ['time', 'from'],
  ['time', 'to'],
  ['distance', 'from'],
  ['distance', 'to'],
])('a timed road is reached at its own speed, and is no way through: least %s, %s', async (minimize, direction) => {
  const timed = { 'motor_vehicle:conditional': 'no @ (07:00-09:00)', maxspeed: '36' };
  const { router, places } = await drawn(
    `
    s a b c d

    e       f`,
    { ways: { sa: {}, ab: timed, bc: timed, cd: {}, se: {}, ef: {}, fd: {} } },
    { minimize },
  );
  const reach = (from, limit) => router.isochrone(places[from], { ...limit, direction, roads: true });
  const unitsOf = ({ features }) => features[0].properties.roadMeters / UNIT_METERS;
  const ends = direction === 'from' ? [places.s, places.d] : [places.d, places.s];
  const { durationSeconds, distanceMeters } = router.route(ends).properties;
  expect(distanceMeters / UNIT_METERS).toBeCloseTo(8, 2);
  // With a limit just short of the way round, `cd` is the one road that is not reached.
  for (const limit of [{ seconds: 0.99 * durationSeconds }, { meters: 0.99 * distanceMeters }]) {
    expect(unitsOf(reach('s', limit))).toBeGreaterThan(10.8);
    expect(unitsOf(reach('s', limit))).toBeLessThan(11);
  }
  expect(unitsOf(reach('b', { meters: 1.5 * UNIT_METERS }))).toBeCloseTo(3, 2);
  expect(reach('b', { seconds: 60 }).notices.map(({ type }) => type)).toContain('timed-road');
});
