// GDAL reads back what the commands write.
import { existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { open } from '../../src/node/index.ts';
import { scratchFolder, wayloom } from '../helpers/cli.ts';
import { road } from '../helpers/formats.ts';
import { featuresByGdal, ogr2ogr } from '../helpers/gdal.ts';
import { collection } from '../helpers/maps.ts';

const scratch = scratchFolder();
const run = (line, ...more) => wayloom([...line.split(' '), ...more], { cwd: scratch() });
const text = (name) => readFileSync(scratch(name), 'utf8');
function output(line, name) {
  expect(run(`${line} -o ${name}`)).toMatchObject({ status: 0 });
  return scratch(name);
}
const ROUTE = 'route map.geojson --from 0,0 --to 0.004,0';

beforeAll(() => {
  const roads = [
    road('0,0 2,0', { highway: 'residential', name: 'A & <B>' }, 'a'),
    road('2,0 4,0', { highway: 'primary', oneway: 'yes' }, 'b'),
    road('4,0 4,2 2,2 2,0', { highway: 'living_street' }, 'c'),
  ];
  writeFileSync(scratch('map.geojson'), JSON.stringify(collection(...roads)));
  writeFileSync(
    scratch('stops.csv'),
    '\ufeffid;name;lon;lat;parcels;zip\n1;Åsa & Bo;0,001;0;12;007\n2;Depot;0,004;0,001;3;120\n',
  );
});

test.each(['geojson', 'gpkg', 'kml', 'csv', 'gpx'])('a route as %s', (end) => {
  const { geometry, properties } = JSON.parse(run(`${ROUTE} --json`).stdout);
  const flags = { gpx: ['tracks'], csv: ['-oo', 'AUTODETECT_TYPE=YES'] }[end] ?? [];
  const [read] = featuresByGdal(output(ROUTE, `route.${end}`), ...flags);
  expect(read.geometry.coordinates.flat(2).filter(Boolean)).toEqual(geometry.coordinates.flat().filter(Boolean));
  if (end !== 'gpx') expect(read.properties.distanceMeters).toBe(properties.distanceMeters);
});

test.each(['geojson', 'gpkg', 'kml'])('isochrones as %s go into a GeoPackage, and numbers stay numbers', (end) => {
  const path = output('isochrone map.geojson --points stops.csv --each --meters 100,200', `areas.${end}`);
  ogr2ogr(scratch(`copy-${end}.gpkg`), path);
  const features = featuresByGdal(scratch(`copy-${end}.gpkg`));
  expect(features.map(({ properties: { parcels, zip } }) => [parcels, zip])).toEqual([
    [12, '007'],
    [12, '007'],
    [3, '120'],
    [3, '120'],
  ]);
  expect(features.every(({ geometry }) => geometry.type.endsWith('Polygon'))).toBe(true);
});

test('the ids of typed points repeat without harm', () => {
  ogr2ogr(scratch('typed.gpkg'), output('isochrone map.geojson --from 0,0 --each --meters 100,200', 'typed.geojson'));
  expect(featuresByGdal(scratch('typed.gpkg'))).toHaveLength(2);
});

test('a trip keeps its stops’ names, and the dialect of their file', () => {
  const TRIP = 'trip map.geojson --points stops.csv';
  const namesIn = (path, layer) => featuresByGdal(path, layer).map(({ properties }) => properties.name);
  expect(namesIn(output(TRIP, 'trip.gpx'), 'waypoints')).toEqual(['Åsa & Bo', 'Depot']);
  expect(namesIn(output(TRIP, 'trip.gpkg'), 'points')).toEqual(['Åsa & Bo', 'Depot']);
  expect(featuresByGdal(scratch('trip.gpkg'), 'routes')).toHaveLength(1);
  output(TRIP, 'trip.csv');
  expect(text('trip.csv')).toMatch(/^\ufeffvisit;id;lon;lat;name.*\n1;1;0,001;0;Åsa & Bo;12;007;/);
});

test.each([
  'route none --from 0,0 --to 1,1 -o x.xlsx',
  'isochrone none --from 0,0 --minutes 1 -o x.gpx',
  'matrix none --points none -o x.gpkg',
  'matrix none --points none --json -o x.csv',
  'trip none --points none -o x.shp',
  'loop none --from 0,0 --distance 1km -o x.txt',
  'inspect none -o x.html',
  'export none -o x.gpx',
  'build none -o x.gpkg',
  'batch none --pairs none -o x.kml',
])('%s is refused before anything is read', (line) => {
  expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(/The output is x\./) });
});

test.runIf(existsSync('/dev/full'))('a full disk on standard output is one line, and status 2', () => {
  const { status, stderr } = wayloom(`${ROUTE} --json`.split(' '), {
    cwd: scratch(),
    stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
  });
  expect([status, stderr.trim().split('\n').slice(1)]).toEqual([
    2,
    ['InvalidInput: Cannot write standard output: the disk is full.'],
  ]);
});

test('the adjacency list is the same from the command and the library, and its layers route alike', async () => {
  const router = await open(scratch('map.geojson'));
  const list = router.toAdjacencyList();
  expect(JSON.parse(run('export map.geojson').stdout)).toEqual(list);
  expect(
    list.map(({ edges }) =>
      edges
        .map(({ sourceId }) => sourceId)
        .sort()
        .join(''),
    ),
  ).toEqual(['a', 'abc', 'c']);
  expect(router.toAdjacencyList({ avoid: 'c' }).flatMap(({ edges }) => edges)).toHaveLength(3);
  const arcsOf = (junctions) =>
    junctions
      .flatMap(({ coordinates, edges }) =>
        edges.map(
          (edge) => `${coordinates} ${junctions[edge.to].coordinates} ${edge.class} ${edge.durationSeconds.toFixed(1)}`,
        ),
      )
      .sort();
  for (const end of ['gpkg', 'geojson', 'csv', 'kml', 'graphml']) {
    const copy = await open(output('export map.geojson', `edges.${end}`));
    expect(arcsOf(copy.toAdjacencyList()), end).toEqual(arcsOf(list));
  }
  expect(featuresByGdal(scratch('edges.gpkg'), 'edges')[1].properties).toMatchObject({
    source_id: 'b',
    reverse_cost: -1,
  });
});

test('a route lists its roads, which add up to it', () => {
  const { roads, sourceIds, distanceMeters, durationSeconds } = JSON.parse(
    run(`${ROUTE} --roads --json`).stdout,
  ).properties;
  expect(roads.map(({ id }) => id)).toEqual(sourceIds);
  expect(roads[0].distanceMeters + roads[1].distanceMeters).toBeCloseTo(distanceMeters, 1);
  expect(roads[0].durationSeconds + roads[1].durationSeconds).toBeCloseTo(durationSeconds, 1);
});

test('lists may have spaces for commas, as PowerShell hands them over', () => {
  for (const [flag, list] of [
    ['--avoid', 'tolls,b'],
    ['--speeds', 'residential=5,primary=7'],
    ['--bbox', '-1,-1,1,1'],
  ]) {
    const [commas, spaces] = [list, list.replaceAll(',', ' ')].map((own) => run(`${ROUTE} --json`, `${flag}=${own}`));
    expect(spaces).toEqual({ ...commas, status: 0 });
  }
  expect(run('build map.geojson -o two.wayloom --profile', 'car bike').stderr).toMatch(/car, bike/);
  const zone = {
    type: 'Polygon',
    coordinates: [
      [
        [0.0029, -1e-4],
        [0.0031, -1e-4],
        [0.003, 1e-4],
        [0.0029, -1e-4],
      ],
    ],
  };
  writeFileSync(scratch('zone.geojson'), JSON.stringify(zone));
  ogr2ogr('-t_srs', 'EPSG:3857', scratch('road works.gpkg'), scratch('zone.geojson'));
  expect(JSON.parse(run(`${ROUTE} --json --avoid`, 'road works.gpkg').stdout).properties.sourceIds).toEqual(['a', 'c']);
});
