import { rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { open } from '../../src/node/index.ts';
import { scratchFolder, wayloom } from '../helpers/cli.ts';
import { at, collection, line, UNIT_METERS } from '../helpers/maps.ts';
import { served } from '../server/served.ts';

const path = scratchFolder();
const written = (name, text) => {
  writeFileSync(path(name), text);
  return path(name);
};
const kilometre = 1000 / UNIT_METERS;
const ends = [at(0, 0), at(kilometre, 0)];
const road = line(
  [
    [0, 0],
    [kilometre, 0],
  ],
  { highway: 'primary' },
  7,
);
const map = written('map.geojson', JSON.stringify(collection(road)));
const traffic = written('speeds.csv', '\uFEFFid,speed,when\n7,36,\n7,18,07:00-09:00\n8,5,\n');
const FLAGS = ['--profile', 'car', '--traffic', traffic];

test('open and route take a file of speeds', async () => {
  expect((await open(map, { traffic })).route(ends).properties.durationSeconds).toBeCloseTo(100, 1);
  const points = ['--from', `${ends[0]}`, '--to', `${ends[1]}`];
  const { stdout, stderr } = wayloom(['route', map, ...FLAGS, ...points, '--depart-at', '2027-03-01T08:00']);
  expect(stdout).toMatch('arriving 2027-03-01T08:03:20+00:00');
  expect(stderr).toMatch('Speeds: 3 rows; 1 skipped as not on the map, such as "8"; 1 with hours');
  expect(wayloom(['build', map, ...FLAGS, '-o', path('map.wayloom')]).stderr).toMatch('--traffic');
});

test.each([
  [2, [], '100'],
  [600, [], '100'],
  [600, ['--depart-at', '2027-03-01T08:00'], '200'],
])('a batch of %d rows with %j takes them to its threads', (count, flags, seconds) => {
  const pairs = written('pairs.csv', `from_lon,from_lat,to_lon,to_lat\n${`${ends}\n`.repeat(count)}`);
  const { stdout } = wayloom(['batch', map, ...FLAGS, '--pairs', pairs, '--threads', '1', ...flags]);
  const [header, ...rows] = stdout
    .trim()
    .split(/\r?\n/)
    .map((row) => row.split(','));
  const column = header.findIndex((name) => name.startsWith('duration'));
  expect(rows.map((row) => row[column])).toEqual(Array(count).fill(seconds));
});

test('a server follows its file, and keeps the old speeds when that is bad', async () => {
  const feed = written('feed.csv', 'id,speed\n7,36\n');
  const { send, child, exited } = await served(map, '--profile', 'car', '--traffic', feed, '--threads', '1');
  // The first is answered on the main thread, and the second on a worker.
  const durations = () =>
    Promise.all(
      ['', '?algorithm=astar'].map(
        async (query) => (await send(`/route/v1/driving/${ends.join(';')}${query}`)).json.routes[0].duration,
      ),
    );
  const health = async () => (await send('/health')).json.traffic;
  const soon = (read) => expect.poll(read, { timeout: 10_000 });
  try {
    expect(await durations()).toEqual([100, 100]);
    writeFileSync(feed, 'id,speed\n7,72\n');
    await soon(durations).toEqual([50, 50]);
    for (const [text, cause] of [
      ['id,speed\n7,1', 'half-written'],
      ['id,speed\n7,fast\n', 'line 2'],
      ['', 'is empty'],
      [undefined, 'Cannot read'],
    ]) {
      if (text === undefined) rmSync(feed);
      else writeFileSync(feed, text);
      await soon(async () => (await health()).error ?? '').toMatch(cause);
      expect(await durations()).toEqual([50, 50]);
    }
    expect((await health()).age_seconds).toBeGreaterThan(0.4);
    writeFileSync(feed, 'id,speed\n7,18\n');
    await soon(durations).toEqual([200, 200]);
    expect(await health()).toEqual({ age_seconds: expect.any(Number), rows: 1, unknown_rows: 0 });
  } finally {
    child.kill();
  }
  expect((await exited)[0]).toBe(0);
}, 60_000);

test('a server does not start on a bad file', () => {
  const { status, stderr } = wayloom(['serve', map, '--port', '0', '--traffic', written('bad.csv', 'id,speed\n9,5\n')]);
  expect(status).not.toBe(0);
  expect(stderr).toMatch('1 of 1 rows name no road');
});
