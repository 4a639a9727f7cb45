import { spawnSync } from 'node:child_process';
import { closeSync, openSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { scratchFolder } from '../helpers/cli.ts';
import { bytesOf, pbfBlock, road } from '../helpers/formats.ts';
import { collection } from '../helpers/maps.ts';

const scratch = scratchFolder();
const MEGABYTE = 2 ** 20;

/** Opens a map in a process of its own, with a small heap, and reports how that went and its peak memory. */
function openApart(path, timeout) {
  const program = `
    import { open } from 'wayloom/node';
    const result = await open(process.argv[1], { profile: 'any' }).then(
      (router) => ({ meters: router.route([[0, 0], [0.1, 0]]).properties.distanceMeters }),
      ({ code, message }) => ({ code, message }),
    );
    console.log(JSON.stringify({ ...result, megabytes: process.resourceUsage().maxRSS / 1024 }));`;
  const args = ['--max-old-space-size=400', '--input-type=module', '-e', program, path];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', timeout });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

const fan = (count, start) =>
  bytesOf(collection(...Array.from({ length: count }, (_, i) => road(`${start(i)},0 ${i},9`))));
const repeatedGzip = (start, filler) =>
  Buffer.concat([
    gzipSync(start),
    ...new Array(2000).fill(gzipSync(filler.repeat(Math.floor(MEGABYTE / filler.length)))),
  ]);
const pbfHeader = pbfBlock('OSMHeader', Buffer.alloc(0));

test.each([
  ['nested JSON', () => '['.repeat(1e6), /nested more than 100/],
  ['nested XML', () => `<osm>${'<a>'.repeat(1e6)}`, /nested more than 100/],
  ['an endless feature', () => repeatedGzip('{"features":[{"coordinates":[', '[1,1],'), /larger than 64 MB/],
  ['an endless attribute', () => repeatedGzip('<osm><node id="', '1'), /larger than 64 MB/],
  ['endless white space', () => repeatedGzip('{"features":[]}', ' '), /unpack to/],
  ['a long PBF block', () => Buffer.concat([pbfHeader, Buffer.from([127, 0, 0, 0])]), /format allows/],
  [
    'a PBF block that unpacks to too much',
    () => Buffer.concat([pbfHeader, pbfBlock('OSMData', Buffer.alloc(40 * MEGABYTE))]),
    /damaged/,
  ],
  ['a junction of very many lines', () => fan(1001, () => 0), /More than 1000 lines meet/],
  ['very many ends in one spot', () => fan(30_000, (i) => i / 1e7), /segments lie within/],
])('%s is refused in little time and memory', (_, content, cause) => {
  writeFileSync(scratch('map'), content());
  const { message, megabytes } = openApart(scratch('map'), 30_000);
  expect(message).toMatch(cause);
  expect(megabytes).toBeLessThan(400);
});

test('600 MB of GeoJSON on one line imports in under 1.5 GB', () => {
  const path = scratch('large.geojson');
  const file = openSync(path, 'w');
  writeSync(file, '{"type":"FeatureCollection","features":[');
  // Rows of streets, each of twelve vertices and with the attributes of a typical export.
  const lons = Array.from({ length: 11_001 }, (_, i) => (i / 11_000).toFixed(15));
  for (let row = 0, size = 0; size < 600e6; row++) {
    const lat = (row / 1000).toFixed(15);
    const features = Array.from({ length: 1000 }, (_, column) => {
      const points = `[${lons.slice(11 * column, 11 * column + 12).join(`,${lat}],[`)},${lat}]`;
      const properties = `{"highway":"residential","name":"Street ${row}","maxspeed":"50","segment":${1000 * row + column}}`;
      return `{"type":"Feature","properties":${properties},"geometry":{"type":"LineString","coordinates":[${points}]}}`;
    });
    size += writeSync(file, `${row > 0 ? ',' : ''}${features}`);
  }
  writeSync(file, ']}');
  closeSync(file);
  expect(statSync(path).size).toBeGreaterThan(600e6);
  const { meters, megabytes } = openApart(path, 280_000);
  rmSync(path);
  console.log(`Peak memory for 600 MB: ${megabytes.toFixed(0)} MB`);
  expect(meters).toBeCloseTo(11_119.5, 0);
  expect(megabytes * MEGABYTE).toBeLessThan(1.5e9);
});
