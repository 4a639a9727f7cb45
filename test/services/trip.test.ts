import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { Random } from '../../src/random.ts';
import { bestOrder } from '../../src/services/trip/stop-order.ts';
import { at, collection, failure, line } from '../helpers/maps.ts';
import { box, oneWayRing, randomTown } from '../helpers/town.ts';

const permutations = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, i) => permutations(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

const costOf = ({ size, costs }, order, roundTrip) =>
  (roundTrip ? [...order, order[0]] : order).reduce(
    (sum, to, i, all) => (i ? sum + costs[all[i - 1] * size + to] : 0),
    0,
  );

test('stops on a one-way ring are visited in its order', () => {
  const { properties, geometry } = oneWayRing().trip([at(0.5, 0), at(0.5, 1), at(1, 0.5)]);
  expect(properties).toMatchObject({ order: [0, 2, 1], exact: true, distanceMeters: expect.closeTo(444.8, 1) });
  expect(properties.legs).toHaveLength(3);
  expect(geometry.coordinates.at(-1)).toEqual(geometry.coordinates[0]);
});

test('every shape of trip gets the best of all orders, by both methods', () => {
  const random = new Random(1);
  for (let trial = 0; trial < 96; trial++) {
    const size = 2 + random.below(6);
    const costs = Float64Array.from({ length: size * size }, () =>
      random.float() < 0.1 ? Infinity : random.below(100),
    );
    const table = { size, costs };
    const shape = { roundTrip: !!(trial & 1), fixedStart: !!(trial & 2), fixedEnd: !!(trial & 4) };
    const allowed = permutations([...Array(size).keys()]).filter(
      (order) => (!shape.fixedStart || order[0] === 0) && (!shape.fixedEnd || order.at(-1) === size - 1),
    );
    const least = Math.min(...allowed.map((order) => costOf(table, order, shape.roundTrip)));
    for (const method of ['exact', 'genetic']) {
      const { order } = bestOrder(table, { ...shape, method });
      expect(allowed.map(String)).toContain(String(order));
      expect(costOf(table, order, shape.roundTrip)).toBe(least);
    }
  }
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
