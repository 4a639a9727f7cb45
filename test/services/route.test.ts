import * as turf from '@turf/turf';
import { describe, expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { open, SAMPLE_MAP } from '../../src/node/index.ts';
import { Random } from '../../src/random.ts';
import { at, collection, failure, line } from '../helpers/maps.ts';

const ALGORITHMS = ['dijkstra', 'astar', 'hierarchy', 'genetic'];
const routerOf = (lines, options = { profile: 'any', minimize: 'distance' }) =>
  Router.fromGeoJSON(collection(...lines), options);
const near = (value, digits = 1) => expect.closeTo(value, digits);
const place = (x, y) => at(x, y).map((degrees) => near(degrees, 9));

describe('snapping', () => {
  test('routes between points that are no vertices', () => {
    const { geometry, properties } = routerOf([
      line([
        [0, 0],
        [10, 0],
      ]),
    ]).route([at(2, 1), at(7, -1)]);
    expect(geometry.coordinates).toEqual([place(2, 0), place(7, 0)]);
    expect(properties).toMatchObject({ distanceMeters: near(556), durationSeconds: near(55.6), weight: near(556) });
    expect(properties.waypoints.map(({ snapMeters }) => snapMeters)).toEqual([near(111.2), near(111.2)]);
  });

  test('takes the nearest point of a road, not the nearest vertex', () => {
    const router = routerOf([
      line([
        [0, 0],
        [10, 0],
      ]),
      line([
        [5, 2],
        [5, 3],
      ]),
    ]);
    expect(router.route([at(5, 0.5), at(0, 0)]).properties.waypoints[0].location).toEqual(place(5, 0));
  });

  describe('beside an island', () => {
    const router = routerOf([
      line([
        [0, 0],
        [10, 0],
      ]),
      line([
        [2, 0.3],
        [3, 0.3],
      ]),
      line([
        [2, 2],
        [3, 2],
      ]),
    ]);

    test('moves to the main network and says so', () => {
      const { distanceMeters, waypoints } = router.route([at(2.5, 0.25), at(9, 0)]).properties;
      expect(distanceMeters).toBeCloseTo(722.8, 1);
      expect(waypoints).toMatchObject([
        { location: place(2.5, 0), movedToMainNetwork: true },
        { movedToMainNetwork: false },
      ]);
    });

    test('still routes on the island', () => {
      expect(router.route([at(2.1, 0.25), at(2.9, 0.25)]).geometry.coordinates).toEqual([
        place(2.1, 0.3),
        place(2.9, 0.3),
      ]);
    });

    test('does not move more than 50 m farther, nor past maxSnapMeters', () => {
      expect(failure(() => router.route([at(2.5, 2), at(9, 0)])).code).toBe('NoRoute');
      expect(failure(() => router.route([at(2.5, 0.25), at(9, 0)], { maxSnapMeters: 10 })).code).toBe('NoRoute');
    });
  });

  test('leaves a one-way trap only when it must', () => {
    const router = routerOf(
      [
        line(
          [
            [0, 0],
            [5, 0],
            [10, 0],
          ],
          { highway: 'primary' },
        ),
        line(
          [
            [5, 0],
            [5, 0.3],
          ],
          { highway: 'primary', oneway: 'yes' },
        ),
      ],
      {},
    );
    const moved = (points) => router.route(points).properties.waypoints.map((point) => point.movedToMainNetwork);
    expect(moved([at(0, 0), at(5, 0.2)])).toEqual([false, false]);
    expect(moved([at(5, 0.2), at(0, 0)])).toEqual([true, false]);
  });

  test('follows the great circle of a long segment', () => {
    const lane = turf.lineString([
      [-60, 50],
      [60, 50],
    ]);
    const middle = turf.midpoint(...lane.geometry.coordinates).geometry.coordinates;
    const { distanceMeters, waypoints } = routerOf([lane]).route([[-60, 50], middle]).properties;
    expect(waypoints[1].snapMeters).toBeLessThan(0.01);
    expect(distanceMeters).toBeCloseTo(turf.length(lane, { units: 'meters' }) / 2, 1);
  });

  test('agrees with Turf on random crooked lines', () => {
    const random = new Random(1);
    for (const [lon, lat, span] of [
      [11, 57, 0.005],
      [-70, -33, 0.05],
      [179.99, 70, 0.02],
    ]) {
      const point = () => [lon + span * random.float(), lat + span * random.float()];
      const lines = Array.from({ length: 12 }, () => turf.lineString(Array.from({ length: 9 }, point)));
      const router = routerOf(lines, { profile: 'any', joinMeters: 0 });
      for (let i = 0; i < 60; i++) {
        const query = point();
        const expected = Math.min(...lines.map((road) => turf.pointToLineDistance(query, road, { units: 'meters' })));
        expect(router.route([query, query]).properties.waypoints[0].snapMeters).toBeCloseTo(expected, 1);
      }
    }
  });
});

describe.each(ALGORITHMS)('%s', (algorithm) => {
  const meters = (router, ...points) =>
    router.route(
      points.map(([x, y]) => at(x, y)),
      { algorithm },
    ).properties.distanceMeters;

  test('takes the shorter of two parallel roads, in either order', () => {
    const lines = [
      line([
        [0, 0],
        [1, 3],
        [2, 0],
      ]),
      line([
        [0, 0],
        [1, 0],
        [2, 0],
      ]),
      line([
        [-1, 0],
        [0, 0],
      ]),
      line([
        [2, 0],
        [3, 0],
      ]),
    ];
    for (const order of [lines, lines.toReversed()])
      expect(meters(routerOf(order), [-1, 0], [3, 0])).toBeCloseTo(444.8, 1);
  });

  test('goes round a one-way ring to a point behind the start', () => {
    const ring = routerOf(
      [
        line(
          [
            [0, 0],
            [1, 0],
            [1, 1],
            [0, 1],
            [0, 0],
          ],
          { highway: 'primary', oneway: 'yes' },
        ),
      ],
      {},
    );
    expect(meters(ring, [0.75, 0], [0.25, 0])).toBeCloseTo(389.2, 1);
    expect(meters(ring, [0.25, 0], [0.75, 0])).toBeCloseTo(55.6, 1);
    expect(meters(ring, [0.25, 0], [0.25, 0])).toBe(0);
    expect(meters(ring, [0, 0], [0.5, 0], [0, 0])).toBeCloseTo(444.8, 1);
  });

  test('takes a fast detour over a slow straight road', () => {
    const [end, apex] = [
      [8.9932, 0],
      [4.4966, 4.4966],
    ];
    const lines = [
      line([[0, 0], end], { highway: 'residential' }),
      line([[0, 0], apex], { highway: 'trunk' }),
      line([apex, end], { highway: 'trunk' }),
    ];
    const router = routerOf(lines, { profile: 'any', speeds: { residential: 30, trunk: 100 } });
    expect(router.route([at(0, 0), at(...end)], { algorithm }).properties.durationSeconds).toBeCloseTo(50.9, 1);
  });
});

test('repeated points give legs of no length', () => {
  const route = routerOf([
    line(
      [
        [0, 0],
        [1, 0],
        [2, 0],
      ],
      {},
      'a',
    ),
  ]).route([at(0, 0), at(0, 0), at(1.5, 0), at(1.5, 0)], { steps: true });
  expect(route.properties.legs.map((leg) => leg.distanceMeters)).toEqual([0, near(166.8), 0]);
  expect(route.properties.legs[2].steps.map(({ type }) => type)).toEqual(['depart', 'arrive']);
  expect(route.properties.sourceIds).toEqual(['a']);
  expect(route.geometry.coordinates).toEqual([place(0, 0), place(1, 0), place(1.5, 0)]);
});

describe('bad points', () => {
  const berlin = routerOf([
    turf.lineString([
      [13.4, 52.5],
      [13.41, 52.5],
    ]),
  ]);
  const good = [13.405, 52.5];

  test.each([
    [[[52.5, 13.4], good], 'NoSegment', /Point 1 .* is 5\d{3} km from .* swapped point 13.4,52.5 fits/],
    [[good, [13.4, 52.6]], 'NoSegment', /Point 2 .* is 11.1 km from .* limit is 5.0 km.*spans 13.4,52.5 to 13.41,52.5/],
    [[good, [35.6, 139.7]], 'InvalidInput', /swapped/],
    [[good, [390_000, 5_820_000]], 'InvalidInput', /projected/],
    [[good, [Number.NaN, 52.5]], 'InvalidInput', /Point 2 is \[NaN, 52.5\]/],
    [[good, ['13.4', '52.5']], 'InvalidInput', /two finite numbers/],
    [[good, null], 'InvalidInput', /Point 2 is null/],
    [[good], 'InvalidInput', /at least two/],
  ])('%j', (points, code, message) => {
    expect(failure(() => berlin.route(points))).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test('a longitude from a wrapped web map is taken', () => {
    expect(berlin.route([[13.4 - 360, 52.5], good]).properties.waypoints[0].snapMeters).toBe(0);
  });
});

test('on the sample, exact algorithms agree, and lines and steps are as long as the distance', async () => {
  const router = (await open(SAMPLE_MAP)).prepare();
  const random = new Random(2);
  const point = () => [11.94 + 0.06 * random.float(), 57.68 + 0.03 * random.float()];
  let routed = 0;
  for (let i = 0; i < 60; i++) {
    const points = Array.from({ length: 2 + (i % 2) }, point);
    if (router.matrix(points).weight.includes(Infinity)) continue;
    const route = router.route(points, { steps: true });
    const { weight, distanceMeters, durationSeconds, legs, algorithm } = route.properties;
    const steps = legs.flatMap((leg) => leg.steps);
    expect(algorithm).toBe('hierarchy');
    for (const other of ['astar', 'dijkstra'])
      expect(router.route(points, { algorithm: other }).properties.weight).toBe(weight);
    expect(turf.length(route, { units: 'meters' })).toBeCloseTo(distanceMeters, 1);
    expect(
      steps.reduce((sum, step) => sum + turf.length(turf.lineString(step.coordinates), { units: 'meters' }), 0),
    ).toBeCloseTo(distanceMeters, 1);
    expect(steps.reduce((sum, step) => sum + step.durationSeconds, 0)).toBeCloseTo(durationSeconds, 1);
    routed++;
  }
  expect(routed).toBeGreaterThan(45);
});

test('a point on a junction is not on an arc that passes over it', async () => {
  const encode = (text) => new TextEncoder().encode(text);
  const coordinates = encode('p aux sp co 3\nv 1 0 0\nv 2 1000 0\nv 3 2000 0\n');
  const router = await Router.load(encode('p sp 3 3\na 1 3 2\na 1 2 50\na 2 3 70\n'), { coordinates });
  expect(router.route([at(1, 0), at(2, 0)]).properties.weight).toBe(70);
  expect(router.route([at(0, 0), at(1, 0)]).properties.weight).toBe(50);
});

test("a router's own algorithm and snap limit hold unless a request has others", () => {
  const router = routerOf(
    [
      line([
        [0, 0],
        [9, 0],
      ]),
    ],
    { algorithm: 'dijkstra', maxSnapMeters: 20_000 },
  );
  const points = [at(0, 100), at(9, 0)];
  expect(router.route(points).properties.algorithm).toBe('dijkstra');
  expect(router.route(points, { algorithm: 'genetic', seed: 1.8e12 }).properties.algorithm).toBe('genetic');
  expect(router.withProfile({ profile: 'foot' }).matrix(points).distanceMeters[1]).toBeCloseTo(1000.8, 1);
  expect(failure(() => router.route(points, { maxSnapMeters: 9 })).code).toBe('NoSegment');
});
