import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import { scratchFolder, wayloom } from '../helpers/cli.ts';
import { collection, line } from '../helpers/maps.ts';

const file = scratchFolder();
const map = file('roads.geojson');
const roads = collection(
  line(
    [
      [-2, 0],
      [0, 0],
    ],
    { highway: 'residential', name: 'Low\u001b[2J Road', maxheight: '3' },
    1,
  ),
  line(
    [
      [-2, 0],
      [-2, 2],
      [0, 2],
      [0, 0],
    ],
    { highway: 'tertiary', name: 'Ring' },
    2,
  ),
  line(
    [
      [9, 0],
      [10, 0],
    ],
    { highway: 'residential' },
    3,
  ),
);
writeFileSync(map, JSON.stringify(roads));
const ends = ['--from', '-0.002,0', '--to', '0,0'];
const routeOn = (path, ...flags) => wayloom(['route', path, ...ends, ...flags]);
const idsOn = (path, ...flags) => JSON.parse(routeOn(path, '--json', ...flags).stdout).properties.sourceIds;

test('prints a summary and directions, with names as plain text', () => {
  const { status, stdout } = routeOn(map, '--steps');
  expect(status).toBe(0);
  expect(stdout).toBe('222 m, 32 s (car, astar)\n1. Head east on Low [2J Road (222 m)\n2. Arrive on Low [2J Road\n');
});

test('takes via points and class speeds', () => {
  expect(idsOn(map, '--via', '-0.001, 0.002')).toEqual([2]);
  expect(idsOn(map, '--speeds', 'residential=2')).toEqual([2]);
});

test('writes GeoJSON and GPX', () => {
  routeOn(map, '-o', file('route.geojson'));
  expect(JSON.parse(readFileSync(file('route.geojson'), 'utf8')).geometry.coordinates).toEqual([
    [-0.002, 0],
    [0, 0],
  ]);
  routeOn(map, '-o', file('route.GPX'));
  const track = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => name === 'trkpt' && track.push([+attributes.lon, +attributes.lat]));
  parser.write(readFileSync(file('route.GPX'), 'utf8')).close();
  expect(track).toEqual([
    [-0.002, 0],
    [0, 0],
  ]);
});

test('builds several profiles into one file, one of them from JSON as Windows saves it', () => {
  writeFileSync(file('lorry.json'), '\uFEFF{ "extends": "car",\r\n"heightMeters": 3.8 }\r\n');
  const built = file('town.wayloom');
  expect(wayloom(['build', map, '-o', built, '--profile', `foot,${file('lorry.json')}`]).status).toBe(0);
  expect(routeOn(built).stdout).toBe('222 m, 3 min (foot, hierarchy)\n');
  expect(routeOn(built, '--profile', 'car').stdout).toMatch(/car, astar/);
  expect(idsOn(built, '--profile', 'lorry')).toEqual([2]);
});

describe('a mistake', () => {
  writeFileSync(file('empty.geojson'), '');
  writeFileSync(file('broken.json'), '{ extends: car }');
  const kept = file('kept');

  test.each([
    [['route', map, '--from', '0,0', '--to', '0.01,0'], 1, /NoRoute/],
    [['route', map, '--from', '0,0', '--to', '5,5'], 1, /km from the nearest road/],
    [['route', map, '--from', '0,0', '--to', 'NaN,0'], 2, /lon,lat/],
    [['route', map, '--from', '0,0', '--to', '0,5,0,7'], 2, /decimal points/],
    [['route', map, '--from', '0,0'], 2, /--to/],
    [['route', map, ...ends, '--profile', 'boat'], 2, /car, truck, bike, foot, any/],
    [['route', map, ...ends, '--profile', file('broken.json')], 2, /not valid JSON/],
    [['route', file('absent.pbf'), ...ends], 2, /no such file/],
    [['build', file('empty.geojson')], 2, /empty/],
    [['build', kept], 2, /also an input/],
  ])('in %j exits with %i, names its cause and keeps the output file', (args, status, message) => {
    writeFileSync(kept, 'precious');
    const result = wayloom([...args, '-o', kept]);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
    expect(result.stderr).not.toMatch(/\n\s+at /);
    expect(readFileSync(kept, 'utf8')).toBe('precious');
  });

  test('in the output path leaves nothing behind', () => {
    expect(routeOn(map, '-o', file('absent/route.gpx'))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/Cannot write/),
    });
    expect(readdirSync(file()).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });
});
