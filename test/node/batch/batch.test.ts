import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { rowProgress } from '../../../src/cli/batch/progress.ts';
import { Router } from '../../../src/index.ts';
import { mapChecksum } from '../../../src/node/batch/map-checksum.ts';
import { openPairs } from '../../../src/node/batch/pairs-file.ts';
import { searchFor } from '../../../src/node/batch/searches.ts';
import { shareMap } from '../../../src/node/shared-map.ts';
import {
  LATTICE,
  latticePairs,
  start,
  startWayloom,
  textOf,
  untilCheckpoint,
  workFiles,
  writePairs,
} from '../../helpers/batch.ts';
import { scratchFolder, wayloom } from '../../helpers/cli.ts';
import { failure } from '../../helpers/maps.ts';

const file = scratchFolder();
const MAP = file('lattice.geojson');
const HEADER = 'name,from_lon,from_lat,to_lon,to_lat';
const PAIR = '0,0,0.002,0';
beforeAll(() => writeFileSync(MAP, JSON.stringify(LATTICE)));

function batchOf(text, flags = [], name = 'pairs.csv') {
  writeFileSync(file(name), text);
  const usual = [
    ['--pairs', file(name)],
    ['--threads', '1'],
  ].filter(([flag]) => !flags.includes(flag));
  return wayloom(['batch', MAP, ...usual.flat(), ...flags]);
}

describe('results', () => {
  /** Bent so that each pair has one best route, which every search must then find. */
  const bent = structuredClone(LATTICE);
  for (const point of bent.features.slice(0, -1).flatMap(({ geometry }) => geometry.coordinates)) {
    const [lon, lat] = point;
    point[0] += 1e-4 * Math.sin(1e4 * lon + 7e6 * lat * lat);
    point[1] += 1e-4 * Math.sin(5e6 * lon * lon + 3e3 * lat);
  }
  beforeAll(() => writeFileSync(file('bent.geojson'), JSON.stringify(bent)));

  test.each([
    [60, 'astar'],
    [600, 'transit'],
  ])('%i rows equal route() with %s, in order, on any number of threads', (count, search) => {
    const pairs = latticePairs(count);
    const args = ['batch', file('bent.geojson'), '--pairs', writePairs(file('seeded.csv'), pairs)];
    const { status, stdout } = wayloom([...args, '--threads', '3']);
    expect(status).toBe(0);
    expect(wayloom([...args, '--threads', '1']).stdout).toBe(stdout);
    expect(wayloom([...args, '-o', file('seeded.geojsonl')]).status).toBe(0);
    const features = textOf(file('seeded.geojsonl'))
      .trimEnd()
      .split('\n')
      .map((text) => JSON.parse(text));
    const rows = parse(stdout, { columns: true });
    expect([rows.length, features.length]).toEqual([count, count]);

    const router = Router.fromGeoJSON(bent);
    expect(searchFor(router.queryGraphFor({}), count)).toBe(search);
    pairs.forEach((pair, i) => {
      expect([rows[i].id, features[i].properties.id]).toEqual([`${i}`, `${i}`]);
      if (i % 50 === 7) {
        const error = expect.stringMatching(`^${failure(() => router.route(pair)).code}: `);
        expect(rows[i]).toMatchObject({ distance_m: '', duration_s: '', error });
        expect(features[i]).toMatchObject({ geometry: null, properties: { distance_m: null, error } });
        return;
      }
      const { geometry, properties } = router.route(pair, { algorithm: search === 'astar' ? 'astar' : 'hierarchy' });
      const [distance_m, duration_s] = [properties.distanceMeters, properties.durationSeconds];
      expect(rows[i]).toMatchObject({ distance_m: `${distance_m}`, duration_s: `${duration_s}`, error: '' });
      expect(features[i]).toMatchObject({
        type: 'Feature',
        geometry,
        properties: { distance_m, duration_s, error: null },
      });
    });
  });

  test('each bad row gets its reason, and the run goes on', () => {
    const lines = [
      [`"Smith, ""J""\nand sons",${PAIR}`, /^$/],
      ['text,abc,0,0,0', /^InvalidInput: "from_lon" is "abc"/],
      ['short,0,0', /"to_lon" is empty/],
      [`long,name,${PAIR}`, /6 cells and the header 5.* Left over: 0$/],
      [`"open,${PAIR}`, /opens a quote/],
      ['far,0,0,5,5', /^NoSegment: Point 2/],
      [`"=1+1",${PAIR}`, /^$/],
    ];
    const { status, stdout, stderr } = batchOf(`${HEADER}\n${lines.map(([text]) => text).join('\n\n')}`);
    const rows = parse(stdout, { columns: true });
    expect(rows.map(({ error }) => error)).toEqual(lines.map(([, reason]) => expect.stringMatching(reason)));
    expect(rows[0]).toMatchObject({ name: 'Smith, "J"\nand sons', distance_m: '222.39' });
    expect(rows[6]).toMatchObject({ name: "'=1+1", distance_m: '222.39' });
    expect(stderr).toContain('Rows with an error: 5');
    expect(status).toBe(0);
  });

  test("a spreadsheet's file comes back in its own dialect", () => {
    const text = '\uFEFFTrips\r\n\r\nNr;Origin Lat;Origin Lng;Dest Lat;Dest Lng\r\n007;0;0;0;0,002\r\n;;;;\r\n';
    expect(batchOf(gzipSync(text), [], 'pairs.csv.gz').stdout).toMatch(
      /^\uFEFFNr;Origin Lat;Origin Lng;Dest Lat;Dest Lng;distance_m;duration_s;error;from_snap_m;to_snap_m;notices\n007;0;0;0;0,002;222,39;\d+,\d+;;0;0;\n$/,
    );
  });

  test('columns keep their values when their names clash', () => {
    const text = `error,x,x,,${HEADER}\n1,2,3,4,5,${PAIR}\n`;
    expect(batchOf(text).stdout).toContain(
      `input_error,x,x,,${HEADER},distance_m,duration_s,error,from_snap_m,to_snap_m,notices\n1,2,3,4,5,`,
    );
    const { properties } = JSON.parse(batchOf(text, ['--format', 'geojsonl']).stdout);
    expect(properties).toMatchObject({ input_error: '1', x: '2', x_3: '3', column_4: '4', error: null });
  });

  test('a header alone gives a header alone', () => {
    expect(batchOf(HEADER, ['-o', file('none.csv')]).status).toBe(0);
    expect(textOf(file('none.csv'))).toBe(`${HEADER},distance_m,duration_s,error,from_snap_m,to_snap_m,notices\n`);
  });

  test('progress has the rate and the time left, whatever the wait for the first result', () => {
    const now = vi.spyOn(performance, 'now');
    const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    onTestFinished(() => vi.restoreAllMocks());
    const show = rowProgress(1e6);
    now.mockReturnValue(90_000);
    show(390_000);
    now.mockReturnValue(92_000);
    show(400_000);
    expect(write.mock.calls).toEqual([['400,000 of 1,000,000 rows (40%), 5,000 a second, 2 min left\n']]);
  });
});

describe('refusals', () => {
  test.each([
    [['-o', file('pairs.csv')], /also an input/],
    [['-o', file('out.geojson')], /\.geojsonl/],
    [['-o', file('nowhere/out.csv')], /no such file or folder/],
    [['-o', file()], /is a folder/],
    [['--pairs', file('missing.csv')], /Cannot read .*missing/],
    [['--pairs', MAP], /no header/],
    [['--threads', '0'], /--threads is 0/],
    [['--queue', 'http://:hunter2@127.0.0.1:1'], /not a Redis URL/],
    [['--queue', 'redis://:hunter2%@127.0.0.1:1'], /not a Redis URL/],
    [['--queu=redis://:hunter2@127.0.0.1:1'], /unknown option/],
    [['-o', 'redis://:hunter2@127.0.0.1:1'], /after --queue/],
  ])('%j', (flags, message) => {
    const { status, stderr } = batchOf(`${HEADER}\na,${PAIR}\n`, flags);
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain('hunter2');
    expect(status).toBe(2);
    expect(textOf(file('pairs.csv'))).toBe(`${HEADER}\na,${PAIR}\n`);
  });

  test('pairs that change between the two readings', async () => {
    const pairs = await openPairs(writePairs(file('changing.csv'), latticePairs(3)));
    appendFileSync(file('changing.csv'), `4,${PAIR}\n`);
    await expect(pairs.read(10).next()).rejects.toThrow(/changed during the run/);
  });

  test('without the optional packages, only --queue is refused, with what to install', async () => {
    mkdirSync(file('bare/node_modules'), { recursive: true });
    for (const name of ['dist', 'package.json']) cpSync(name, file(`bare/${name}`), { recursive: true });
    for (const name of readdirSync('node_modules').filter((name) => !['bullmq', 'ioredis'].includes(name))) {
      symlinkSync(resolve('node_modules', name), file(`bare/node_modules/${name}`));
    }
    const args = [file('bare/dist/cli.cjs'), 'batch', MAP, '--pairs', writePairs(file('few.csv'), latticePairs(3))];
    expect(await start(process.execPath, args).status).toBe(0);
    const queued = start(process.execPath, [...args, '--queue', 'redis://127.0.0.1:1']);
    expect(await queued.status).toBe(2);
    expect(queued.output).toContain('npm install bullmq ioredis');
  });
});

describe('after a kill', () => {
  const args = (output, ...flags) => ['batch', MAP, '--pairs', file('many.csv'), '-o', output, ...flags];
  let expected: string;
  beforeAll(() => {
    writePairs(file('many.csv'), latticePairs(20_000));
    wayloom(args(file('whole.csv')));
    expected = textOf(file('whole.csv'));
  });

  async function killedRun(output, ...flags) {
    const run = startWayloom(args(output, '--threads', '1', ...flags));
    await untilCheckpoint(output);
    await run.kill();
    expect(existsSync(output)).toBe(false);
    return workFiles(output, '.partial')[0];
  }

  function finish(output) {
    const { stderr } = wayloom(args(output));
    expect(textOf(output) === expected).toBe(true);
    expect(workFiles(output)).toEqual([]);
    expect(stderr).toMatch(/Wrote 20,000 rows.*Rows with an error: 400\./s);
    rmSync(output);
    return stderr;
  }

  test('the same command resumes and yields the same bytes', async () => {
    appendFileSync(await killedRun(file('out.csv')), 'torn'.repeat(1e6));
    expect(finish(file('out.csv'))).toMatch(/Resuming after [1-9]/);
  });

  test('a run with another profile is not resumed', async () => {
    await killedRun(file('out.csv'), '--profile', 'foot');
    expect(finish(file('out.csv'))).toContain('Starting from the top');
  });

  test('a partial file that lost rows is not trusted', async () => {
    truncateSync(await killedRun(file('out.csv')), 100);
    expect(finish(file('out.csv'))).not.toContain('Resuming');
  });
});

test('the map checksum follows the roads and the profile, and not how they are stored', () => {
  const checksum = mapChecksum(Router.fromGeoJSON(LATTICE));
  const built = Router.fromGeoJSON(LATTICE, { profile: 'foot' });
  built.withProfile({ profile: 'car' }).prepare();
  expect(mapChecksum(Router.fromWayloomFile(shareMap(built), { profile: 'car' }))).toBe(checksum);
  const others = [
    built,
    Router.fromGeoJSON(LATTICE, { minimize: 'distance' }),
    Router.fromGeoJSON(LATTICE, { speeds: { primary: 31 } }),
    Router.fromGeoJSON({ ...LATTICE, features: LATTICE.features.slice(1) }),
  ];
  expect(new Set([checksum, ...others.map(mapChecksum)]).size).toBe(5);
});

test('a file that is not UTF-8 is refused rather than garbled', () => {
  const { status, stderr } = batchOf(Buffer.from(`${HEADER}\nMalmö,${PAIR}\n`, 'latin1'));
  expect([status, stderr]).toEqual([2, expect.stringMatching(/not UTF-8/)]);
});
