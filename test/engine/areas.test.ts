import { booleanPointInPolygon } from '@turf/turf';
import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { at, collection, failure, line, UNIT_METERS } from '../helpers/maps.ts';
import { box, cellOf, randomTown, totalsOf } from '../helpers/town.ts';

const road = (id, points, tags = {}) => line(points, { highway: 'residential', ...tags }, id);
const ring = Router.fromGeoJSON(
  collection(
    road('long', [
      [0, 0],
      [10, 0],
    ]),
    road('round', [
      [10, 0],
      [10, 3],
      [0, 3],
      [0, 0],
    ]),
  ),
);
const avoid = box(6, -0.03, 6.06, 0.03);
const units = (points, options) => ring.route(points, { avoid, ...options }).properties.distanceMeters / UNIT_METERS;

test.each(['auto', 'dijkstra', 'genetic'])('only the part of an edge that is inside is closed, for %s', (algorithm) => {
  expect(units([at(0, 1), at(5, 0)], { algorithm })).toBeCloseTo(6, 2);
  expect(units([at(1, 0), at(5, 0)], { algorithm })).toBeCloseTo(4, 2);
  expect(units([at(5, 0), at(7, 0)], { algorithm })).toBeCloseTo(24, 2);
});

test('a car turns round at a stop before the closed part', () => {
  expect(units([at(1, 0), at(5, 0), at(2, 0)])).toBeCloseTo(7, 2);
});

test('a point beside the area goes to where its road leaves it', () => {
  const { waypoints, notices } = ring.route([at(0, 0), at(6.01, -0.05)], { avoid }).properties;
  expect(1000 * waypoints[1].location[0]).toBeCloseTo(6, 2);
  expect(notices).toEqual([]);
});

test('an isochrone reaches up to the area from both sides', () => {
  for (const direction of ['from', 'to']) {
    const roadMeters = (point, meters) =>
      ring.isochrone(point, { avoid, meters, direction }).features[0].properties.roadMeters;
    expect(roadMeters(at(5, 0), 2 * UNIT_METERS) / UNIT_METERS).toBeCloseTo(3, 2);
    expect(roadMeters(at(5, 3), 30 * UNIT_METERS) / UNIT_METERS).toBeCloseTo(25.94, 2);
  }
});

test('a point inside an area has no route, and in a matrix spoils only its own cells', () => {
  const inside = at(6.03, 0);
  expect(failure(() => ring.route([at(0, 0), inside], { avoid }))).toMatchObject({
    code: 'NoRoute',
    message: expect.stringMatching(/Point 2 .* inside an avoided area/),
    details: { point: 1, reason: 'closure' },
  });
  const { weight, unsnapped } = ring.matrix([at(0, 0)], [inside, at(1, 0)], { avoid });
  expect([weight[0], weight[1] < Infinity, unsnapped[0].isAvoided]).toEqual([Infinity, true, true]);
});

test('a polygon that touches no road gives a notice, or an error if it fits when swapped', () => {
  const points = [at(0, 0), at(5, 0)];
  expect(ring.route(points, { avoid: box(4, 1, 5, 2) }).properties.notices).toMatchObject([
    { type: 'area-misses-roads', location: at(4, 1) },
  ]);
  expect(ring.route(points, { avoid: box(40, 40, 50, 50) }).properties.notices).toHaveLength(1);
  expect(failure(() => ring.route(points, { avoid: box(-1, 6, 1, 7) })).message).toMatch(/Swapped, it fits/);
});

test('routes equal those on a map from which the areas are cut out, keep out of them, and agree with matrices', () => {
  let routed = 0;
  for (let seed = 0; seed < 15; seed++) {
    const { router, features, random, points } = randomTown(seed, 6, { profile: 'any' });
    if (seed % 2) router.prepare();
    const [west, width] = [1 + 3 * random.float(), 0.02 + 0.2 * random.float()];
    const wall = box(west, -1, west + width, 3.5);
    const cut = features.flatMap(({ geometry: { coordinates } }) =>
      coordinates.slice(1).flatMap((b, i) => {
        const a = coordinates[i];
        const along = (share) => (share === 1 ? b : a.map((value, axis) => value + share * (b[axis] - value)));
        const cuts = [
          (west / 1000 - a[0]) / (b[0] - a[0]),
          ((west + width) / 1000 - a[0]) / (b[0] - a[0]),
          (0.0035 - a[1]) / (b[1] - a[1]),
        ];
        const shares = [0, ...cuts.filter((share) => share > 0 && share < 1).sort(), 1];
        return shares.slice(1).flatMap((to, j) =>
          booleanPointInPolygon(along((shares[j] + to) / 2), wall)
            ? []
            : {
                type: 'Feature',
                properties: {},
                geometry: { type: 'LineString', coordinates: [along(shares[j]), along(to)] },
              },
        );
      }),
    );
    const reference = Router.fromGeoJSON(collection(...cut), { profile: 'any', joinMeters: 0 });
    const stops = points(8).filter((point) => !booleanPointInPolygon(point, wall));
    const matrix = router.matrix(stops, undefined, { avoid: wall });
    stops.forEach((from, row) => {
      stops.forEach((to, column) => {
        const found = totalsOf(router, [from, to], { avoid: wall });
        expect(cellOf(matrix, row, column).weight).toBe(found.weight);
        if (found.weight === Infinity || matrix.movedCells[row * stops.length + column]) return;
        routed++;
        expect(Math.abs(found.distanceMeters - totalsOf(reference, [from, to]).distanceMeters)).toBeLessThan(0.3);
      });
    });
  }
  expect(routed).toBeGreaterThan(400);
});
