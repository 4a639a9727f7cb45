import { readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { townRoads } from '../genetic/town.ts';
import { scratchFolder, wayloom } from '../helpers/cli.ts';

const inScratch = scratchFolder();
const map = inScratch('a&b.geojson');
writeFileSync(map, JSON.stringify(townRoads(10)));

test('the JSON, the CSV and the page hold the same comparison', () => {
  const [csv, html] = [inScratch('out.csv'), inScratch('out.html')];
  const { status, stdout } = wayloom(['compare', map, '--pairs', '3', '--json', '--csv', csv, '--html', html]);
  expect(status).toBe(0);
  const { algorithms } = JSON.parse(stdout);
  const rows = parse(readFileSync(csv), { columns: true, cast: true });
  expect(rows).toHaveLength(3 * algorithms.length);
  expect(rows.filter(({ pair }) => pair === 2).map(({ weight }) => weight)).toEqual(
    algorithms.map(({ runs }) => runs[1].weight),
  );
  const page = readFileSync(html, 'utf8');
  expect(page).toContain(encodeURIComponent(stdout.trim()));
  expect(page).toContain('a&#38;b.geojson');
  expect(page).not.toMatch(/<script|https?:|NaN|undefined/);
});

test('one pair with a sweep prints a row for each value', () => {
  const { stdout } = wayloom(['compare', map, '--from', '0,0', '--to', '0.01,0.01', '--sweep', 'population-size=4,8']);
  expect(stdout).toMatch(/^1 pair, car.*^GA populationSize 4 .*^GA populationSize 8 /ms);
});

test('closures hold for the comparison and for a loop', () => {
  const pair = ['--from', '0,0', '--to', '0.01,0.01'];
  const [, , , closed] = JSON.parse(wayloom(['route', map, ...pair, '--json']).stdout).properties.sourceIds;
  const avoiding = (...args) => JSON.parse(wayloom([...args, '--avoid', String(closed), '--json']).stdout);
  const { weight } = avoiding('route', map, ...pair).properties;
  const { pairs, algorithms } = avoiding('compare', map, ...pair, '--html', inScratch('closed.html'));
  expect([pairs[0].weight, algorithms.at(-1).meanWeight]).toEqual([weight, weight]);
  expect(algorithms.find(({ name }) => name === 'Hierarchy').meanWeight).toBe(weight);
  expect(avoiding('loop', map, '--from', '0,0', '--distance', '3km').properties.sourceIds).not.toContain(closed);
});

test.each([
  [['compare', map, '--sweep', 'colour=1'], 'population-size'],
  [['compare', map, '--from', '0,0'], '--from has no effect without --to'],
  [['compare', map, '--html', map], 'also an input'],
  [['compare', map, '--html', inScratch('same'), '--csv', inScratch('same')], 'both'],
  [['loop', map, '--from', '0,0', '--distance', 'far'], '7.5km'],
])('%j is bad input', (args, words) => {
  expect(wayloom(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(words) });
});

test('loop takes a length with a unit and writes GPX', () => {
  const gpx = inScratch('run.gpx');
  const args = ['--profile', 'foot', '--from', '0.005,0.005', '--distance', '2km', '-o', gpx, '--json'];
  const { properties, geometry } = JSON.parse(wayloom(['loop', map, ...args]).stdout);
  expect(Math.abs(properties.distanceMeters - 2000)).toBeLessThan(40);
  expect(readFileSync(gpx, 'utf8').match(/<trkpt/g)).toHaveLength(geometry.coordinates.length);
});
