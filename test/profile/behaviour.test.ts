import { describe, expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { at, collection, drawn, failure, line, UNIT_METERS } from '../helpers/maps.ts';

const ONE_WAY = { oneway: 'yes' };
const ALGORITHMS = ['dijkstra', 'astar', 'hierarchy', 'genetic'];

describe('turn restrictions', () => {
  const cross = (restrictions, options) =>
    drawn(
      `
        n q
      w j e
        s`,
      { ways: { sj: {}, jn: {}, jw: {}, je: {}, nqe: {} }, restrictions },
      options,
    );
  const noLeft = { from: 'sj', via: 'j', to: 'jw', restriction: 'no_left_turn' };

  test.each(ALGORITHMS)('%s goes round the block, through one junction twice', async (algorithm) => {
    const { taken } = await cross([noLeft]);
    expect(['sj jn nqe je jw', 'sj je nqe jn jw']).toContain(taken('sw', { algorithm }));
    expect(taken('ew', { algorithm })).toBe('je jw');
  });

  test('only_* bans every other exit', async () => {
    const { taken } = await cross([{ from: 'sj', via: 'j', to: 'jn', restriction: 'only_straight_on' }]);
    expect(taken('se')).toBe('sj jn nqe');
  });

  test('they bind bikes unless excepted, and never walkers', async () => {
    expect((await cross([noLeft], { profile: 'bike' })).taken('sw')).not.toBe('sj jw');
    expect((await cross([{ ...noLeft, except: 'bicycle' }], { profile: 'bike' })).taken('sw')).toBe('sj jw');
    expect((await cross([noLeft], { profile: 'foot' })).taken('sw')).toBe('sj jw');
  });

  test('a via point on the junction does not dodge the ban', async () => {
    expect((await cross([noLeft])).taken('sjw')).toContain('nqe');
  });

  test('broken ones are dropped and counted', async () => {
    const { taken, router } = await cross([
      { from: 'sj', via: 'j', to: 'nqe', restriction: 'only_straight_on' },
      { from: 'sj', via: 'j', to: 'absent', restriction: 'only_straight_on' },
      { from: ['sj', 'je'], via: 'j', to: 'jw', restriction: 'no_left_turn' },
    ]);
    expect(taken('sw')).toBe('sj jw');
    expect(Object.values(router.report.skipped).reduce((a, b) => a + b)).toBe(3);
  });

  test.each([
    ['no_left_turn', ['detour', 'sj wje', 'sj jn']],
    ['no_right_turn', ['sj wje', 'detour', 'sj jn']],
    ['only_left_turn', ['sj wje', 'detour', 'detour']],
  ])('%s onto a way that runs through the via node means one half of it', async (restriction, expected) => {
    const ways = { sj: ONE_WAY, jn: ONE_WAY, wje: {} };
    const { route, taken } = await drawn('  n\nw j e\n  s', {
      ways,
      restrictions: [{ from: 'sj', via: 'j', to: 'wje', restriction }],
    });
    // Where the turn is banned, the way there is by a U-turn at the other end.
    const direct = (goal) =>
      route(`s${goal}`).properties.distanceMeters < 2.5 * UNIT_METERS ? taken(`s${goal}`) : 'detour';
    expect([...'wen'].map(direct)).toEqual(expected);
  });

  test('a from way that runs through the via node is bound only where the turn is the one named', async () => {
    const restrictions = [{ from: 'wje', via: 'j', to: 'jn', restriction: 'no_left_turn' }];
    const { route } = await drawn('  n\nw j e', { ways: { wje: {}, jn: {} }, restrictions });
    expect(['wn', 'en'].map((pair) => Math.round(route(pair).properties.distanceMeters / UNIT_METERS))).toEqual([4, 2]);
  });

  test('no_entry takes several from ways', async () => {
    const { taken } = await cross([{ from: ['sj', 'je', 'jn'], via: 'j', to: 'jw', restriction: 'no_entry' }]);
    expect(taken('sw')).toBe('NoRoute');
  });

  test('an only_* into a closed road does not seal the junction', async () => {
    const restrictions = [{ from: 'ab', via: 'b', to: 'bd', restriction: 'only_right_turn' }];
    const { taken, router } = await drawn('a b c\n  d', {
      ways: { ab: {}, bc: {}, bd: { highway: 'footway' } },
      restrictions,
    });
    expect(taken('ac')).toBe('ab bc');
    expect(router.warnings.join()).toMatch(/dropped.*1/);
  });

  const chain = (restrictions) =>
    drawn(
      `
      a 1 b 2 c 3 d e
                  f`,
      { ways: { ab: ONE_WAY, bc: ONE_WAY, cd: ONE_WAY, de: ONE_WAY, df: ONE_WAY }, restrictions },
    );

  test.each(ALGORITHMS)('overlapping via-way bans all hold for %s', async (algorithm) => {
    const { taken } = await chain([
      { from: 'ab', via: ['bc', 'cd'], to: 'de', restriction: 'no_straight_on' },
      { from: 'bc', via: ['cd'], to: 'df', restriction: 'no_right_turn' },
    ]);
    const answers = ['ae', 'af', 'bf', 'be', '1e', '2e', '3f'].map((pair) => taken(pair, { algorithm }));
    expect(answers).toEqual(['NoRoute', 'NoRoute', 'NoRoute', 'bc cd de', 'NoRoute', 'bc cd de', 'cd df']);
  });

  test('history carries over via points, whatever the order of the via ways', async () => {
    const { taken } = await chain([{ from: 'ab', via: ['cd', 'bc'], to: 'de', restriction: 'only_straight_on' }]);
    expect(['a2f', 'a23f', 'acf', 'a23e', '23f'].map((points) => taken(points))).toEqual([
      'NoRoute',
      'NoRoute',
      'NoRoute',
      'ab bc cd de',
      'bc cd df',
    ]);
  });
});

describe('U-turns', () => {
  const street = (options) => drawn('a 1 2 b c\n      d', { ways: { ab: {}, bc: {}, bd: {} } }, options);
  const units = (route) => Math.round(route.properties.distanceMeters / UNIT_METERS);

  test('a car that passes a via point turns at the next dead end, not at a plain junction', async () => {
    const { route } = await street();
    expect(units(route('12a'))).toBe(7);
    expect(units(route('12a', { continueStraight: false }))).toBe(3);
  });

  test('a walker turns on the spot', async () => {
    const { route } = await street({ profile: 'foot' });
    expect(units(route('12a'))).toBe(3);
    expect(units(route('12a', { continueStraight: true }))).toBe(5);
  });
});

describe('time', () => {
  const seconds = (route) => route.properties.durationSeconds;

  test('cars pay for turns, by driving side', async () => {
    const tee = (options) => drawn('a b c\n  d', { ways: { abc: {}, bd: {} } }, options);
    const [right, left] = [await tee(), await tee({ drivingSide: 'left' })];
    const driving = (2 * UNIT_METERS * 3.6) / 25;
    expect(seconds(right.route('dc')) - driving).toBeCloseTo(2.1, 1);
    expect(seconds(right.route('da')) - driving).toBeCloseTo(5.4, 1);
    expect(seconds(left.route('dc'))).toBeCloseTo(seconds(right.route('da')), 2);
  });

  test('a signal delays the traffic that it faces', async () => {
    const nodes = { b: { highway: 'traffic_signals', 'traffic_signals:direction': 'forward' } };
    const { route } = await drawn('a b c', { ways: { abc: {} }, nodes });
    expect(seconds(route('ac')) - seconds(route('ca'))).toBeCloseTo(2, 2);
  });

  test.each(['car', 'bike', 'foot'])('a ferry split into edges takes its tagged time by %s', (profile) => {
    const stops = [0, 90, 180, 270, 360].map((x) => [x, 0]);
    const piers = stops.slice(1, -1).map(([x]) =>
      line(
        [
          [x, 0],
          [x, 1],
        ],
        { route: 'ferry' },
      ),
    );
    const router = Router.fromGeoJSON(collection(line(stops, { route: 'ferry', duration: '01:00' }), ...piers), {
      profile,
    });
    expect(seconds(router.route([at(0, 0), at(360, 0)]))).toBeCloseTo(3600, 0);
    expect(seconds(router.route([at(0, 0), at(45, 0)]))).toBeCloseTo(450, 1);
  });

  test('speeds that are not understood give one warning', () => {
    const roads = ['fast', 'slow', 'fast'].map((maxspeed, y) =>
      line(
        [
          [0, y],
          [1, y],
        ],
        { highway: 'primary', maxspeed },
      ),
    );
    expect(Router.fromGeoJSON(collection(...roads)).warnings).toEqual([expect.stringMatching(/2 \("fast", "slow"\)/)]);
  });
});

const SHORT_CUT = 'a b g1c d\n\n  e   f';
const shortCut = (nodes, options) => drawn(SHORT_CUT, { ways: { ab: {}, bgc: {}, cd: {}, befc: {} }, nodes }, options);

test.each(['gate', 'bollard'])('a private %s is passed only to start or end behind it', async (barrier) => {
  const nodes = { g: { barrier, access: 'private' } };
  expect((await shortCut(nodes)).taken('ad')).toBe('ab befc cd');
  const { taken, route } = await drawn('a g b', { ways: { agb: {} }, nodes });
  expect([taken('ab'), taken('ba')]).toEqual(['agb', 'agb']);
  expect(route('ab').properties.durationSeconds).toBeLessThan(45);
});

test.each([{ maxheight: '2.5' }, { hgv: 'no' }, { 'maxweight:hgv': '7.5' }])(
  'a plain node with %o turns a lorry away',
  async (g) => {
    const { taken } = await shortCut({ g });
    expect([taken('ad'), taken('ad', { profile: 'truck' })]).toEqual(['ab bgc cd', 'ab befc cd']);
  },
);

test('a ferry that is tagged only on its relation takes its tags and its time from there', async () => {
  const bare = { highway: undefined };
  const crossing = (tags) =>
    drawn('a b c     d e', {
      ways: { ab: {}, bc: bare, cd: { ...bare, source: 'survey' }, de: {} },
      routes: [{ ways: ['bc', 'cd'], route: 'ferry', ...tags }],
    });
  const { taken, route } = await crossing({ duration: '00:40' });
  expect(taken('ae')).toBe('ab bc cd de');
  expect(route('bd').properties.durationSeconds).toBeCloseTo(2400, 0);
  const footFerry = await crossing({ motor_vehicle: 'no' });
  expect([footFerry.taken('ae'), footFerry.taken('ae', { profile: 'foot' })]).toEqual(['NoRoute', 'ab bc cd de']);
});

test('values that are not understood are counted by key', async () => {
  const ways = {
    ab: { maxheight: 'low', hgv: 'ifo', oneway: 'maybe', 'access:conditional': 'no @ market days', bus: 'odd' },
  };
  const { router } = await drawn('a b', { ways }, { profile: 'truck' });
  expect(router.warnings.map((line) => line.split(' ')[0]).sort()).toEqual([
    'access:conditional',
    'hgv',
    'maxheight',
    'oneway',
  ]);
});

test('a bollard stops cars passing, not driving up to it', async () => {
  const { router } = await drawn('a b c', { ways: { abc: {} }, nodes: { b: { barrier: 'bollard' } } });
  expect(router.route([at(0, 0), at(0.9, 0)]).properties.distanceMeters).toBeCloseTo(100.1, 1);
  expect(failure(() => router.route([at(0, 0), at(1.9, 0)])).code).toBe('NoRoute');
  for (const profile of ['bike', 'foot']) {
    expect(router.route([at(0, 0), at(1.9, 0)], { profile }).properties.distanceMeters).toBeCloseTo(211.3, 1);
  }
});

test.each([{}, { minimize: 'distance' }, { profile: 'bike' }])(
  'destination-only roads are no short cut with %o',
  async (options) => {
    const { taken, route } = await drawn(
      `
    a b1c d

      e f`,
      { ways: { ab: {}, bc: { access: 'destination' }, cd: {}, befc: {} } },
      options,
    );
    expect(taken('ad')).toBe('ab befc cd');
    expect(taken('a1')).toBe('ab bc');
    expect(route('a1').properties.durationSeconds).toBeLessThan(45);
  },
);
