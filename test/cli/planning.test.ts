import { readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { scratchFolder, wayloom } from '../helpers/cli.ts';
import { collection, line } from '../helpers/maps.ts';
import { box } from '../helpers/town.ts';

const path = scratchFolder();
const run = (command) => wayloom(command.split(' '), { cwd: path() });
const rowsOf = (text, delimiter = ',') => parse(text, { columns: true, delimiter });
const STOPS = 'Depots\n\nID;Lat;Lon;note\na;0;0;=1+1\nc;0;0,02;-5\nb;0;0,005;\n';

beforeAll(() => {
  const roads = collection(
    line(
      [
        [0, 0],
        [20, 0],
      ],
      { highway: 'primary', toll: 'yes' },
      'short',
    ),
    line(
      [
        [0, 0],
        [10, 3],
        [20, 0],
      ],
      { highway: 'primary' },
      'long',
    ),
  );
  writeFileSync(path('map.geojson'), JSON.stringify(roads));
  writeFileSync(path('works.geojson'), JSON.stringify(box(9, -1, 11, 1)));
  writeFileSync(path('stops.csv'), STOPS);
  writeFileSync(path('lost.csv'), `${STOPS}far;40;40;\n`);
});

test('matrix gives a row for each pair, with the columns of both points', () => {
  const { status, stdout, stderr } = run('matrix map.geojson --profile any --points lost.csv');
  const rows = rowsOf(stdout);
  expect([status, rows.length]).toEqual([0, 16]);
  expect(rows[1]).toMatchObject({
    from_id: 'a',
    from_note: "'=1+1",
    to_id: 'c',
    to_note: '-5',
    distance_m: '2223.902',
    duration_s: '222.39',
    error: '',
  });
  expect(rows[3]).toMatchObject({ to_id: 'far', distance_m: '', error: 'NoSegment' });
  expect(stderr).toMatch(/lost.csv, id "far": Point 4/);
});

test('matrix as a grid and as JSON', () => {
  const grid = rowsOf(run('matrix map.geojson --sources stops.csv --targets lost.csv --grid distance').stdout);
  expect(grid[2]).toEqual({ id: 'b', note: '', a: '555.975', c: '1667.926', b: '0', far: '' });
  expect(run('matrix map.geojson --points lost.csv -o out.json').stdout).toBe('');
  const json = JSON.parse(readFileSync(path('out.json'), 'utf8'));
  expect(json.distanceMeters[0]).toEqual([0, 2223.902, 555.975, null]);
  expect(json.sources[0]).toMatchObject({ id: 'a', properties: { note: '=1+1' } });
});

test('trip lists the stops in order', () => {
  const rows = rowsOf(run('trip map.geojson --points stops.csv --no-round-trip --csv').stdout, ';');
  expect(
    rows.map(({ visit, id, note, distance_m }) => [visit, id, note, Math.round(distance_m.replace(',', '.'))]),
  ).toEqual([
    ['1', 'a', "'=1+1", 0],
    ['2', 'b', '', 556],
    ['3', 'c', '-5', 2224],
  ]);
  const { features } = JSON.parse(run('trip map.geojson --points stops.csv --fixed-end --json').stdout);
  expect(features[0].properties.order).toEqual([0, 1, 2]);
  expect(features[2].properties).toMatchObject({ id: 'c', note: '-5', visit: 2 });
  expect(run('trip map.geojson --points lost.csv')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/id "far"/),
  });
});

test('isochrone, for the nearest point and for each', () => {
  const propertiesOf = (flags) =>
    JSON.parse(run(`isochrone map.geojson ${flags}`).stdout).features.map(({ properties }) => properties);
  expect(propertiesOf('--to 0,0 --meters 100,200').map(({ roadMeters }) => roadMeters)).toEqual([400, 200]);
  expect(propertiesOf('--points stops.csv --meters 100').map(({ kind, id }) => id ?? kind)).toEqual([
    'area',
    'a',
    'c',
    'b',
  ]);
  const each = propertiesOf('--points lost.csv --meters 100 --each');
  expect(each).toHaveLength(3);
  expect(each[1]).toEqual({ id: 'c', note: '-5', kind: 'area', meters: 100, roadMeters: 200 });
});

test.each(['--avoid tolls,ferries', '--avoid short', '--avoid works.geojson', '--speed-factors short=0.5'])(
  'route %s',
  (flags) => {
    expect(
      JSON.parse(run(`route map.geojson --from 0,0 --to 0.02,0 --json ${flags}`).stdout).properties.sourceIds,
    ).toEqual(['long']);
  },
);

test('alternatives are a collection, however many there are', () => {
  const idsOf = (flags) =>
    JSON.parse(run(`route map.geojson --from 0,0 --to 0.02,0 --json ${flags}`).stdout).features.flatMap(
      ({ properties }) => properties.sourceIds,
    );
  expect(idsOf('--alternatives')).toEqual(['short', 'long']);
  expect(idsOf('--max-extra 0.01')).toEqual(['short']);
});

test.each([
  ['matrix map.geojson --points stops.csv -o stops.csv', /also an input/],
  ['trip map.geojson --points stops.csv --avoid works.geojson -o works.geojson', /also an input/],
  ['matrix map.geojson', /--points/],
  ['isochrone map.geojson --from 0,0', /--minutes/],
  ['trip map.geojson --points nothing.csv', /no such file/],
])('%s is refused', (command, message) => {
  expect(run(command)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(readFileSync(path('stops.csv'), 'utf8')).toBe(STOPS);
});
