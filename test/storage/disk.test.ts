import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Router } from '../../src/index.ts';
import { DiskFile } from '../../src/node/disk-file.ts';
import { open, save } from '../../src/node/index.ts';
import { wayloom } from '../helpers/cli.ts';
import { at, collection, failure, line } from '../helpers/maps.ts';

const ends = [at(0, 0), at(2, 0)];
const street = [
  [0, 0],
  [2, 0],
];
const router = Router.fromGeoJSON(collection(line(street, { highway: 'residential' }))).prepare();
router.withProfile({ profile: 'bike' }).prepare();
const byBike = (from) => from.route(ends, { profile: 'bike' });

let folder: string;
let path: string;
beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'wayloom-'));
  path = join(folder, 'map.wayloom');
  await save(router, path);
});
afterEach(() => {
  rmSync(folder, { recursive: true });
  vi.restoreAllMocks();
});

test('save writes what toBytes gives, also over the file that is open', async () => {
  await save(await open(path), path);
  expect(new Uint8Array(readFileSync(path))).toEqual(router.toBytes());
});

test('only the profile in use is read and checked', async () => {
  const bytes = readFileSync(path);
  bytes[bytes.length - 1] ^= 1;
  writeFileSync(path, bytes);
  const opened = await open(path);
  expect(opened.profiles).toEqual(router.profiles);
  expect(opened.route(ends)).toEqual(router.route(ends));
  for (let again = 0; again < 2; again++) expect(failure(() => byBike(opened)).message).toMatch(/damaged/);
  await expect(open(path, { profile: 'bike' })).rejects.toThrow(/damaged/);
});

test.each([
  ['deleted', () => rmSync(path)],
  ['built again', () => save(Router.fromGeoJSON(collection(line(street, { highway: 'primary' }))), path)],
])('other profiles still open after the file is %s', async (_, change) => {
  const [first, second] = [await open(path), await open(path)];
  await change();
  expect(byBike(first)).toEqual(byBike(router));
  expect(second.withProfile({ profile: 'bike' }).route(ends)).toEqual(byBike(router));
});

test.each([
  [10, /truncated after it was opened/],
  [100_000, /overwritten while open/],
])('a file overwritten in place with %i bytes gives no wrong route', async (length, message) => {
  const opened = await open(path);
  writeFileSync(path, new Uint8Array(length));
  expect(failure(() => byBike(opened)).message).toMatch(message);
  expect(opened.route(ends)).toEqual(router.route(ends));
});

test('the file is closed once all is read, or if opening fails', async () => {
  const close = vi.spyOn(DiskFile.prototype, 'close');
  const opened = await open(path);
  expect(close).toHaveBeenCalledTimes(0);
  byBike(opened);
  expect(close).toHaveBeenCalledTimes(1);
  await expect(open(path, { profile: 'boat' })).rejects.toThrow(/boat/);
  expect(close).toHaveBeenCalledTimes(2);
});

test('the library and the command open any profile, gzipped or not', async () => {
  writeFileSync(`${path}.gz`, gzipSync(readFileSync(path)));
  for (const file of [path, `${path}.gz`]) {
    expect(byBike(await open(file))).toEqual(byBike(router));
    const { stdout } = wayloom(['route', file, '--profile', 'bike', '--from', '0,0', '--to', '0.002,0', '--json']);
    expect(JSON.parse(stdout)).toEqual(byBike(router));
  }
});

test("a build removes what a killed one left, and neither a running one's file nor any other", () => {
  const [ended, host] = [spawnSync(process.execPath, ['-e', '']).pid, encodeURIComponent(hostname())];
  const left = [`${ended}@${host}`, `${ended}`, '1@long-gone'].map((id) => `new.wayloom.${id}.tmp`);
  const kept = [
    ...[`${process.pid}@${host}`, `${ended}@elsewhere`, 'notes'].map((id) => `new.wayloom.${id}.tmp`),
    `other.wayloom.${ended}@${host}.tmp`,
  ];
  for (const name of [...left, ...kept]) writeFileSync(join(folder, name), '');
  utimesSync(join(folder, left[2]), 0, 0);
  expect(wayloom(['build', path, '-o', join(folder, 'new.wayloom')]).status).toBe(0);
  expect(existsSync(join(folder, 'new.wayloom'))).toBe(true);
  expect(
    readdirSync(folder)
      .filter((name) => name.endsWith('.tmp'))
      .sort(),
  ).toEqual(kept.sort());
});
