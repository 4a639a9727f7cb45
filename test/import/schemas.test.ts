import { describe, expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { road, units } from '../helpers/formats.ts';
import { at, collection, failure, UNIT_METERS } from '../helpers/maps.ts';

const map = (features, options = {}) => Router.fromGeoJSON(collection(...features), options);
/** One line for each set of properties, far enough apart not to meet. */
const rows = (list, options = {}) =>
  map(
    list.map((properties, y) => road(`0,${y} 1,${y}`, properties)),
    options,
  );
const tagsOf = (router, edge = 0) => router.engine.network.edgeTags(edge);
/** For each of the lines of `rows`, the directions in which it can be travelled. */
const directions = (router) =>
  Array.from({ length: router.engine.network.edgeCount }, (_, y) =>
    [units(router, [0, y], [1, y]) === 1 ? '>' : '', units(router, [1, y], [0, y]) === 1 ? '<' : ''].join(''),
  );
const kmh = (router, from = [0, 0], to = [1, 0]) =>
  (3.6 * UNIT_METERS) / router.route([at(...from), at(...to)]).properties.durationSeconds;

describe('OSM tags', () => {
  test('lines without a class are skipped, unless no line has one', () => {
    expect(rows([{}, { highway: 'primary' }, { route: 'ferry' }]).report.skipped).toEqual({
      'lines without a road class': 1,
    });
    expect(directions(rows([{}, { waterway: 'canal' }, { oneway: 'yes' }, { HIGHWAY: 'I-95', width: 1 }]))).toEqual([
      '><',
      '><',
      '>',
      '><',
    ]);
  });

  test('letter case, numbers and booleans are read in any spelling', () => {
    const values = [true, 'TRUE', 1, '1.0', ' Yes ', -1, '-1', false, 'No', '0', null, ''];
    const router = rows(values.map((value) => ({ HighWay: 'Residential', ONEWAY: value })));
    expect(directions(router).join(' ')).toBe('> > > > > < < >< >< >< >< ><');
    expect(router.report.notUnderstood).toEqual({});
  });

  test('values with no meaning are counted', () => {
    const { notUnderstood } = rows([
      { highway: 'primary', oneway: 'yes' },
      { highway: 'street', oneway: 'maybe' },
    ]).report;
    expect(notUnderstood).toEqual({
      highway: { count: 1, examples: ['"street"'] },
      oneway: { count: 1, examples: ['"maybe"'] },
    });
  });

  test('packed tags are spread out, and the original properties kept', () => {
    const packed = ['"note"=>"a \\"b\\", c","oneway"=>"-1"', '{"oneway":"-1"}', { oneway: '-1' }];
    const router = rows(packed.map((other_tags) => ({ osm_id: '7', highway: 'primary', other_tags })));
    expect(directions(router)).toEqual(['<', '<', '<']);
    expect(tagsOf(router).note).toBe('a "b", c');
    expect(router.engine.network.properties(0).other_tags).toBe(packed[0]);
  });

  test('a polygon is a road unless it is an area', () => {
    const geometry = { type: 'Polygon', coordinates: [road('0,0 1,0 1,1 0,0').geometry.coordinates] };
    const router = map(
      [{ highway: 'service' }, { highway: 'service', area: 'yes' }, {}].map((properties) => ({
        type: 'Feature',
        properties,
        geometry,
      })),
    );
    expect([router.engine.network.roadCount, router.report.skipped]).toEqual([1, { areas: 2 }]);
  });
});

test('Geofabrik: F is forward and T backward, but a bridge of F is none', () => {
  const row = (oneway, fclass = 'primary') => ({ osm_id: '1', code: 5113, fclass, oneway, maxspeed: 0, bridge: 'F' });
  const router = rows([row('F'), row('T'), row('B', 'motorway'), row('B', 'unknown'), row('B', 'track_grade2')]);
  expect(directions(router)).toEqual(['>', '<', '><', '><', '']);
  expect(tagsOf(router)).toEqual({ highway: 'primary', oneway: 'yes' });
});

describe('OSMnx', () => {
  const edge = (text, u, v, more = {}) =>
    road(text, { u, v, key: 0, osmid: 1, highway: 'residential', oneway: false, ...more });

  test('twins are dropped, parallel edges kept, and `reversed` flips nothing', () => {
    const router = map([
      edge('0,0 1,0', 1, 2),
      edge('1,0 0,0', 2, 1),
      edge('0,0 0,1 1,0', 1, 2, { key: 1 }),
      edge('1,0 3,0', 2, 3, { oneway: true, reversed: true }),
    ]);
    expect(router.engine.network.roadCount).toBe(3);
    expect([units(router, [0, 0], [3, 0]), units(router, [3, 0], [0, 0])]).toEqual([3, 'one-way']);
  });

  test('edges meet by node id, whichever way they are drawn', () => {
    const router = map([edge('0,0 1,0', 2, 1), edge('2,0 1.02,0', 2, 3), edge('1,0 1,3', 8, 9)]);
    expect(units(router, [0, 0], [2, 0])).toBe(2);
    expect(units(router, [0, 0], [1, 3])).toBeTypeOf('string');
  });

  test('a list takes its strictest value, and a travel time holds', () => {
    for (const highway of [['primary', 'footway'], "['primary', 'footway']"]) {
      expect(tagsOf(map([edge('0,0 1,0', 1, 2, { highway, maxspeed: ['50', '30'] })]))).toMatchObject({
        highway: 'footway',
        maxspeed: '30;50',
      });
    }
    expect(kmh(map([edge('0,0 1,0', 1, 2, { travel_time: 3.6 })]))).toBeCloseTo(UNIT_METERS, 1);
  });
});

describe('Overture', () => {
  const segment = (id, text, connectors, more = {}) =>
    road(text, {
      id,
      subtype: 'road',
      class: 'residential',
      connectors: Object.entries(connectors).map(([connector_id, at]) => ({ connector_id, at })),
      ...more,
    });
  const denied = (when, between = null) => ({ access_type: 'denied', when, between });
  const alone = (more, options = {}) => map([segment('s', '0,0 1,0', { a: 0, b: 1 }, more)], options);

  test('segments meet at connectors and nowhere else', () => {
    const router = map([
      segment('s', '0,0 1,0 4,0', { a: 0, b: 0.5, c: 1 }),
      segment('t', '2,0 2,1', { b: 0, d: 1 }),
      segment('u', '1,0 1,3', { e: 0, f: 1 }),
    ]);
    expect(units(router, [0, 0], [2, 1])).toBe(3);
    expect(units(router, [0, 0], [1, 3])).toBe('gap');
    expect(router.route([at(0, 0), at(4, 0)]).properties.sourceIds).toEqual(['s']);
  });

  test('a rule for some hours is judged at the time of departure', () => {
    const router = alone({ access_restrictions: [denied({ during: 'Mo-Fr 07:00-09:00' })] });
    const leaving = (departAt) => router.route([at(0, 0), at(1, 0)], { departAt }).properties;
    expect(leaving('2027-03-01T10:00').notices).toEqual([]);
    expect(() => leaving('2027-03-01T08:00')).toThrow(/closed at the time/);
  });

  test('a rule holds only for its part, its heading and its modes, and the last one wins', () => {
    const partly = alone({ access_restrictions: [denied({ heading: 'backward' }, [0, 0.5])] });
    expect([units(partly, [1, 0], [0.6, 0]), units(partly, [1, 0], [0.1, 0]), units(partly, [0, 0], [1, 0])]).toEqual([
      0.4,
      'one-way',
      1,
    ]);
    const contraflow = [
      denied({ heading: 'backward' }),
      { access_type: 'allowed', when: { heading: 'backward', mode: ['bicycle'] } },
    ];
    const open = (access_restrictions) =>
      ['car', 'bike', 'foot'].map((profile) => directions(alone({ access_restrictions }, { profile }))[0]);
    expect(open(contraflow)).toEqual(['>', '><', '><']);
    expect(open([denied(null), { access_type: 'allowed', when: { mode: ['foot'] } }])).toEqual(['', '', '><']);
    expect(
      open([denied({ heading: 'backward' }), { access_type: 'allowed', when: { using: ['as_customer'] } }])[0],
    ).toBe('>');
    expect(open([denied({ during: '2001' }), denied({ mode: ['hgv'] })])[0]).toBe('><');
    expect(open([denied({ during: 'Mo-Su', mode: ['motor_vehicle'] })])).toEqual(['', '><', '><']);
    const heavy = [{ dimension: 'weight', comparison: 'greater_than', value: 7.5, unit: 't' }];
    for (const when of [{ mode: ['hgv'] }, { mode: ['hgv'], vehicle: heavy }, { during: 'Mo-Su', vehicle: heavy }]) {
      const ways = ['car', 'truck'].map(
        (profile) => directions(alone({ access_restrictions: [denied(when)] }, { profile }))[0],
      );
      expect(ways).toEqual(['><', '']);
    }
    expect(
      open([denied({ vehicle: [{ dimension: 'height', comparison: 'greater_than', value: 6, unit: 'ft' }] })]),
    ).toEqual(['', '><', '><']);
  });

  test('speed limits, links and names are read, also from JSON text', () => {
    const speed_limits = JSON.stringify([{ max_speed: { value: 30, unit: 'mph' } }]);
    const tags = tagsOf(alone({ class: 'primary', subclass: 'link', speed_limits, names: { primary: 'Main' } }));
    expect(tags).toMatchObject({ highway: 'primary_link', maxspeed: '30 mph', name: 'Main' });
  });

  test('a prohibited turn binds only the heading that it names', () => {
    const ban = (...sequence) => ({
      prohibited_transitions: [
        {
          sequence: sequence.map(([connector_id, segment_id]) => ({ connector_id, segment_id })),
          final_heading: 'forward',
          when: { heading: 'forward' },
        },
      ],
    });
    const oneWay = { access_restrictions: [denied({ heading: 'backward' })] };
    const roads = (more) =>
      map([
        segment('s', '0,0 2,0 4,0', { a: 0, b: 0.5, c: 1 }, more),
        segment('t', '2,0 2,2', { b: 0, d: 1 }, oneWay),
        segment('u', '2,2 3,2', { d: 0, e: 1 }),
      ]);
    for (const more of [ban(['b', 't']), ban(['b', 't'], ['d', 'u'])]) {
      expect([units(roads(more), [1, 0], [3, 2]), units(roads(more), [3, 0], [3, 2])]).toEqual([8, 4]);
    }
    expect(units(roads(ban(['b', 't'], ['d', 'u'])), [1, 0], [2, 1])).toBe(2);
  });
});

test('TIGER: highways are two-way, walkways closed to cars, and repeats and rivers dropped', () => {
  const router = map([
    road('0,0 1,0', { MTFCC: 'S1100' }),
    road('0,0 1,0', { MTFCC: 'S1100' }),
    road('0,1 1,1', { MTFCC: 'S1710' }),
    road('0,2 1,2', { MTFCC: 'H3010' }),
  ]);
  expect(directions(router)).toEqual(['><', '']);
});

test('OS Open Roads: links are two-way and meet only at their nodes', () => {
  const link = (text, start_node, end_node) =>
    road(text, { road_function: 'Motorway', form_of_way: 'Roundabout', start_node, end_node });
  const router = map([link('0,1 1,1 2,1', 'a', 'b'), link('1,0 1,1 1,2', 'c', 'd'), link('2,1 3,1', 'b', 'e')]);
  expect([units(router, [3, 1], [0, 1]), units(router, [0, 1], [1, 2])]).toEqual([3, 'crossing']);
});

describe('Esri', () => {
  test('N is closed, and minutes hold for each direction', () => {
    expect(directions(rows(['FT', 'tf', 'N', ''].map((ONEWAY) => ({ ONEWAY }))))).toEqual(['>', '<', '', '><']);
    const router = rows([{ FT_Minutes: 0.06, TF_Minutes: 0.12 }]);
    expect([kmh(router), kmh(router, [1, 0], [0, 0])]).toEqual([
      expect.closeTo(UNIT_METERS, 1),
      expect.closeTo(UNIT_METERS / 2, 1),
    ]);
  });

  test('ends join only where their levels agree', () => {
    const street = (text, F_ELEV, T_ELEV) => road(text, { F_ELEV, T_ELEV });
    const router = map([street('0,1 1,1', 0, 1), street('1,1 2,1', 1, 0), street('1,0 1,1', 0, 0)]);
    expect(units(router, [0, 1], [2, 1])).toBe(2);
    expect(units(router, [0, 1], [1, 0])).toBeTypeOf('string');
  });
});

describe("a file's own fields", () => {
  const column = (name, values, options = {}) =>
    rows(
      values.map((value) => ({ [name]: value })),
      options,
    );

  test.each([
    ['Direction', ['0', '1', '-1']],
    ['ONEWAY', ['Y', 'N']],
    ['oneway', ['F', 'T', 'B']],
    ['one_way', [true, false]],
    ['TRAFDIR', ['W', 'A']],
    ['DIR_TRAVEL', ['F', 'T']],
    ['code7', ['FT', 'TF']],
  ])('%s with %j stops the import until it is mapped or waived', (name, values) => {
    expect(failure(() => column(name, values)).message).toMatch(
      new RegExp(`directionField: "${name}".*ignoreDirection`),
    );
    expect(new Set(directions(column(name, values, { ignoreDirection: true })))).toEqual(new Set(['><']));
  });

  test('parts of an address and units do not stop it', () => {
    expect(directions(rows([{ PRE_DIR: 'N', SufDirection: 'SW', director: 'x', unit: 'ft' }]))).toEqual(['><']);
  });

  test('direction codes are read where they are clear, and asked about where not', () => {
    const mapped = (values, directionValues = undefined) =>
      directions(column('D', values, { directionField: 'd', directionValues }));
    expect(mapped([1, '-1', 0, null])).toEqual(['>', '<', '><', '><']);
    expect(mapped(['Y', 'N'])).toEqual(['>', '><']);
    expect(mapped(['F', 'T', 'B'])).toEqual(['>', '<', '><']);
    expect(failure(() => mapped(['F', 'T'])).message).toContain('directionValues: {"F":"MEANING","T":"MEANING"}');
    expect(failure(() => mapped(['F', 'B'])).message).toContain('{"F":"MEANING","B":"MEANING"}');
    expect(mapped([1, 2, 3], { 1: 'both', 2: 'backward', 3: 'closed' })).toEqual(['><', '<', '']);
  });

  test('class, speed, name and level are mapped', () => {
    const options = {
      classField: 'Kind',
      classValues: { a: 'primary', rail: 'none' },
      speedField: 'SPEED_MPH',
      nameField: 'label',
      levelField: 'Z',
    };
    const router = rows(
      [{ KIND: 'A', SPEED_MPH: '25', Label: 'High St', Z: '1' }, { KIND: 'Rail' }, { KIND: 'Q', SPEED_MPH: 'fast' }],
      options,
    );
    expect(tagsOf(router)).toMatchObject({ highway: 'primary', name: 'High St', layer: '1' });
    expect(kmh(router)).toBeCloseTo(40.23, 1);
    expect(tagsOf(router, 1)).toEqual({ highway: 'unclassified' });
    expect(Object.keys(router.report.notUnderstood)).toEqual(['KIND', 'SPEED_MPH']);
    expect(failure(() => rows([{ Kind: 1 }], { nameField: 'Nmae' })).message).toMatch(/"Nmae".*fields are: Kind/);
  });
});
