// `wayloom batch` as a whole command, start-up included: rows a second and peak memory. Given the URL of a running
// OSRM with the same map, it also measures that server's /route on the same pairs, with wrk.
// Usage: npm run bench -- batch <map.wayloom> [--rows 1000000] [--threads 2,1] [--osrm http://127.0.0.1:5000]
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { open, SAMPLE_MAP } from 'wayloom/node';
import { formatTable } from '../../src/report/text.ts';
import { roadPoints } from './lib/road-points.ts';

const BLOCK_ROWS = 10_000;
const OSRM_SECONDS = 5;
const REPORT_PEAK = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.log(process.resourceUsage().maxRSS));`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rows: { type: 'string', default: '1000000' },
    threads: { type: 'string', default: '2,1' },
    osrm: { type: 'string' },
  },
});
const [map = SAMPLE_MAP] = positionals;
const rowCount = Number(values.rows);
const router = await open(map, { profile: 'car' });
const folder = mkdtempSync(join(tmpdir(), 'wayloom-bench-'));

/** No point comes twice. */
function pairsFrom(firstRow: number, count: number): number[][][] {
  const points = roadPoints(router, 2 * count, 1 + firstRow);
  return Array.from({ length: count }, (_, i) => [points[2 * i], points[2 * i + 1]]);
}

function writePairs(count: number): string {
  const path = join(folder, `${count}.csv`);
  writeFileSync(path, 'id,from_lon,from_lat,to_lon,to_lat\n');
  for (let row = 0; row < count; row += BLOCK_ROWS) {
    const pairs = pairsFrom(row, Math.min(BLOCK_ROWS, count - row));
    appendFileSync(path, pairs.map((pair, i) => `${row + i},${pair}\n`).join(''));
  }
  return path;
}

function batch(
  pairs: string,
  count: number,
  threads: number,
): Record<'count' | 'threads' | 'rate' | 'megabytes', number> {
  const flags = ['--profile', 'car', '--pairs', pairs, '-o', join(folder, 'out.csv'), '--threads', `${threads}`];
  const start = performance.now();
  // A child's peak starts at the size of the process that forked it, so a small shell stands between.
  const command = [process.execPath, '--import', REPORT_PEAK, 'dist/cli.cjs', 'batch', map, ...flags];
  const { status, stdout, stderr } = spawnSync('sh', ['-c', '"$@"; exit $?', 'sh', ...command], { encoding: 'utf8' });
  if (status !== 0 || stderr.includes('error')) throw new Error(stderr);
  return { count, threads, rate: count / ((performance.now() - start) / 1000), megabytes: Number(stdout) / 1024 };
}

function osrmRate(url: string): number {
  const paths = pairsFrom(0, BLOCK_ROWS).map(([from, to]) => `"/route/v1/driving/${from};${to}?overview=false"`);
  const script = join(folder, 'routes.lua');
  writeFileSync(
    script,
    `local paths, i = {${paths}}, 0
    request = function() i = i % #paths + 1; return wrk.format("GET", paths[i]) end`,
  );
  const report = execFileSync('wrk', ['-t1', '-c8', `-d${OSRM_SECONDS}s`, '-s', script, url], { encoding: 'utf8' });
  const refused = Number(/Non-2xx or 3xx responses: (\d+)/.exec(report)?.[1] ?? 0);
  if (refused > 0.05 * Number(/(\d+) requests in/.exec(report)?.[1])) throw new Error(`Has OSRM this map?\n${report}`);
  return Number(/Requests\/sec:\s*([\d.]+)/.exec(report)?.[1]);
}

try {
  const [threads, ...otherThreads] = values.threads.split(',').map(Number);
  const tenthCount = Math.ceil(rowCount / 10);
  const pairs = writePairs(rowCount);
  const tenth = batch(writePairs(tenthCount), tenthCount, threads);
  const main = batch(pairs, rowCount, threads);
  const others = otherThreads.map((count) => batch(pairs, rowCount, count));
  const table = [tenth, main, ...others].map((run) => Object.values(run).map((figure) => figure.toFixed(0)));
  console.log(formatTable([['Rows', 'Threads', 'Rows a second', 'Peak MB'], ...table]));
  console.log(`Ten times the rows take ${(main.megabytes / tenth.megabytes).toFixed(2)} times the memory.`);
  for (const other of others) {
    console.log(`${threads} threads are ${(main.rate / other.rate).toFixed(2)} times as fast as ${other.threads}.`);
  }
  if (values.osrm) {
    const rate = osrmRate(values.osrm);
    console.log(
      `OSRM answers ${rate.toFixed(0)} a second; ${threads} threads do ${(main.rate / rate).toFixed(1)} times that.`,
    );
  } else console.log('OSRM was not measured. Give the URL of a running one with --osrm.');
} finally {
  rmSync(folder, { recursive: true });
}
