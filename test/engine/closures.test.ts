import { booleanIntersects, circle } from '@turf/turf';
import { describe, expect, test } from 'vitest';
import { Area } from '../../src/engine/closures/area.ts';
import { Router } from '../../src/index.ts';
import { at, collection, drawn, failure, line } from '../helpers/maps.ts';
import { box, randomTown, totalsOf } from '../helpers/town.ts';

const threeWays = (tags) =>
  drawn(
    `s a       b t
       c       d
       e       f`.replace(/\n {7}/g, '\n  '),
    { ways: { sa: {}, ab: { maxspeed: '50', ...tags }, bt: {}, acdb: {} } },
  );

describe('avoid', () => {
  test.each([
    [{ toll: 'yes' }, 'tolls'],
    [{ 'toll:motorcar': 'yes' }, ['toll']],
    [{ highway: 'motorway' }, ['motorways']],
    [{ highway: undefined, route: 'ferry', motorcar: 'yes', duration: '00:00:05' }, 'ferries'],
    [{}, 2],
    [{}, ['2']],
    [{}, 'way/2'],
    [{}, { id: 2 }],
    [{}, box(2, -0.5, 3, 0.5)],
    [{}, [collection({ type: 'Feature', properties: {}, geometry: box(2, -0.5, 3, 0.5) }), 'tolls']],
  ])('a road with %j is closed by %j, for that request alone', async (tags, avoid) => {
    const { taken, router } = await threeWays(tags);
    router.prepare();
    for (const algorithm of ['auto', 'astar', 'dijkstra', 'genetic'])
      expect(taken('st', { avoid, algorithm })).toBe('sa acdb bt');
    expect(taken('st')).toBe('sa ab bt');
  });

  test('auto takes the hierarchy once it is prepared', async () => {
    const { route, router, places } = await threeWays({ toll: 'no' });
    expect(route('st', { avoid: 2 }).properties.algorithm).toBe('astar');
    router.prepare();
    expect(route('st', { avoid: 2 }).properties).toMatchObject({ algorithm: 'hierarchy', sourceIds: [1, 4, 3] });
    expect(route('st', { avoid: 'tolls' }).properties).toMatchObject({ algorithm: 'hierarchy', sourceIds: [1, 2, 3] });
    expect(router.matrix([places.s], [places.t], { avoid: 2 }).algorithm).toBe('hierarchy');
  });

  test('snapping skips closed edges, and leaves a road that the closure has cut off', () => {
    const road = (points, id) => line(points, {}, id);
    const router = Router.fromGeoJSON(
      collection(
        road(
          [
            [0, 0],
            [5, 0],
            [10, 0],
          ],
          'main',
        ),
        road(
          [
            [5, 0],
            [5, 0.3],
          ],
          'gate',
        ),
        road(
          [
            [5, 0.3],
            [2, 0.3],
          ],
          'yard',
        ),
      ),
    );
    const start = (avoid) => router.route([at(3, 0.25), at(9, 0)], { avoid }).properties.waypoints[0];
    expect(start('yard')).toMatchObject({ snapMeters: expect.closeTo(27.8, 1), movedToMainNetwork: false });
    expect(start('gate')).toMatchObject({ snapMeters: expect.closeTo(27.8, 1), movedToMainNetwork: true });
  });

  test('polygons with holes close the edges that Turf finds them to touch', () => {
    for (let seed = 0; seed < 20; seed++) {
      const { router, features, point, random } = randomTown(seed);
      const [centre, radius] = [point(), 0.02 + 0.3 * random.float()];
      const area = circle(centre, radius, { steps: 7 });
      area.geometry.coordinates.push(circle(centre, 0.7 * radius, { steps: 9 }).geometry.coordinates[0]);
      const { network } = router.engine;
      const ids = new Area(area.geometry.coordinates)
        .spansOn(network)
        .map(([edge]) => network.sourceId(network.arrays.edgeRoad[edge]));
      expect(new Set(ids)).toEqual(
        new Set(features.filter((road) => booleanIntersects(road, area)).map(({ id }) => id)),
      );
    }
  });

  test('an area across the antimeridian', () => {
    const router = Router.fromGeoJSON(
      collection(
        line([
          [-179_990, 0],
          [-179_980, 0],
        ]),
        line([
          [-179_990, 5],
          [-179_980, 5],
        ]),
      ),
    );
    const avoid = box(179_000, -1, 181_000, 1);
    expect(router.route([at(-179_989, 2), at(-179_981, 2)], { avoid }).properties.sourceIds).toEqual([1]);
    expect(failure(() => router.route([at(-179_989, 0), at(-179_981, 2)], { avoid })).code).toBe('NoRoute');
  });

  test.each([
    [{ avoid: 'tols' }, /No road .* "tols".*tolls/],
    [{ avoid: [true] }, /avoid holds true/],
    [{ avoid: { type: 'Point', coordinates: [0, 0] } }, /"Point"; expected a Polygon/],
    [{ avoid: { type: 'Polygon', coordinates: [[0, 0]] } }, /position 0; expected/],
    [{ avoid: box(0, 0, 5e8, 6e9) }, /in degrees/],
    [{ speedFactors: { 2: 0 } }, /above 0, up to 1/],
    [{ speedFactors: { 2: 1.5 } }, /above 0, up to 1/],
    [{ speedFactors: 0.5 }, /by road id/],
  ])('%j is refused', async (options, message) => {
    const { route } = await threeWays({});
    expect(failure(() => route('st', options))).toMatchObject({
      code: 'InvalidInput',
      message: expect.stringMatching(message),
    });
  });
});

test('a speed factor stretches the duration, and moves the route only where time is minimised', () => {
  const roads = collection(
    line(
      [
        [0, 0],
        [1, 0],
      ],
      {},
      'a',
    ),
    line(
      [
        [0, 0],
        [0.5, 1],
        [1, 0],
      ],
      {},
      'b',
    ),
  );
  const router = Router.fromGeoJSON(roads, { profile: 'any' });
  const route = (factor, minimize) =>
    router.route([at(0, 0), at(1, 0)], { speedFactors: new Map([['a', factor]]), minimize }).properties;
  expect(route(0.5)).toMatchObject({ sourceIds: ['a'], durationSeconds: 22.239 });
  expect(route(0.1).sourceIds).toEqual(['b']);
  expect(route(0.1, 'distance')).toMatchObject({ sourceIds: ['a'], durationSeconds: 111.195 });
});

test('routes equal those on a map whose roads are really gone or slow', () => {
  let routed = 0;
  for (let seed = 0; seed < 15; seed++) {
    const { router, features, random, points } = randomTown(seed, 7, { profile: 'any' });
    const avoid = Array.from({ length: 10 }, () => random.pick(features).id);
    const speedFactors = Object.fromEntries(Array.from({ length: 20 }, () => [random.pick(features).id, 0.25]));
    const changed = Router.fromGeoJSON(collection(...features.filter(({ id }) => !avoid.includes(id))), {
      profile: { extends: 'any', road: (_, { id }) => ({ speedKmh: 36 * (speedFactors[id] ?? 1) }) },
    });
    router.prepareLandmarks();
    for (let pair = 0; pair < 20; pair++) {
      const ends = points(2);
      const expected = totalsOf(changed, ends, { algorithm: 'dijkstra' });
      if (expected.weight < Infinity) routed++;
      for (const landmarks of [true, false]) {
        expect(totalsOf(router, ends, { avoid, speedFactors, landmarks }).durationSeconds).toBeCloseTo(
          expected.durationSeconds,
          2,
        );
      }
    }
  }
  expect(routed).toBeGreaterThan(200);
});

test('equal closures share their weights, and a changed one does not', () => {
  const { router } = randomTown(1);
  const area = box(1, 1, 2, 2);
  const { arrays } = router.queryGraphFor({ avoid: [area, 5] });
  expect(router.queryGraphFor({ avoid: [box(1, 1, 2, 2), 5] }).arrays).toBe(arrays);
  area.coordinates[0][2] = at(5, 5);
  expect(router.queryGraphFor({ avoid: [area, 5] }).arrays).not.toBe(arrays);
  expect(router.queryGraphFor({ avoid: ['tolls', 'ferry', 'toll'] })).toBe(
    router.queryGraphFor({ avoid: ['ferries', 'tolls'] }),
  );
});

describe('landmarks', () => {
  test('keep A* exact on turn graphs, with vias and closures', () => {
    for (let seed = 0; seed < 15; seed++) {
      const { router, points } = randomTown(seed);
      router.prepareLandmarks();
      if (seed % 2) router.prepare();
      for (let trial = 0; trial < 30; trial++) {
        const stops = points(2 + (trial % 2));
        const options = { algorithm: 'astar', avoid: trial % 3 ? [] : box(2, 2, 3, 3) };
        expect(totalsOf(router, stops, options)).toEqual(
          totalsOf(router, stops, { ...options, algorithm: 'dijkstra' }),
        );
      }
    }
  });

  test('guide requests with closures only once they are prepared, however many came before', () => {
    const { router } = randomTown(2, 30);
    const work = (options) => router.route([at(2, 2), at(27, 25)], options).properties.settledVertices;
    const plain = work({ avoid: 1, landmarks: false });
    for (let i = 0; i < 200; i++) work({ avoid: 1 });
    expect(work({ avoid: 1 })).toBe(plain);
    router.prepareLandmarks();
    expect(work({ avoid: 1 })).toBeLessThan(plain / 3);
    expect(work({ avoid: 1, landmarks: false })).toBe(plain);
  });
});
