// Files that are easily read wrongly without a word.

import { zipSync } from 'fflate';
import { PbfWriter } from 'pbf';
import { describe, expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import {
  bytesOf,
  load,
  parsePoints,
  pbfBlock,
  pbfOf,
  rejection,
  road,
  shapefileOf,
  units,
} from '../helpers/formats.ts';
import { at, collection, failure, UNIT_METERS } from '../helpers/maps.ts';

const routerOf = (features, options = {}) => Router.fromGeoJSON(collection(...features), options);
const routeOf = (router, from, to, options = {}) => router.route([at(...from), at(...to)], options).properties;
const seconds = (router, from, to) => routeOf(router, from, to).durationSeconds;
const tagsOf = (router, edge = 0) => router.engine.network.edgeTags(edge);
const secondsAt = (kmh, length = 10) => (3.6 * length * UNIT_METERS) / kmh;

describe('pgRouting', () => {
  const table = (cost, reverse_cost) =>
    routerOf([road('0,0 10,0', { id: 7, source: 1, target: 2, cost, reverse_cost })]);

  test('a negative cost closes its direction', () => {
    const bothWays = (router) => [units(router, [0, 0], [10, 0]) === 10, units(router, [10, 0], [0, 0]) === 10];
    expect([table(60, -1), table(-1, 60), table(60, 60), table(60, 1e6)].map(bothWays)).toEqual([
      [true, false],
      [false, true],
      [true, true],
      [true, false],
    ]);
  });

  test('costs are seconds or minutes, unless they are lengths', () => {
    expect([seconds(table(60, 90), [0, 0], [10, 0]), seconds(table(60, 90), [10, 0], [0, 0])]).toEqual([60, 90]);
    expect(seconds(table(2, 2), [0, 0], [10, 0])).toBeCloseTo(120, 1);
    for (const length of [1112, 1.112]) expect(table(length, -1).report.notes.join()).toMatch(/only the direction/);
  });

  test('lines meet where they name the same vertex, and not where they merely touch', () => {
    const edge = (text, source, target) => road(text, { source, target, cost: 9, reverse_cost: 9 });
    const router = routerOf([edge('0,0 1,0', 1, 2), edge('1,0.01 2,0', 2, 3), edge('2,0 3,0', 4, 5)]);
    expect(router.inspect().components.count).toBe(2);
  });
});

describe('fields with plain names', () => {
  test('speed, class and name are used, and the report says so', () => {
    const router = routerOf([road('0,0 10,0', { SPEED: 60, CLASS: 'ARTERIAL', STREET: 'Gordon St' })]);
    expect(tagsOf(router)).toMatchObject({ highway: 'primary', name: 'Gordon St' });
    expect(seconds(router, [0, 0], [10, 0])).toBeCloseTo(secondsAt(60), 1);
    expect(router.report.notes.join()).toMatch(/"CLASS".*"SPEED", in km\/h.*"STREET"/);
  });

  test.each([
    [{ FT_SPEED: 60, TF_SPEED: 20 }, {}],
    [{ speed_forward: '6.0E+01', speed_backward: '20 km/h' }, {}],
    [{ a: 60, b: 20 }, { speedField: 'a,b' }],
    [{ a: 60, b: 20 }, { speedField: 'a b' }],
  ])('%j gives each direction its speed', (properties, options) => {
    const router = routerOf([road('0,0 10,0', properties)], options);
    expect(seconds(router, [0, 0], [10, 0])).toBeCloseTo(secondsAt(60), 1);
    expect(seconds(router, [10, 0], [0, 0])).toBeCloseTo(secondsAt(20), 1);
  });

  test('where speeds may be in miles the unit is asked for, and an impossible one is counted', () => {
    const roads = [45, 999].map((Speed_Lim, i) =>
      road(`-72430,4245${i} -72420,4245${i}`, { Speed_Lim, Route_Direction: ['EB', 'NB'][i], Op_Dir_SL: Speed_Lim }),
    );
    expect(routerOf(roads).report.notes.join()).toMatch(/"Speed_Lim" is not used.*--speed-unit/);
    expect(tagsOf(routerOf(roads))['wayloom:speed']).toBeUndefined();
    const router = routerOf(roads, { speedUnit: 'mph' });
    expect([0, 1].map((edge) => tagsOf(router, edge)['wayloom:speed'])).toEqual(['72.42', undefined]);
    expect(router.report.notUnderstood.Speed_Lim).toEqual({ count: 1, examples: ['999'] });
    expect(failure(() => routerOf([road('0,0 1,0')], { speedUnit: 'mph' })).message).toMatch(/no effect/);
  });

  test.each([0.25, 1])('a share of %d is not what is asked about', (one_way_share) => {
    const roads = [road('0,0 1,0', { one_way_share, direction: 'directed' })];
    expect(failure(() => routerOf(roads)).message).toMatch(/^The field "direction"/);
  });

  test('idField picks the id, over the feature’s own', () => {
    const roads = [road('0,0 1,0', { SEG: 'a7' }, 5)];
    expect(routeOf(routerOf(roads, { idField: 'seg' }), [0, 0], [1, 0]).sourceIds).toEqual(['a7']);
    expect(failure(() => routerOf(roads, { idField: 'no' })).message).toMatch(/idField is "no".*SEG/);
  });
});

describe('OSM', () => {
  const node = (id, x, more = 'version="1"', tags = '') =>
    `<node id="${id}" lon="${x / 1000}" lat="0" ${more}>${tags}</node>`;
  const way = (id, more, tags = '<tag k="highway" v="residential"/>', refs = [1, 2]) =>
    `<way id="${id}" ${more}>${refs.map((ref) => `<nd ref="${ref}"/>`).join('')}${tags}</way>`;
  const osm = (...parts) => load(`<osm>${parts.join('')}</osm>`);
  const ENDS = node(1, 0) + node(2, 1) + node(3, 2);
  const OTHER = way(9, 'version="1"', undefined, [2, 3]);

  test.each([false, true])('the newest version holds (newest first: %s)', async (isReversed) => {
    const both = (older, newer) => (isReversed ? newer + older : older + newer);
    const oneway = '<tag k="highway" v="residential"/><tag k="oneway" v="yes"/>';
    const changed = await osm(ENDS, both(way(5, 'version="1"'), way(5, 'version="2"', oneway)));
    expect(changed.toAdjacencyList().map(({ edges }) => edges.length)).toEqual([1, 0]);
    for (const last of [
      way(5, 'version="2" visible="false"', '', []),
      way(5, 'version="2"', '<tag k="building" v="yes"/>'),
    ]) {
      const router = await osm(ENDS, both(way(5, 'version="1"'), last), OTHER);
      expect(router.toAdjacencyList().flatMap(({ edges }) => edges.map(({ sourceId }) => sourceId))).toEqual([9, 9]);
    }
    const wall = node(2, 1, 'version="1"', '<tag k="barrier" v="wall"/>');
    const moved = await osm(node(1, 0), both(wall, node(2, 3, 'version="2"')), node(3, 4), way(5, ''), OTHER);
    expect(moved.route([at(0, 0), at(4, 0)]).geometry.coordinates).toEqual([at(0, 0), at(3, 0), at(4, 0)]);

    const members =
      '<member type="way" ref="5" role="from"/><member type="node" ref="2" role="via"/><member type="way" ref="9" role="to"/>';
    const ban = `<relation id="1" version="1">${members}<tag k="type" v="restriction"/><tag k="restriction" v="no_straight_on"/></relation>`;
    const counts = [ban, both(ban, '<relation id="1" version="2" visible="false"/>')].map(
      async (relations) => (await osm(ENDS, way(5, ''), OTHER, relations)).inspect().restrictionCount,
    );
    expect(await Promise.all(counts)).toEqual([1, 0]);
  });

  test('in PBF too', async () => {
    const pbf = new PbfWriter();
    pbf.writeMessage(
      1,
      () => ['', 'highway', 'residential', 'primary'].map((text) => pbf.writeStringField(1, text)),
      null,
    );
    const writeWay = ([version, value]) => {
      pbf.writeVarintField(1, 77);
      pbf.writePackedVarint(2, [1]);
      pbf.writePackedVarint(3, [value]);
      pbf.writeMessage(4, () => pbf.writeVarintField(1, version), null);
      pbf.writePackedSVarint(8, [1, 1]);
    };
    pbf.writeMessage(
      2,
      () =>
        [
          [1, 2],
          [3, 3],
          [2, 2],
        ].map((own) => pbf.writeMessage(3, writeWay, own)),
      null,
    );
    const router = await load(
      Buffer.concat([
        pbfOf(
          [
            [1, 0, 0],
            [2, 1, 0],
          ],
          [],
        ),
        pbfBlock('OSMData', pbf.finish()),
      ]),
    );
    expect(router.toAdjacencyList()[0].edges.map((edge) => edge.class)).toEqual(['primary']);
  });

  test('a PBF block of unknown type is passed over, and a node without a location breaks its way', async () => {
    const nodes = [
      [1, 0, 0],
      [2, 1, 0],
      [3, 214748.3647, 214748.3647],
    ];
    const { report } = await load(Buffer.concat([pbfOf(nodes, [[1, 2, 3]]), pbfBlock('Index', bytesOf('x'))]));
    expect(report.skipped).toEqual({
      'PBF blocks of unknown type': 1,
      'parts of ways whose nodes are missing from the file': 1,
    });
  });
});

test('Overture’s ferries, units, routes and destinations', () => {
  const segment = (id, x, more) => {
    const connectors = [0, 1].map((end) => ({ connector_id: `c${x + end}`, at: end }));
    return road(`${x},0 ${x + 1},0`, { id, subtype: 'road', class: 'primary', connectors, ...more });
  };
  const vehicle = [{ dimension: 'length', comparison: 'greater_than', value: 10, unit: 'yd' }];
  const labels = [
    { value: 'Everett', type: 'unknown' },
    { value: 'I 405', type: 'route_ref' },
  ];
  const router = routerOf([
    segment('a', 0, {
      routes: [{ ref: '520' }],
      destinations: [{ labels, to_segment_id: 'b', final_heading: 'forward' }],
    }),
    segment('b', 1, { access_restrictions: [{ access_type: 'denied', when: { vehicle } }] }),
    segment('c', 2, { subtype: 'water', class: undefined }),
  ]);
  expect([0, 1, 2].map((edge) => tagsOf(router, edge))).toMatchObject([
    { ref: '520' },
    { maxlength: '9.14', destination: 'Everett', 'destination:ref': 'I 405' },
    { route: 'ferry' },
  ]);
  expect(units(router, [0, 0], [3, 0])).toBe(3);
});

test('a floor plan is refused as degrees, and read as local metres', async () => {
  const plan = {
    type: 'MultiLineString',
    coordinates: [
      [
        [0, 0],
        [40, 0],
      ],
      [
        [40, 0],
        [40, 25],
      ],
    ],
  };
  expect((await rejection(load(plan))).message).toMatch(/40 by 25.*crs: "local".*EPSG:4326/);
  expect((await load(plan, { crs: 'local' })).inspect().lengthMeters).toBeCloseTo(65, 1);
  expect((await load(plan, { crs: 'EPSG:4326' })).bounds[2]).toBe(40);
});

describe('encodings', () => {
  const nameIn = async (name, cpg, driver, options = {}) => {
    const { shp, dbf } = shapefileOf([road('0,0 1,0', { name })]);
    dbf[29] = driver;
    const router = await load(zipSync({ 'a.shp': shp, 'a.dbf': dbf, ...(cpg && { 'a.cpg': bytesOf(cpg) }) }), options);
    return router.report.notes[0] ?? tagsOf(router).name;
  };

  test('a .dbf is read as its header, its .cpg or the user says', async () => {
    expect(await nameIn('Königstraße', '', 0x57)).toBe('Königstraße');
    expect(await nameIn('Königstraße', '88591', 0)).toBe('Königstraße');
    expect(await nameIn('\xb1\xb1\xbe\xa9', '936', 0x57)).toBe('北京');
    expect(await nameIn('\xcc\xe8\xf0', 'UTF-8', 0, { encoding: 'cp1251' })).toBe('Мир');
    expect(await nameIn('Königstraße', '', 0)).toMatch(/--encoding/);
  });

  test('text that is not UTF-8 is refused until its encoding is named', async () => {
    const map = Buffer.from(JSON.stringify(road('0,0 1,0', { name: 'Straße \x80' })), 'latin1');
    expect((await rejection(load(map))).message).toMatch(/not UTF-8.*encoding/);
    expect(tagsOf(await load(map, { encoding: 'windows-1252' })).name).toBe('Straße €');
    const table = 'id,lon,lat\nSé,1,2';
    expect((await rejection(parsePoints(Buffer.from(table, 'latin1')))).message).toMatch(/not UTF-8.*encoding/);
    expect((await parsePoints(Buffer.from(table, 'latin1'), { encoding: '1252' }))[0].id).toBe('Sé');
    expect((await parsePoints(Buffer.from(`\ufeff${table}`, 'utf16le')))[0].id).toBe('Sé');
  });
});

describe('tables of points', () => {
  test.each([
    'id,lon,lat,note\na,1,2,"Big box\nb,3,4,\nc,5,6,pipe 12"\n',
    'note,lon,lat\n"Big box,1,2\nb,3,4\npipe 12",5,6\n',
  ])('stray quotes hide no rows in %j', async (text) =>
    expect((await rejection(parsePoints(text))).message).toMatch(/line 2: a quote opens/),
  );

  test.each(['x,y', 'stop_lon,stop_lat'])('a name that only holds an axis’s word loses to %s', async (pair) => {
    expect((await parsePoints(`Long Term Parking,${pair}\n12,1,2`))[0].position).toEqual([1, 2]);
  });

  test('a row that starts with # is a comment only if it is no row of the table', async () => {
    const points = await parsePoints('id,lon,lat\n# north, then south\n#old, unused\n# a, b, c\n#1,1,2\n');
    expect(points.map(({ id }) => id)).toEqual(['#1']);
    expect((await rejection(parsePoints('id,lon,lat\n#1,1,2\n#2,,\n'))).message).toMatch(/line 3: "lon" is empty/);
  });

  test('WKT gives the position only where no columns do', async () => {
    expect((await parsePoints('shape,lon,lat\nPOINT (8 9),1,2'))[0].position).toEqual([1, 2]);
    expect((await parsePoints('shape,name\nPOINT (8 9),a'))[0].position).toEqual([8, 9]);
  });

  test('columns can be named, and hold projected units', async () => {
    const options = { idColumn: 'Kund', lonColumn: 'Öst', latColumn: 'Norr', crs: 'EPSG:3857' };
    const [point] = await parsePoints('Kund;Öst;Norr;id\nk1;111319,4908;0;9', options);
    expect(point).toEqual({ id: 'k1', position: [expect.closeTo(1, 7), 0], properties: { id: '9' } });
  });
});
