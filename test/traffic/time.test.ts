import { describe, expect, test } from 'vitest';
import { answer } from '../../src/api/answer.ts';
import { haversineMeters } from '../../src/geo/sphere.ts';
import { Router } from '../../src/index.ts';
import { Clock } from '../../src/traffic/clock.ts';
import { at, collection, drawn, failure, line, UNIT_METERS } from '../helpers/maps.ts';
import { box, cellOf, randomTown, totalsOf } from '../helpers/town.ts';

/** The drawn maps lie at 0°, 0°, where the clocks show UTC. This is a Monday. */
const monday = (time) => ({ departAt: `2027-03-01T${time}` });
const after = (seconds) => ({ departAt: new Date(Date.UTC(2027, 2, 1) + 1000 * seconds) });
const NO_TURNS = { extends: 'car', turnSeconds: 0, uTurnSeconds: 0 };
const RUSH = 'Mo-Fr 07:00-09:00';

describe('conditions', () => {
  const DRAWING = 'a b c d\n  e f';
  const ways = (bc = {}) => ({ ab: {}, bc, cd: {}, befc: {} });
  const restrictions = [{ from: 'ab', via: 'b', to: 'bc', 'restriction:conditional': 'no_straight_on @ 07:00-09:00' }];

  test.each([
    ['access', { ways: ways({ 'access:conditional': `no @ (${RUSH})` }) }],
    ['access every day', { ways: ways({ 'motor_vehicle:conditional': 'no @ 07:00-09:00' }) }],
    ['opening', { ways: ways({ access: 'no', 'access:conditional': 'yes @ 09:00-07:00' }) }],
    ['access for some', { ways: ways({ 'access:conditional': 'destination @ 07:00-09:00' }) }],
    ['a one-way', { ways: ways({ 'oneway:conditional': `-1 @ (${RUSH})` }) }],
    ['a speed limit', { ways: ways({ 'maxspeed:conditional': `5 @ (${RUSH})` }) }],
    ['a turn restriction', { ways: ways(), restrictions }],
  ])('%s holds from when the road is entered', async (_, map) => {
    const { taken, router } = await drawn(DRAWING, map);
    for (const algorithm of ['dijkstra', 'astar', 'hierarchy']) {
      const takenAt = (time) => taken('ad', { ...monday(time), algorithm });
      // The first road takes 16 s.
      expect(['03:00', '06:59:00', '08:59:50'].map(takenAt)).toEqual(Array(3).fill('ab bc cd'));
      expect(['06:59:50', '08:00', '08:59:00'].map(takenAt)).toEqual(Array(3).fill('ab befc cd'));
    }
    for (const time of ['03:00', '08:00']) {
      const ends = [at(0, 0), at(3, 0)];
      const { weight } = totalsOf(router, ends, monday(time));
      expect(cellOf(router.matrix(ends, ends, monday(time)), 0, 1).weight).toBeCloseTo(weight, 4);
    }
  });

  test('a gate is judged when it is reached', async () => {
    const nodes = { g: { barrier: 'gate', 'access:conditional': 'no @ 07:00-09:00' } };
    const { taken, route } = await drawn('a bgc d\n  e f', { ways: { ab: {}, bgc: {}, cd: {}, befc: {} }, nodes });
    expect(taken('ad', monday('03:00'))).toBe('ab bgc cd');
    expect(route('ad', monday('03:00')).properties.notices).toEqual([]);
    expect(taken('ad', monday('06:59:45'))).toBe('ab befc cd');
  });

  test('a limit may be higher at night, and one for rain does not count', async () => {
    const tags = { maxspeed: '50', 'maxspeed:conditional': '100 @ 22:00-06:00; 10 @ wet' };
    const { route } = await drawn('a b', { ways: { ab: tags } });
    const seconds = (options) => route('ab', options).properties.durationSeconds;
    expect(seconds(monday('12:00'))).toBe(seconds({}));
    expect(seconds(monday('23:00'))).toBeCloseTo(seconds({}) / 2, 2);
  });

  test('a route never waits, and a point on a closed road moves', async () => {
    const { route, taken } = await drawn('a b c d', {
      ways: { ab: {}, bc: { 'access:conditional': `no @ (${RUSH})` }, cd: {} },
    });
    expect(failure(() => route('ad', monday('08:59'))).details.reason).toBe('time');
    expect(taken('ad', { departAt: '2027-03-06T08:00' })).toBe('ab bc cd');
    const { router } = await drawn('a b c', { ways: { ab: {}, bc: { 'access:conditional': `no @ (${RUSH})` } } });
    const { notices, sourceIds } = router.route([at(0, 0), at(1.2, 0)], monday('08:00')).properties;
    expect([sourceIds, notices.map(({ type }) => type)]).toEqual([[1], ['moved']]);
  });
});

describe('speeds with hours', () => {
  /** 10 km at 36 km/h, and at 18 from 07:00. */
  const road = () =>
    Router.fromGeoJSON(
      collection(
        line(
          [
            [0, 0],
            [10_000 / UNIT_METERS, 0],
          ],
          { highway: 'primary' },
          1,
        ),
      ),
      { profile: NO_TURNS },
    ).withSpeeds([
      { id: 1, speedKmh: 36 },
      { id: 1, speedKmh: 18, when: RUSH },
    ]);
  const km = (count) => at((1000 * count) / UNIT_METERS, 0);

  test('change under way, and legs and steps get clock times', () => {
    const { properties } = road().route([km(0), km(6), km(10)], { ...monday('06:55'), steps: true });
    expect(properties.durationSeconds).toBeCloseTo(300 + 1400, 1);
    expect(properties.arriveAt).toBe('2027-03-01T07:23:20+00:00');
    const times = properties.legs.map(({ departAt, steps, arriveAt }) =>
      [departAt, ...steps.map(({ time }) => time), arriveAt].map((time) => time.slice(11, 19)).join(' '),
    );
    expect(times).toEqual(['06:55:00 06:55:00 07:10:00 07:10:00', '07:10:00 07:10:00 07:23:20 07:23:20']);
    expect(properties.legs[0].steps[0].durationSeconds).toBeCloseTo(900, 1);
  });

  test('hold over HTTP', () => {
    const url = `/route/v1/driving/${km(0)};${km(6)}?depart_at=2027-03-01T07:55+01:00&steps=true&annotations=duration`;
    const [route] = JSON.parse(Buffer.from(answer(road(), { url }).body)).routes;
    expect(route).toMatchObject({ duration: 900, arrive_at: '2027-03-01T07:10:00+00:00' });
    expect(route.legs[0].steps.map(({ time }) => time.slice(11, 16))).toEqual(['06:55', '07:10']);
    expect(route.legs[0].annotation.duration[0]).toBeCloseTo(900, 1);
  });

  test('shape an isochrone', () => {
    const features = Array.from({ length: 10 }, (_, i) => ({
      ...line([], { highway: 'primary' }),
      geometry: { type: 'LineString', coordinates: [km(i), km(i + 1)] },
    }));
    const router = Router.fromGeoJSON(collection(...features), { profile: NO_TURNS }).withSpeeds([
      { highway: 'primary', speedKmh: 36 },
      { highway: 'primary', speedKmh: 18, when: RUSH },
    ]);
    for (const minimize of ['time', 'distance']) {
      const reach = (time) =>
        router.isochrone(km(0), { minutes: 10, minimize, ...monday(time) }).features[0].properties.roadMeters;
      expect(['03:00', '06:55', '08:00'].map(reach).map(Math.round)).toEqual([6000, 4500, 3000]);
    }
  });

  const hoursOf = (from, to) =>
    [from, to].map((minute) => new Date(60_000 * minute).toISOString().slice(11, 16)).join('-');

  test('give the earliest arrival that a plain time-dependent Dijkstra finds, later for a later start', () => {
    for (let seed = 1; seed <= 10; seed++) {
      const { features: all, random } = randomTown(seed, 6);
      const features = all
        .filter(({ geometry }) => geometry.coordinates.length === 3)
        .map((feature) => ({ ...feature, properties: { highway: 'primary' } }));
      // So slow that trips last from minutes to hours. Each road has one speed for each 20 minutes.
      const kmh = new Map(
        features.map(({ id }) => [id, Array.from({ length: 72 }, () => 0.1 + 3 * random.float() ** 2)]),
      );
      const rows = [...kmh].flatMap(([id, speeds]) =>
        speeds.map((speedKmh, i) => ({ id, speedKmh, when: hoursOf(20 * i, 20 * i + 20) })),
      );
      const router = Router.fromGeoJSON(collection(...features), { profile: NO_TURNS })
        .prepare()
        .withSpeeds(rows);
      const exitTime = (
        {
          id,
          geometry: {
            coordinates: [a, b, c],
          },
        },
        entry,
      ) => {
        let left = haversineMeters(...a, ...b) + haversineMeters(...b, ...c);
        for (let time = entry, slot = Math.floor(time / 1200); ; time = 1200 * ++slot) {
          const speed = kmh.get(id)[slot % 72] / 3.6;
          if (time + left / speed <= 1200 * (slot + 1)) return time + left / speed;
          left -= speed * (1200 * (slot + 1) - time);
        }
      };
      const earliest = (from, to, start) => {
        const [times, settled] = [new Map([[`${from}`, start]]), new Set()];
        for (;;) {
          const [place, time] = [...times].filter(([own]) => !settled.has(own)).sort((a, b) => a[1] - b[1])[0] ?? [];
          if (place === undefined || place === `${to}`) return time;
          settled.add(place);
          for (const feature of features) {
            const [a, , c] = feature.geometry.coordinates.map(String);
            const other = a === place ? c : c === place ? a : undefined;
            if (other) times.set(other, Math.min(times.get(other) ?? Infinity, exitTime(feature, time)));
          }
        }
      };
      const ends = [features[0].geometry.coordinates[0], features.at(-1 - seed).geometry.coordinates[2]];
      let previous = 0;
      for (let start = 80_000; start < 88_000; start += random.below(1500)) {
        const expected = earliest(...ends, start);
        for (const options of [{}, { landmarks: false }, { algorithm: 'dijkstra' }]) {
          const { durationSeconds } = totalsOf(router, ends, { ...after(start), ...options });
          expect(start + durationSeconds).toBeCloseTo(expected ?? Infinity, 1);
        }
        expect(expected ?? Infinity).toBeGreaterThanOrEqual(previous);
        previous = expected ?? Infinity;
      }
    }
  });

  test('every guide gives what Dijkstra does, with closures, conditions and stops on the way', () => {
    let routeCount = 0;
    for (let seed = 1; seed <= 15; seed++) {
      const { features, random, points } = randomTown(seed);
      const when = () => hoursOf(475 + random.below(8), 483 + random.below(8));
      for (const { properties } of features.filter(() => random.float() < 0.25)) {
        const [key, value] = random.pick([
          ['access', 'no'],
          ['access', 'destination'],
          ['maxspeed', '90'],
          ['oneway', 'yes'],
        ]);
        properties[`${key}:conditional`] = `${value} @ ${when()}`;
      }
      const rows = features.map(({ id }) => ({ id, factor: random.pick([0, 0.2, 0.2, 0.5, 1, 3]), when: when() }));
      const profile = random.pick(['car', 'bike', 'foot']);
      const router = Router.fromGeoJSON(collection(...features), { profile })
        .withSpeeds(rows)
        .prepare();
      for (let i = 0; i < 20; i++) {
        const stops = points(2 + (i % 2));
        const closures = i % 4 === 0 ? { avoid: box(2, 2, 2.6, 2.6), speedFactors: { 3: 0.5 } } : {};
        const request = { ...after(470 * 60 + random.below(1200)), ...closures };
        const { weight } = totalsOf(router, stops, { ...request, algorithm: 'dijkstra' });
        for (const options of [{}, { landmarks: true }, { landmarks: false }])
          expect(totalsOf(router, stops, { ...request, ...options }).weight).toBe(weight);
        routeCount += Number(weight < Infinity);
      }
    }
    expect(routeCount).toBeGreaterThan(150);
  });

  test('where nothing depends on the time, departAt changes no route and no isochrone', () => {
    for (let seed = 1; seed <= 8; seed++) {
      const { router, points } = randomTown(seed);
      const request = seed % 2 ? {} : { avoid: box(2, 2, 2.6, 2.6) };
      for (let i = 0; i < 15; i++) {
        const stops = points(2 + (i % 3));
        expect(totalsOf(router, stops, { ...request, ...monday('08:00') })).toEqual(totalsOf(router, stops, request));
      }
      const start = points(1);
      for (const limit of [{ seconds: 60 }, { meters: 400 }]) {
        const reach = (options) =>
          router.isochrone(start, { ...limit, ...request, ...options }).features[0].properties.roadMeters;
        expect(reach(monday('08:00'))).toBeCloseTo(reach({}), 1);
      }
    }
  });
});

describe('the clock', () => {
  const stockholm = Clock.of('Europe/Stockholm');

  test.each([
    ['2027-03-01T08:00', '2027-03-01T08:00:00+01:00'],
    ['2027-07-01 08:00:30', '2027-07-01T08:00:30+02:00'],
    ['2027-07-01T08:00Z', '2027-07-01T10:00:00+02:00'],
    ['2027-07-01T08:00-03:30', '2027-07-01T13:30:00+02:00'],
    ['2027-03-28T02:30', '2027-03-28T03:30:00+02:00'],
    ['2027-10-31T02:30', '2027-10-31T02:30:00+02:00'],
    ['2027-10-31T03:00', '2027-10-31T03:00:00+01:00'],
  ])('reads %s as %s', (text, written) => expect(stockholm.write(stockholm.instantOf(text))).toBe(written));

  test('a route follows it when it is put forward', () => {
    const ends = [
      [12, 57.7],
      [12, 57.8],
    ];
    const feature = { ...line([], { highway: 'primary' }, 1), geometry: { type: 'LineString', coordinates: ends } };
    const router = Router.fromGeoJSON(collection(feature), { profile: 'car' }).withSpeeds([
      { id: 1, speedKmh: 3.6 },
      { id: 1, speedKmh: 36, when: '03:00-04:00' },
    ]);
    const { distanceMeters, durationSeconds, arriveAt } = router.route(ends, {
      departAt: '2027-03-28T01:50',
    }).properties;
    expect(durationSeconds).toBeCloseTo(600 + (distanceMeters - 600) / 10, 1);
    expect(arriveAt).toMatch(/T03:17:..\+02:00/);
  });

  test.each(['08:00', '2027-02-30T08:00', '2027-03-01T25:00', '2027-03-01', 'soon', 5, new Date(Number.NaN)])(
    'refuses %j',
    (departAt) => {
      const { router, points } = randomTown(1);
      expect(failure(() => router.route(points(2), { departAt })).message).toMatch(
        /^departAt is .*expected a date and time/,
      );
    },
  );
});
