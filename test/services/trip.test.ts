import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { at, collection, drawn, failure, line } from '../helpers/maps.ts';
import { box, oneWayRing, randomTown, totalsOf } from '../helpers/town.ts';

const permutations = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, i) => permutations(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

test('stops on a one-way ring are visited in its order', () => {
  const { properties, geometry } = oneWayRing().trip([at(0.5, 0), at(0.5, 1), at(1, 0.5)]);
  expect(properties).toMatchObject({ order: [0, 2, 1], exact: true, distanceMeters: expect.closeTo(444.8, 1) });
  expect(properties.legs).toHaveLength(3);
  expect(geometry.coordinates.at(-1)).toEqual(geometry.coordinates[0]);
});

test('every shape of trip by car gets the best of all orders, by both methods, without turning round', () => {
  let trips = 0;
  for (let trial = 0; trial < 96; trial++) {
    const { router, points, random } = randomTown(trial, 5);
    const shape = { roundTrip: !!(trial & 1), fixedStart: !!(trial & 2), fixedEnd: !!(trial & 4) };
    const approaches = trial & 8 ? 'curb' : undefined;
    const stops = points(2 + random.below(4));
    const { weight, movedCells } = router.matrix(stops, undefined, { approaches });
    if (movedCells.length > 0 || !weight.every(Number.isFinite)) continue;
    const weightOf = (order) => {
      const visits = (shape.roundTrip ? [...order, order[0]] : order).map((stop) => stops[stop]);
      return totalsOf(router, visits, { approaches }).weight;
    };
    const startsAtFirst = shape.fixedStart || (shape.roundTrip && !shape.fixedEnd);
    const allowed = permutations([...stops.keys()]).filter(
      (order) => (!startsAtFirst || order[0] === 0) && (!shape.fixedEnd || order.at(-1) === stops.length - 1),
    );
    const least = Math.min(...allowed.map(weightOf));
    if (least === Infinity) continue;
    trips++;
    const [exact, genetic] = ['exact', 'genetic'].map(
      (method) => router.trip(stops, { ...shape, approaches, method }).properties,
    );
    for (const { order, weight } of [exact, genetic]) {
      expect(allowed.map(String)).toContain(String(order));
      expect(weight).toBe(weightOf(order));
      if (exact.exact) expect(weight).toBe(least);
    }
  }
  expect(trips).toBeGreaterThan(40);
});

test('a lorry goes round the block where it used to turn in the street', () => {
  const corners = [
    [0, 0],
    [4, 0],
    [4, 2],
    [0, 2],
    [0, 0],
  ];
  const router = Router.fromGeoJSON(collection(line(corners, { highway: 'residential' })), { profile: 'truck' });
  const metersOf = (options) => router.trip([at(1, 0), at(2, 0)], options).properties.distanceMeters;
  expect(metersOf({})).toBeCloseTo(12 * 111.195, 0);
  expect(metersOf({ continueStraight: false })).toBeCloseTo(2 * 111.195, 0);
  expect(metersOf({ profile: 'bike' })).toBeCloseTo(2 * 111.195, 0);
});

test('a car turns round at a stop beyond which there is only a one-way trap', async () => {
  const ways = { ab: {}, bc: {}, bd: {}, de: { oneway: 'yes' } };
  const { router, places } = await drawn('a b c\n  d e', { ways });
  expect(router.trip([places.a, places.d, places.c]).properties.distanceMeters).toBeCloseTo(6 * 111.195, 0);
});

test('the genetic algorithm finds the exact answer where direction counts', () => {
  let [trips, exactCount] = [0, 0];
  for (let seed = 0; seed < 30; seed++) {
    const { router, points } = randomTown(seed, 8);
    const [hub] = points(1);
    const stops = points(14).filter((stop) => totalsOf(router, [hub, stop, hub]).weight < Infinity);
    if (stops.length < 10) continue;
    const [exact, genetic] = ['exact', 'genetic'].map((method) => router.trip(stops, { method }).properties.weight);
    expect(genetic).toBeGreaterThanOrEqual(exact);
    trips++;
    if (genetic === exact) exactCount++;
  }
  expect(trips).toBeGreaterThan(15);
  expect(exactCount).toBe(trips);
});

test('the genetic algorithm finds the exact answer on roads, and the route costs what the matrix says', () => {
  let trips = 0;
  for (let seed = 0; seed < 25; seed++) {
    const { router, points } = randomTown(seed, 8, { profile: 'bike' });
    const closures = seed % 2 ? { avoid: box(3, 3, 4, 4) } : {};
    const [hub] = points(1);
    const stops = points(13).filter((stop) =>
      router.matrix([hub, stop], undefined, closures).weight.every(Number.isFinite),
    );
    if (stops.length < 10) continue;
    trips++;
    const exact = router.trip(stops, closures).properties;
    const genetic = router.trip(stops, { ...closures, method: 'genetic' }).properties;
    expect([exact.exact, genetic.exact]).toEqual([true, false]);
    expect(genetic.weight).toBeCloseTo(exact.weight, 5);
    const places = exact.waypoints.map(({ location }) => location);
    const matrix = router.matrix(places, places, closures);
    exact.legs.forEach(({ weight }, i) => {
      expect(weight).toBeCloseTo(matrix.weight[i * matrix.columns + i + 1], 3);
    });
  }
  expect(trips).toBeGreaterThan(15);
});

test('many stops along one street, some at one address, are swept in order', () => {
  const router = Router.fromGeoJSON(
    collection(
      line([
        [0, 0],
        [40, 0],
      ]),
    ),
  );
  const stops = Array.from({ length: 120 }, (_, i) => at((i * 17) % 40, 0));
  const { properties } = router.trip(stops, { roundTrip: false });
  expect(properties.distanceMeters).toBeCloseTo(39 * 111.195, 1);
  expect(properties.order.toSorted((a, b) => a - b)).toEqual([...stops.keys()]);
  expect(router.trip(stops, { roundTrip: false }).properties.order).toEqual(properties.order);
});

test('a stop on an island moves if the main roads are near, and is named if not', () => {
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
      line([
        [2, 5],
        [3, 5],
      ]),
    ),
  );
  const { waypoints, order } = router.trip([at(0, 0), at(9, 0), at(2.5, 0.25)]).properties;
  expect(waypoints[order.indexOf(2)].movedToMainNetwork).toBe(true);
  expect(failure(() => router.trip([at(0, 0), at(2.5, 5), at(9, 0)]))).toMatchObject({
    code: 'NoRoute',
    details: { point: 1 },
  });
});

test('bad requests', () => {
  const { router, points } = randomTown(1);
  expect(failure(() => router.trip(points(1))).code).toBe('InvalidInput');
  expect(failure(() => router.trip(points(3), { roundTrip: 'no' })).message).toMatch(/roundTrip is "no"/);
  expect(failure(() => router.trip(points(21), { method: 'exact' })).code).toBe('TooBig');
  expect(failure(() => router.trip(points(5001))).code).toBe('TooBig');
});
