import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { haversineMeters } from '../../src/geo/sphere.ts';
import { RoutingError } from '../../src/index.ts';
import { open, readAreas, readPoints } from '../../src/node/index.ts';
import { scratchFolder } from '../helpers/cli.ts';
import { load, rejection } from '../helpers/formats.ts';
import { featuresByGdal, ogr2ogr } from '../helpers/gdal.ts';
import { collection, dataFile } from '../helpers/maps.ts';

const scratch = scratchFolder();
const feature = (type, coordinates, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type, coordinates },
});
function written(name, ...features) {
  writeFileSync(scratch(name), JSON.stringify(collection(...features)));
  return scratch(name);
}
function converted(source, name, ...flags) {
  ogr2ogr(...flags, scratch(name), source);
  return scratch(name);
}
const FORMATS = [
  ['gpkg'],
  ['3006.gpkg', '-t_srs', 'EPSG:3006', '-dim', 'XYZ', '-nlt', 'PROMOTE_TO_MULTI'],
  ['fgb'],
  ['3857.fgb', '-t_srs', 'EPSG:3857', '-lco', 'SPATIAL_INDEX=NO', '-nlt', 'PROMOTE_TO_MULTI'],
  ['shp'],
  ['kml', '-f', 'KML'],
  ['csv', '-lco', 'GEOMETRY=AS_WKT'],
];

describe('one city', () => {
  const figuresOf = (router, points) => [...router.matrix(points).durationSeconds];
  let [points, expected] = [[], []];
  beforeAll(async () => {
    const { features } = JSON.parse(gunzipSync(readFileSync('data/gothenburg.geojson.gz')).toString());
    // The tags whose names every format can hold.
    const lines = features.filter(({ geometry }) => geometry.type === 'LineString');
    const roads = lines.map(({ geometry, properties: { highway, oneway, maxspeed, name } }, i) => ({
      type: 'Feature',
      geometry,
      properties: { osm_id: String(i), highway, oneway, maxspeed, name },
    }));
    const router = await open(written('city.geojson', ...roads));
    const { network } = router.engine;
    points = Array.from({ length: 12 }, (_, i) =>
      network.junctionPosition(Math.floor((i * network.junctionCount) / 12)),
    );
    points = router
      .matrix(points)
      .sources.filter(Boolean)
      .map(({ location: [lon, lat] }) => [lon + 3e-5, lat + 2e-5]);
    expected = figuresOf(router, points);
    expect(expected.filter((seconds) => seconds > 60 && seconds < Infinity).length).toBeGreaterThan(60);
  });

  test.each([...FORMATS, ['gpx', '-dsco', 'GPX_USE_EXTENSIONS=YES']])(
    'gives the same routes as %s',
    async (end, ...flags) => {
      const router = await open(converted(scratch('city.geojson'), `city.${end}`, ...flags));
      expect(figuresOf(router, points)).toEqual(expected.map((seconds) => expect.closeTo(seconds, 0)));
    },
  );
});

// GDAL takes minutes to write a city as KMZ.
test.each([...FORMATS, ['kmz', '-f', 'LIBKML']])('points and areas are read from %s', async (end, ...flags) => {
  const stops = written(
    'stops.geojson',
    feature('Point', [11.97, 57.7], { kund: 'Åsa' }),
    feature('Point', [11.98, 57.71], { kund: 'Bo' }),
  );
  const points = await readPoints(converted(stops, `stops.${end}`, ...flags), { idColumn: 'kund' });
  expect(points.sort((a, b) => a.position[0] - b.position[0])).toMatchObject([
    { id: 'Åsa', position: [expect.closeTo(11.97, 6), expect.closeTo(57.7, 6)] },
    { id: 'Bo' },
  ]);
  const square = (size) =>
    [
      [11, 57],
      [11, 57 + size],
      [11 + size, 57 + size],
      [11 + size, 57],
      [11, 57],
    ].map(([x, y]) => [x - size / 2, y - size / 2]);
  const zone = written('zone.geojson', feature('Polygon', [square(0.4), square(0.2).reverse()], { a: 1 }));
  const [{ geometry }] = await readAreas(converted(zone, `zone.${end}`, ...flags));
  const rings = geometry.type === 'Polygon' ? geometry.coordinates : geometry.coordinates[0];
  expect(rings.map((ring) => Math.min(...ring.map(([lon]) => lon)))).toEqual([
    expect.closeTo(10.8, 6),
    expect.closeTo(10.9, 6),
  ]);
});

test('points are read from a workbook', async () => {
  writeFileSync(scratch('sheet.csv'), 'id,lon,lat,note\n007,11.97,57.7,"a ""b"", c"\n');
  const path = converted(scratch('sheet.csv'), 'sheet.xlsx', '-oo', 'AUTODETECT_TYPE=NO');
  expect(await readPoints(path)).toEqual([{ id: '007', position: [11.97, 57.7], properties: { note: 'a "b", c' } }]);
});

// biome-ignore format: a table
describe.each([
  [31370, 4.35, 50.85], [23030, -3.7, 40.4], [4230, 2.35, 48.85], [31467, 9.18, 48.78], [2100, 23.73, 37.98],
  [30169, 139.7, 35.7], [26717, -80.2, 25.8], [26717, -80.25, 43.55], [2053, 28.2, -26.1], [7856, 151.2, -33.87],
  [27700, -0.12, 51.5], [28992, 4.9, 52.37], [2056, 7.45, 46.95], [5514, 14.42, 50.08], [27572, 2.35, 48.85],
  [3003, 9.19, 45.46], [31256, 16.37, 48.2], [23700, 19.04, 47.5], [29902, -6.26, 53.35], [27200, 174.78, -41.29],
  [3375, 101.7, 3.15], [2263, -73.98, 40.75], [2039, 34.78, 32.08], [2169, 6.13, 49.61], [3001, 106.8, -6.2],
  ['7415', 4.9, 52.37], ['27700+5701', -0.12, 51.5],
])('EPSG:%s at %d,%d', (code, lon, lat) => {
  test.each(['shp', 'geojson'])('lies within 15 m as %s', async (end) => {
    const source = written('line.geojson', feature('LineString', [[lon, lat], [lon + 0.01, lat + 0.01]], { a: 1 }));
    const { bounds } = await open(converted(source, `${code}-${Math.round(lat)}.${end}`, '-t_srs', `EPSG:${code}`));
    expect(haversineMeters(bounds[0], bounds[1], lon, lat)).toBeLessThan(15);
  });
});

describe('a GeoPackage', () => {
  const line = (y) =>
    feature(
      'LineString',
      [
        [0, y],
        [0.01, y],
      ],
      { kind: 'a' },
    );
  const idsOf = (router) => [
    ...new Set(router.toAdjacencyList().flatMap(({ edges }) => edges.map(({ sourceId }) => sourceId))),
  ];

  test('gives its own row ids, and its layer of lines', async () => {
    const path = converted(written('two.geojson', line(0), line(0.01)), 'layers.gpkg', '-nln', 'paths');
    ogr2ogr('-update', '-nln', 'shops', path, written('shop.geojson', feature('Point', [0, 0])));
    expect(idsOf(await open(path))).toEqual(featuresByGdal(path, '-preserve_fid', 'paths').map(({ id }) => id));
    expect(idsOf(await open(path))).toEqual([1, 2]);
    ogr2ogr('-update', '-nln', 'rails', path, written('one.geojson', line(0)));
    expect((await rejection(open(path))).message).toMatch(/layers paths, rails.*layer/);
    expect(idsOf(await open(path, { layer: 'rails' }))).toEqual([1]);
  });
});

test.each(['gpkg', 'fgb', 'parquet'])('a cut %s is refused, and a damaged one never crashes', async (end) => {
  const source = dataFile('geojson', 'indoor-routes.geojson');
  const bytes = readFileSync(
    end === 'parquet' ? dataFile('formats', 'overture-bellevue.parquet') : converted(source, `whole.${end}`),
  );
  for (const share of [0.1, 0.5, 0.9]) {
    expect((await rejection(load(bytes.subarray(0, share * bytes.length)))).message).toMatch(/truncated|damaged/);
  }
  for (let i = 1; i <= 40; i++) {
    const copy = new Uint8Array(bytes);
    copy.fill(0xff, (i * 7919) % bytes.length, ((i * 7919) % bytes.length) + 3);
    await load(copy).catch((error) => expect(error).toBeInstanceOf(RoutingError));
  }
});

test('Overture’s Parquet gives the graph of its GeoJSON', async () => {
  const paths = [dataFile('formats', 'overture-bellevue.parquet'), dataFile('geojson', 'overture-bellevue.geojson')];
  const [parquet, geojson] = await Promise.all(paths.map(async (path) => (await open(path)).inspect()));
  const countsOf = ({ edgeCount, restrictionCount, openMeters }) => [
    edgeCount,
    restrictionCount,
    Math.round(openMeters),
  ];
  expect(countsOf(parquet)).toEqual(countsOf(geojson));
});

test('real files of cities and of OSMnx', async () => {
  const guelph = await open(dataFile('formats', 'guelph.shp'), { directionField: 'ONE_WAY' });
  expect(guelph.report.notes.join()).toMatch(/"CLASS".*"SPEED", in km\/h.*"STREET"/);
  const massdot = await open(dataFile('formats', 'massdot.geojson'), { speedUnit: 'mph' });
  expect(massdot.report.notUnderstood.Speed_Lim.examples).toEqual(['999']);
  const osmnx = await open(dataFile('formats', 'osmnx.graphml'));
  expect(osmnx.report.schema).toBe('OSMnx');
  expect(osmnx.inspect().components.count).toBe(1);
});
