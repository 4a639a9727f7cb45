// Every service on the hierarchy under closures, against Dijkstra's algorithm under the same closures.
import { writeFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { RoutingError } from '../../src/index.ts';
import { expectGoodAlternatives } from '../helpers/alternatives.ts';
import { writePairs } from '../helpers/batch.ts';
import { scratchFolder, wayloom } from '../helpers/cli.ts';
import { box, randomTown, totalsOf } from '../helpers/town.ts';

const file = scratchFolder();

function closuresIn({ features, random }) {
  const ids = (most) => Array.from({ length: 1 + random.below(most) }, () => random.pick(features).id);
  const [x, y] = [6 * random.float(), 6 * random.float()];
  return {
    avoid: [...ids(6), box(x, y, x + random.float(), y + random.float())],
    speedFactors: Object.fromEntries(ids(25).map((id) => [id, random.pick([0.1, 0.5, 0.9])])),
  };
}

/** Calls `check` with three sets of closures on each of some towns, as options for either search. */
function forEachClosure(check) {
  for (let seed = 0; seed < 10; seed++) {
    const town = randomTown(seed, 8, { minimize: seed % 3 ? 'time' : 'distance' });
    town.router.prepare();
    for (let set = 0; set < 3; set++) {
      const closures = closuresIn(town);
      check(town, { ...closures, algorithm: 'hierarchy' }, { ...closures, algorithm: 'dijkstra' });
    }
  }
}

test('routes, with and without a via point', () => {
  let [routed, changed] = [0, 0];
  forEachClosure(({ router, points }, fast, slow) => {
    for (let trial = 0; trial < 20; trial++) {
      const stops = points(2 + (trial % 2));
      const expected = totalsOf(router, stops, slow);
      // Round a block is as far either way, but not as quick.
      const { weight, distanceMeters } = expected;
      expect(totalsOf(router, stops, fast)).toMatchObject({ weight, distanceMeters });
      if (expected.weight === Infinity) continue;
      routed++;
      if (expected.weight !== totalsOf(router, stops).weight) changed++;
    }
  });
  expect(routed).toBeGreaterThan(400);
  expect(changed).toBeGreaterThan(routed / 2);
});

test('matrices', () => {
  let routed = 0;
  forEachClosure(({ router, points }, fast, slow) => {
    const [sources, targets] = [points(7), points(9)];
    const expected = router.matrix(sources, targets, slow);
    expect(router.matrix(sources, targets, fast)).toEqual({ ...expected, algorithm: 'hierarchy' });
    routed += expected.weight.filter(Number.isFinite).length;
  });
  expect(routed).toBeGreaterThan(1400);
});

test('alternatives begin with the best route, and keep off what is closed', () => {
  let others = 0;
  forEachClosure(({ router, points }, fast, slow) => {
    for (let trial = 0; trial < 6; trial++) {
      const ends = points(2);
      const { weight } = totalsOf(router, ends, slow);
      if (weight === Infinity) continue;
      const routes = expectGoodAlternatives(router, ends, fast);
      expect(routes[0].properties.weight).toBe(weight);
      expect(routes.flatMap(({ properties }) => properties.sourceIds).filter((id) => fast.avoid.includes(id))).toEqual(
        [],
      );
      others += routes.length - 1;
    }
  });
  expect(others).toBeGreaterThan(20);
});

test('trips', () => {
  let routed = 0;
  forEachClosure(({ router, points }, fast, slow) => {
    const weightOf = (stops, options) => {
      try {
        return router.trip(stops, options).properties.weight;
      } catch (error) {
        if (error instanceof RoutingError && error.code === 'NoRoute') return Infinity;
        throw error;
      }
    };
    for (const continueStraight of [true, false]) {
      const stops = points(5);
      const expected = weightOf(stops, { ...slow, continueStraight });
      expect(weightOf(stops, { ...fast, continueStraight })).toBe(expected);
      if (expected < Infinity) routed++;
    }
  });
  expect(routed).toBeGreaterThan(25);
});

test('a batch', () => {
  const town = randomTown(1, 8);
  const { avoid, speedFactors } = closuresIn(town);
  const pairs = Array.from({ length: 600 }, () => town.points(2));
  writeFileSync(file('town.wayloom'), town.router.prepare().toBytes());
  writeFileSync(file('area.geojson'), JSON.stringify(avoid.at(-1)));
  const factors = Object.entries(speedFactors).map((entry) => entry.join('='));
  const { status, stdout } = wayloom([
    ...['batch', file('town.wayloom'), '--pairs', writePairs(file('pairs.csv'), pairs), '--threads', '2'],
    ...['--avoid', `${avoid.slice(0, -1)},${file('area.geojson')}`, '--speed-factors', factors.join()],
  ]);
  expect(status).toBe(0);
  const expected = pairs.map((pair) => totalsOf(town.router, pair, { avoid, speedFactors, algorithm: 'dijkstra' }));
  const rows = parse(stdout, { columns: true });
  expect(rows.map((row) => [row.distance_m, row.duration_s].map((cell) => Number(cell || Infinity)))).toEqual(
    expected.map(({ distanceMeters, durationSeconds }) => [distanceMeters, durationSeconds]),
  );
  expect(expected.filter(({ weight }) => weight < Infinity).length).toBeGreaterThan(400);
});
