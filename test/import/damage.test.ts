import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { Router, RoutingError } from '../../src/index.ts';
import { open } from '../../src/node/index.ts';
import { bytesOf, load, osmFormats, rejection, road, shapefileOf } from '../helpers/formats.ts';
import { collection } from '../helpers/maps.ts';

const geojson = collection(
  road('0,0 1,0 2,0', { highway: 'primary', oneway: 'yes' }),
  road('1,0.002 1,1', { highway: 'path' }),
);
const connectors = [
  { connector_id: 'a', at: 0 },
  { connector_id: 'b', at: 0.4 },
];
const overture = road('0,0 1,0 2,0', {
  id: 's',
  subtype: 'road',
  class: 'primary',
  connectors,
  access_restrictions: [{ access_type: 'denied', when: { heading: 'backward', mode: ['car'] }, between: [0.1, 0.5] }],
  prohibited_transitions: [{ sequence: [{ connector_id: 'b', segment_id: 's' }], final_heading: 'backward' }],
});
const osm = osmFormats(
  [
    [1, 0, 0],
    [2, 1, 0],
    [3, 1, 1],
  ],
  [
    [1, 2],
    [2, 3],
  ],
);
const { shp, dbf } = shapefileOf(geojson.features);
const zipped = (parts) => zipSync({ 'a.shp': shp, 'a.dbf': dbf, ...parts });
const [graph, coordinates] = ['p sp 2 2\na 1 2 5\na 2 1 6\n', 'p aux sp co 2\nv 1 0 0\nv 2 1000 0\n'].map(bytesOf);
const inNode = (bytes) => open(Readable.from([bytes]));

const FILES = {
  ...Object.fromEntries(Object.entries(osm).map(([name, bytes]) => [name, [bytes]])),
  'pbf in Node': [osm.pbf, inNode],
  geojson: [bytesOf(geojson)],
  overture: [bytesOf(overture)],
  gzip: [gzipSync(bytesOf(geojson))],
  'gzip in Node': [gzipSync(osm.xml), inNode],
  zip: [zipped({})],
  shp: [shp, (bytes) => load(zipped({ 'a.shp': bytes }))],
  dbf: [dbf, (bytes) => load(zipped({ 'a.dbf': bytes }))],
  gr: [graph.subarray(0, -1), (bytes) => load(bytes, { coordinates })],
  co: [coordinates.subarray(0, -1), (bytes) => load(graph, { coordinates: bytes })],
  wayloom: [Router.fromGeoJSON(geojson).prepare().toBytes()],
};
const RUNS = Number(process.env.DAMAGE_RUNS ?? 120);

describe.each(Object.entries(FILES))('%s', (_, [bytes, read = load]) => {
  const place = fc.nat(bytes.length - 1);

  test('is never taken for whole when it is cut short', async () => {
    await read(bytes);
    const check = async (length) =>
      expect(await rejection(read(bytes.subarray(0, length)))).toBeInstanceOf(RoutingError);
    await fc.assert(
      fc.asyncProperty(place, async (length) => void (await check(length))),
      { seed: 1, numRuns: RUNS / 2 },
    );
  });

  test('gives a map or a RoutingError when bytes change', async () => {
    const check = async (changes) => {
      const changed = new Uint8Array(bytes);
      for (const [at, bit] of changes) changed[at] ^= 1 << bit;
      const result = await read(changed).catch((error) => error);
      if (!(result instanceof RoutingError)) expect(result).toBeInstanceOf(Router);
    };
    const changes = fc.array(fc.tuple(place, fc.nat(7)), { minLength: 1, maxLength: 2 });
    await fc.assert(fc.asyncProperty(changes, check), { seed: 1, numRuns: RUNS, unbiased: true });
  });
});

test('any JSON in the place of any value gives a map or a RoutingError', async () => {
  const restriction = {
    type: 'relation',
    id: 1,
    tags: { type: 'restriction' },
    members: [{ type: 'way', ref: 1, role: 'from' }],
  };
  const overpass = JSON.parse(new TextDecoder().decode(osm.overpassGeometry));
  overpass.elements.push(restriction, { type: 'node', id: 1, lon: 0, lat: 0, tags: { barrier: 'gate' } });
  for (const map of [geojson, overture, overpass]) {
    let count = 0;
    JSON.stringify(map, (_, value) => (count++ >= 0 ? value : undefined));
    for (let index = 0; index < count; index++) {
      for (const odd of [null, 'constructor', -1e308, 7, [], [[null]], { toString: 1 }]) {
        let seen = 0;
        const result = await load(JSON.stringify(map, (_, value) => (seen++ === index ? odd : value))).catch(
          (error) => error,
        );
        if (!(result instanceof RoutingError)) expect(result).toBeInstanceOf(Router);
      }
    }
  }
});
