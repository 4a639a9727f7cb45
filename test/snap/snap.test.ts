import { describe, expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { at, collection, failure, line, UNIT_METERS } from '../helpers/maps.ts';
import { cellOf, randomTown, totalsOf } from '../helpers/town.ts';

const road = (id, points, tags = {}) => line(points, { highway: 'residential', ...tags }, id);
const units = (route) => Math.round((10 * route.properties.distanceMeters) / UNIT_METERS) / 10;

describe.each([
  ['tunnel', { tunnel: 'yes' }],
  ['ferry', { highway: undefined, route: 'ferry', motorcar: 'yes' }],
])('a %s', (_, tags) => {
  const router = Router.fromGeoJSON(
    collection(
      road('street', [
        [0, 0],
        [0, 1],
        [10, 1],
      ]),
      road(
        'other',
        [
          [0, 0],
          [10, 0],
        ],
        tags,
      ),
    ),
  );
  const lastRoad = (goal, options) => router.route([at(0, 0.5), goal], options).properties.sourceIds.at(-1);

  test('gets a point only if that lies on it, or no street is in reach', () => {
    expect(lastRoad(at(5, 0.05))).toBe('street');
    expect(lastRoad(at(5, 0.008))).toBe('other');
    expect(lastRoad(at(5, 0.05), { maxSnapMeters: 50 })).toBe('other');
  });

  test('can be entered from a point at its mouth', () => {
    expect(router.route([at(0.1, -0.1), at(5, 0)]).properties.sourceIds).toEqual(['other']);
  });
});

test('a point on a cut-off street is not moved into the tunnel below', () => {
  const router = Router.fromGeoJSON(
    collection(
      road(
        'tunnel',
        [
          [0, 0],
          [20, 0],
        ],
        { tunnel: 'yes' },
      ),
      road('yard', [
        [9, 0.1],
        [10, 0.1],
      ]),
    ),
  );
  expect(failure(() => router.route([at(0, 0), at(9.5, 0.1)])).code).toBe('NoRoute');
});

test('how far a point may move suits the size of the map', () => {
  const mapOf = (length) =>
    Router.fromGeoJSON(
      collection(
        road('main', [
          [0, 0],
          [length, 0],
        ]),
        road('cut off', [
          [0.1, 0.1],
          [0.3, 0.1],
        ]),
      ),
    );
  const points = [at(0, 0), at(0.2, 0.1)];
  expect(mapOf(10).route(points).properties.waypoints[1].movedToMainNetwork).toBe(true);
  expect(failure(() => mapOf(0.6).route(points)).code).toBe('NoRoute');
});

test('points come as Turf and map libraries have them', () => {
  const { router } = randomTown(1);
  const [from, to] = [at(1, 1), at(4, 4)];
  const point = { type: 'Point', coordinates: to };
  for (const goal of [point, { type: 'Feature', properties: {}, geometry: point }, { lng: to[0], lat: to[1] }]) {
    expect(router.route([from, goal])).toEqual(router.route([from, to]));
    expect(router.isochrone(goal, { meters: 200 })).toEqual(router.isochrone(to, { meters: 200 }));
  }
  expect(failure(() => router.route([from, { lng: 1 }])).message).toMatch(/Point 2 is an object; expected/);
});

describe('approaches', () => {
  const block = (tags) =>
    collection(
      road(
        'block',
        [
          [0, 0],
          [4, 0],
          [4, 2],
          [0, 2],
          [0, 0],
        ],
        tags,
      ),
    );
  const [start, south, north] = [at(1, 0), at(3, -0.1), at(3, 0.1)];
  const curb = { approaches: ['unrestricted', 'curb'] };

  test('curb arrives with the point on the driving side', () => {
    const right = Router.fromGeoJSON(block(), { drivingSide: 'right' });
    const left = right.withProfile({ drivingSide: 'left' });
    expect([south, north].map((goal) => units(right.route([start, goal], curb)))).toEqual([2, 10]);
    expect([south, north].map((goal) => units(left.route([start, goal], curb)))).toEqual([10, 2]);
    expect(units(right.route([start, north], { approaches: ['unrestricted', 'opposite'] }))).toBe(2);
  });

  test('either side of a one-way street will do', () => {
    expect(units(Router.fromGeoJSON(block({ oneway: 'yes' })).route([start, north], curb))).toBe(2);
  });

  test('the two sides of one street are a way apart', () => {
    const router = Router.fromGeoJSON(
      collection(
        road('street', [
          [0, 0],
          [4, 0],
        ]),
      ),
    );
    expect(units(router.route([south, north], { approaches: 'curb' }))).toBe(2);
  });

  test('a list of another length is refused', () => {
    const error = failure(() => Router.fromGeoJSON(block()).route([start, south, north], curb));
    expect(error.message).toMatch(/approaches has 2 items; expected one, or 3/);
  });

  test('every cell of a matrix is its route', () => {
    for (let seed = 0; seed < 10; seed++) {
      const { router, points } = randomTown(seed);
      if (seed % 2) router.prepare();
      const stops = points(8);
      const matrix = router.matrix(stops, undefined, { approaches: 'curb' });
      expect(matrix.weight).not.toEqual(router.matrix(stops).weight);
      stops.forEach((from, row) => {
        stops.forEach((to, column) => {
          expect(cellOf(matrix, row, column).weight).toBe(totalsOf(router, [from, to], { approaches: 'curb' }).weight);
        });
      });
    }
  });
});
