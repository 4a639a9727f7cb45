import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFolder, wayloom } from '../helpers/cli.ts';
import { road } from '../helpers/formats.ts';
import { collection, UNIT_METERS } from '../helpers/maps.ts';

const scratch = scratchFolder();
const input = JSON.stringify(
  collection(road('0,1 2,1', { Dir: 'A' }), road('1,0 1,2', { Dir: 'B' }), { type: 'Feature', geometry: null }),
);
const POINTS = ['--from', '0,0.001', '--to', '0.001,0.002'];
const FLAGS = ['--direction-field', 'Dir', '--direction-values', 'A=forward,B=both', '--join-crossings'];

test('a map on standard input takes the import flags, and its notes are given once', () => {
  const refused = wayloom(['route', '-', ...POINTS], { input });
  expect([refused.status, refused.stdout]).toEqual([2, '']);
  expect(refused.stderr).toContain('--direction-field Dir with --direction-values A=MEANING');

  const built = wayloom(['build', '-', '-o', scratch('map.bin'), ...FLAGS], { input });
  expect(built.stderr).toMatch(/as plain lines.*Skipped features without geometry: 1.*Joined crossings: 1/s);
  for (const result of [
    wayloom(['route', scratch('map.bin'), ...POINTS]),
    wayloom(['route', '-', ...POINTS], { input: readFileSync(scratch('map.bin')) }),
  ]) {
    expect([result.status, result.stderr, result.stdout]).toEqual([0, '', expect.stringMatching(/^222 m/)]);
  }
});

test('a failed import leaves the output file as it was', () => {
  writeFileSync(scratch('kept.wayloom'), 'before');
  const { status, stderr } = wayloom(['build', '-', '-o', scratch('kept.wayloom')], { input: input.slice(0, -9) });
  expect([status, readFileSync(scratch('kept.wayloom'), 'utf8')]).toEqual([2, 'before']);
  expect(stderr).toMatch(/^InvalidInput: The JSON is truncated[^\n]*\n$/);
});

test('inspect prints a summary and writes the spots', () => {
  const { stdout } = wayloom(['inspect', '-', '--ignore-direction', '-o', scratch('spots.geojson')], { input });
  expect(stdout).toMatch(
    /Skipped features without geometry: 1.*Components: 2.*unclassified +445 m.*without a junction +1/s,
  );
  expect(JSON.parse(readFileSync(scratch('spots.geojson'), 'utf8')).features[0].geometry.coordinates).toEqual([
    0.001, 0.001,
  ]);
});

test('the script writes an adjacency list', () => {
  writeFileSync(scratch('one.geojson'), JSON.stringify(road('0,0 1,0', { highway: 'primary', oneway: 'yes' })));
  const args = ['scripts/roads-to-adjacency.ts', scratch('one.geojson'), scratch('list.json'), 'car', 'distance'];
  execFileSync(process.execPath, ['--import', 'tsx', ...args]);
  expect(JSON.parse(readFileSync(scratch('list.json'), 'utf8'))).toMatchObject([
    { coordinates: [0, 0], edges: [{ to: 1, class: 'primary', weight: expect.closeTo(UNIT_METERS, 3) }] },
    { coordinates: [0.001, 0], edges: [] },
  ]);
});
