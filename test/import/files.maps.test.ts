import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openRoadsOf } from '../../src/engine/query-graph.ts';
import { IN_MAIN, reachabilityOf } from '../../src/engine/reachability.ts';
import { Router } from '../../src/index.ts';
import { open } from '../../src/node/index.ts';
import { scratchFolder } from '../helpers/cli.ts';
import { rejection } from '../helpers/formats.ts';
import { dataFile } from '../helpers/maps.ts';

const scratch = scratchFolder();

/** Pairs of junctions, spread over the main part of the network. */
function pairsOf({ engine }, count) {
  const { network } = engine;
  const reachability = reachabilityOf(openRoadsOf(engine));
  const edges = [...reachability.keys()].filter((edge) => reachability[edge] === IN_MAIN);
  const point = (i) => network.position(network.firstPointOf(edges[(i * 7919) % edges.length]));
  return Array.from({ length: count }, (_, i) => [point(2 * i), point(2 * i + 1)]);
}

function expectRoutes(router) {
  const meters = pairsOf(router, 10).map((pair) => router.route(pair).properties.distanceMeters);
  expect(Math.max(...meters)).toBeGreaterThan(20);
}

test.each(readdirSync(dataFile('osm')))('%s imports and routes', async (name) => {
  expectRoutes(await open(dataFile('osm', name)));
});

describe('road files', () => {
  const SCHEMAS = {
    'andorra.geojsonseq': 'OSM export',
    'geofabrik-malta.geojson': 'Geofabrik',
    'indoor-routes.geojson': 'plain lines',
    'marnet.geojson': 'plain lines',
    'ogr2ogr-miami.geojson': 'ogr2ogr OSM export',
    'os-openroads-27700.geojson': 'OS Open Roads',
    'osmnx-hacettepe.geojson': 'OSMnx',
    'overpass-turbo.geojson': 'OSM export',
    'overture-bellevue.geojson': 'Overture',
    '../shapefile/tallahassee-tiger.shp': 'TIGER',
  };

  test.each(Object.entries(SCHEMAS))('%s is read as %s and routes', async (name, schema) => {
    const router = await open(dataFile('geojson', name));
    expect([router.report.schema, router.report.notUnderstood]).toEqual([schema, {}]);
    expectRoutes(router);
  });

  test.each([
    ['osmnx-jodhpur-utm-nocrs.geojson', /no projection is declared.*with crs/, { crs: 'EPSG:32643' }, [73, 26.3]],
    ['cambridge-centerlines.geojson', /directionField: "Direction"/, { directionField: 'Direction' }, [-71.1, 42.38]],
  ])('%s names the option that it needs, and routes with it', async (name, cause, options, [lon, lat]) => {
    expect((await rejection(open(dataFile('geojson', name)))).message).toMatch(cause);
    const router = await open(dataFile('geojson', name), options);
    expect(Math.hypot(router.bounds[0] - lon, router.bounds[1] - lat)).toBeLessThan(0.3);
    const { mainMeters, openMeters } = router.inspect();
    expect(mainMeters / openMeters).toBeGreaterThan(0.8);
    expectRoutes(router);
  });

  test('Malta gives equal routes as GeoJSON and as a shapefile', async () => {
    const [a, b] = [
      await open(dataFile('geojson', 'geofabrik-malta.geojson')),
      await open(dataFile('shapefile', 'malta-geofabrik.shp')),
    ];
    for (const pair of pairsOf(a, 40)) expect(b.route(pair)).toEqual(a.route(pair));
  });
});

test.each(['moscow.osm.gz', 'baltimore.osm.pbf', 'portland.osm.pbf'])(
  '%s and its conversion give equal distances',
  async (name) => {
    execFileSync(process.execPath, [
      '--import',
      'tsx',
      'scripts/osm-to-geojson.ts',
      dataFile('osm', name),
      scratch('map.geojson'),
    ]);
    const options = { profile: 'any', minimize: 'distance' };
    const [osm, converted] = [await open(dataFile('osm', name), options), await open(scratch('map.geojson'), options)];
    for (const pair of pairsOf(osm, 300)) {
      expect(converted.route(pair).properties.distanceMeters).toBeCloseTo(osm.route(pair).properties.distanceMeters, 2);
    }
  },
);

test('a file gives the same bytes in Node as from bytes', async () => {
  for (const path of [dataFile('osm', 'monaco.osm.pbf'), dataFile('osm', 'moscow.osm.gz')]) {
    expect(Buffer.from((await open(path)).toBytes()).equals((await Router.load(readFileSync(path))).toBytes())).toBe(
      true,
    );
  }
});

test('a bbox changes no route that stays inside it', async () => {
  const bbox = [7.415, 43.73, 7.43, 43.742];
  const [whole, cut] = [
    await open(dataFile('osm', 'monaco.osm.pbf')),
    await open(dataFile('osm', 'monaco.osm.pbf'), { bbox }),
  ];
  const isInside = ([lon, lat]) => lon > bbox[0] && lat > bbox[1] && lon < bbox[2] && lat < bbox[3];
  const inside = pairsOf(cut, 100).filter((pair) => whole.route(pair).geometry.coordinates.every(isInside));
  expect(inside.length).toBeGreaterThan(20);
  for (const pair of inside)
    expect(cut.route(pair).properties.distanceMeters).toBeCloseTo(whole.route(pair).properties.distanceMeters, 0);
  expect(cut.toBytes().length).toBeLessThan(0.7 * whole.toBytes().length);
});

test('every failed route on a real map has a reason and a place', async () => {
  const router = await open(dataFile('osm', 'portland.osm.pbf'));
  const { network, roads } = router.engine;
  const [[hub]] = pairsOf(router, 1);
  const reachability = reachabilityOf(openRoadsOf(router.engine));
  const reasons = new Set();
  for (let edge = 0; edge < 2 * network.edgeCount; edge++) {
    if (roads.arrays.edgeWeight[edge] === Infinity || reachability[edge] === IN_MAIN) continue;
    const point = network.position(network.firstPointOf(edge));
    for (const pair of [
      [hub, point],
      [point, hub],
    ]) {
      try {
        router.route(pair, { maxSnapMeters: 0.01 });
      } catch ({ code, details }) {
        expect([code, details?.location?.every(Number.isFinite)]).toEqual(['NoRoute', true]);
        reasons.add(details.reason);
      }
    }
  }
  expect([...reasons]).toEqual(expect.arrayContaining(['one-way', 'closed-road', 'barrier']));
  expect(reasons).not.toContain('via');
});
