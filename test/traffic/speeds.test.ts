import { describe, expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { parseSpeeds } from '../../src/traffic/csv.ts';
import { collection, drawn, failure, UNIT_METERS } from '../helpers/maps.ts';
import { cellOf, randomTown, totalsOf } from '../helpers/town.ts';

const [A, B, C] = [...'abc'].map((node) => node.charCodeAt(0));
const NO_TURNS = { extends: 'car', turnSeconds: 0, uTurnSeconds: 0 };
/** Way 1 runs a-b-c at 36 km/h, and way 2 is a detour. */
const street = (options = { profile: NO_TURNS }) =>
  drawn('a b c\n\nd   e', { ways: { abc: { highway: 'primary', maxspeed: '45' }, adec: {} } }, options);
const secondsAt = (kmh, units = 2) => (3.6 * units * UNIT_METERS) / kmh;
const secondsOn = (router, ...points) => router.route(points).properties.durationSeconds;

describe('withSpeeds', () => {
  test.each([
    [[{ id: 1, speedKmh: 72 }], 72, 72],
    [[{ id: 'way/1', factor: 0.5 }], 18, 18],
    [[{ id: '1', speedKmh: 20, direction: 'backward' }], 36, 20],
    [[{ highway: 'primary', factor: 2, direction: 'forward' }], 72, 36],
    [[{ fromNode: A, toNode: B, speedKmh: 18 }], 24, 36],
    [[{ fromNode: C, toNode: A, speedKmh: 18 }], 36, 18],
    [[{ fromNode: B, toNode: A, speedKmh: 18, direction: 'both' }], 24, 24],
    [[{ id: 1, speedKmh: 20, when: '00:00-24:00' }], 36, 36],
    // The narrower row wins, and then the later.
    [
      [
        { fromNode: A, toNode: B, speedKmh: 30 },
        { id: 1, speedKmh: 60 },
        { highway: 'primary', speedKmh: 0 },
      ],
      40,
      60,
    ],
    [
      [
        { fromNode: A, toNode: C, speedKmh: 99 },
        { fromNode: A, toNode: C, speedKmh: 50 },
      ],
      50,
      36,
    ],
  ])('%j gives %d and %d km/h', async (rows, forward, backward) => {
    const {
      router,
      places: { a, c },
    } = await street();
    const live = router.withSpeeds(rows);
    expect(secondsOn(live, a, c)).toBeCloseTo(secondsAt(forward), 2);
    expect(secondsOn(live, c, a)).toBeCloseTo(secondsAt(backward), 2);
    expect(secondsOn(router, a, c)).toBeCloseTo(secondsAt(36), 2);
  });

  test('0 closes one direction, and new rows replace the old', async () => {
    const {
      router,
      places: { a, c },
    } = await street();
    const live = router.withSpeeds([{ fromNode: B, toNode: C, speedKmh: 0 }]);
    expect(live.route([a, c]).properties.sourceIds).toEqual([2]);
    expect(live.route([c, a]).properties.sourceIds).toEqual([1]);
    expect(live.withSpeeds([]).route([a, c]).properties.sourceIds).toEqual([1]);
  });

  test('holds for other profiles, within what each can do', async () => {
    const {
      router,
      places: { a, c },
    } = await street({});
    const live = router.withSpeeds([{ id: 1, speedKmh: 120 }]);
    const capped = live.withProfile({ profile: { extends: 'car', maxSpeedKmh: 60 } });
    expect(secondsOn(capped, a, c)).toBeCloseTo(secondsAt(60), 2);
    expect(totalsOf(live, [a, c], { profile: 'foot' })).toEqual(totalsOf(router, [a, c], { profile: 'foot' }));
    expect(totalsOf(live, [a, c], { minimize: 'distance' }).durationSeconds).toBeCloseTo(secondsAt(120), 2);
  });

  test('skips and counts unknown roads, unless most are', async () => {
    const { router } = await street();
    const rows = [1, 77].map((id) => ({ id, factor: 1 }));
    expect(router.withSpeeds([...rows, { highway: 'motorway', factor: 1 }]).traffic).toEqual({
      rowCount: 3,
      unknownCount: 1,
      unknownExamples: ['77'],
      timedCount: 0,
    });
    expect(failure(() => router.withSpeeds([...rows, { highway: 'primry', factor: 1 }])).message).toMatch(
      '2 of 3 rows',
    );
  });

  test.each([
    [{ id: 1 }, 'neither a speed nor a factor'],
    [{ id: 1, speed: 3 }, 'Did you mean speedKmh?'],
    [{ id: 1, speedKmh: -1 }, 'speedKmh is -1'],
    [{ id: 1, factor: Number.NaN }, 'factor is NaN'],
    [{ id: 1, highway: 'primary', factor: 1 }, 'in one way'],
    [{ fromNode: A, factor: 1 }, 'in one way'],
    [{ id: 1, factor: 1, when: 'teatime' }, 'when is "teatime"'],
    [null, 'it is null'],
  ])('refuses %j', async (row, cause) => {
    const { router } = await street();
    const { message } = failure(() => router.withSpeeds([{ id: 1, factor: 1 }, row]));
    expect(message).toMatch('row 2');
    expect(message).toMatch(cause);
  });

  test('every search agrees with a map that was compiled at those speeds', () => {
    for (let seed = 1; seed <= 12; seed++) {
      const { router, features, random, points } = randomTown(seed);
      const rows = features
        .filter(() => random.float() < 0.6)
        .map(({ id }) => ({ id, speedKmh: 3 + random.below(150) }));
      const live = router.prepareLandmarks().prepare().withSpeeds(rows);
      const pruned = router.withSpeeds(rows).prepareLandmarks().prepare();
      const retagged = features.map((feature) => {
        const speed = rows.find(({ id }) => id === feature.id)?.speedKmh;
        return { ...feature, properties: { ...feature.properties, ...(speed && { 'wayloom:speed': `${speed}` }) } };
      });
      const compiled = Router.fromGeoJSON(collection(...retagged), { profile: 'car' });
      for (let i = 0; i < 12; i++) {
        const ends = points(2);
        const closures = i % 3 === 0 ? { avoid: random.pick(features).id } : {};
        const { weight } = totalsOf(compiled, ends, { algorithm: 'dijkstra', ...closures });
        for (const own of [live, pruned]) {
          for (const algorithm of ['astar', 'hierarchy'])
            expect(totalsOf(own, ends, { algorithm, ...closures }).weight).toBeCloseTo(weight, 3);
          expect(cellOf(own.matrix([ends[0]], [ends[1]], closures), 0, 0).weight).toBeCloseTo(weight, 3);
        }
      }
    }
  });

  test('prunes its hierarchy by itself after many routes', async () => {
    const {
      router,
      places: { a, c },
    } = await street();
    const live = router.prepare().withSpeeds([{ id: 1, speedKmh: 72 }]);
    expect(live.queryGraphFor({}).unpruned).toBeUndefined();
    expect(new Set(Array.from({ length: 1100 }, () => secondsOn(live, a, c))).size).toBe(1);
    expect(live.queryGraphFor({}).unpruned).toBeDefined();
  });
});

describe('a file of speeds', () => {
  test.each([
    'id,speed_kmh\n1,18',
    'Way ID;Speed (km/h);Note\r\nway/1;18,0;"a; b"\r\n;;\r\n',
    'sep=;\nTraffic at noon\n\nosm_id;highway;speedKmh\n1.0;service;18 km/h\n',
    'class\tfactor\tdirection\n# slow\nprimary\t50%\tForward\n',
    'id,speed_mph\n1,11.18468\nid,speed_mph\n',
    'id,from,to,speed\n1,High St,Low St,18\n',
    `osm_way_id,osm_start_node_id,osm_end_node_id,speed_kph_mean\n2,${A},${C},18\n`,
    `${A},${B},18\n${B},${C},18,5.0,a comment\n`,
    `id,from_node,to_node,highway,speed,factor,when\n,,,primary,,0.5,\n1,,,,5,,"Sa,Su"\n`,
  ])('reads %j', async (text) => {
    const {
      router,
      places: { a, c },
    } = await street();
    const live = router.atSpeeds(parseSpeeds(router.engine.network, text, 'speeds.csv'));
    expect(secondsOn(live, a, c)).toBeCloseTo(secondsAt(18), 2);
  });

  test.each([
    ['', 'speeds.csv is empty'],
    ['lon,lat\n1,2\n', 'starts with "lon,lat"'],
    ['id,speed\n1,20\n\n2,fast\n', 'speeds.csv, line 4: speedKmh is "fast"'],
    ['id,speed\n1,20\n2,', 'line 3: it has neither'],
    ['id,speed\n1,20,5\n', 'line 2: the row has 3 cells'],
    ['id,speed,when\n1,20,"Mo\n', 'line 2: the row opens a quote'],
    [`${A},${B},18\n${B},9`, 'line 2: it has neither'],
    ['1,2,30\n', '1 of 1 rows name no road'],
  ])('refuses %j', async (text, cause) => {
    const { router } = await street();
    expect(failure(() => parseSpeeds(router.engine.network, text, 'speeds.csv')).message).toMatch(cause);
  });
});
