// Import speed and memory beside the peers. Each run is a fresh process, timed from its first import to its result.
// It then does the same again, warm: without loading modules or waiting for the compiler.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { SAMPLE_MAP } from 'wayloom/node';
import { formatTable } from '../../src/report/text.ts';

const RUNS = Number(process.argv[2] ?? 5);
/** Two vertices of the sample, since geojson-path-finder routes only between vertices. */
const POINTS = JSON.stringify([
  [11.9608739, 57.699883],
  [11.989486, 57.7071521],
]);

type Figures = Record<'ms' | 'megabytes' | 'warmMs', number>;

function runOnce(code: string, file: string): Figures {
  const program = `
    const file = process.argv[1];
    async function timed() { const start = performance.now(); ${code}; return performance.now() - start; }
    const ms = await timed();
    const megabytes = process.resourceUsage().maxRSS / 1024;
    console.log(JSON.stringify({ ms, megabytes, warmMs: await timed() }));`;
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', program, file], { encoding: 'utf8' }));
}

/** The algorithms take turns, so that a slow spell of the machine hits them alike. The first is the peer. */
function compare(title: string, file: string, setups: Record<string, string>): void {
  const codes = Object.values(setups);
  const rounds = Array.from({ length: RUNS }, () => codes.map((code) => runOnce(code, file)));
  const median = (i: number, key: keyof Figures): number =>
    rounds.map((round) => round[i][key]).sort((a, b) => a - b)[RUNS >> 1];
  const rows = Object.keys(setups).map((name, i) => [
    name,
    ...(['ms', 'warmMs'] as const).flatMap((key) => [
      median(i, key).toFixed(0),
      `${(median(0, key) / median(i, key)).toFixed(2)} ×`,
    ]),
    median(i, 'megabytes').toFixed(0),
    (median(i, 'megabytes') / median(0, 'megabytes')).toFixed(2),
  ]);
  console.log(`${formatTable([[title, 'Fresh ms', 'Speed', 'Warm ms', 'Speed', 'Peak MB', 'Share'], ...rows])}\n`);
}

const folder = mkdtempSync(join(tmpdir(), 'wayloom-'));
// The package gives no Network without compiling a profile, so that step is bundled apart, where it finds its packages.
const reader = join(mkdtempSync(join('dist', 'bench-')), 'reader.js');
try {
  const sample = join(folder, 'sample.geojson');
  writeFileSync(sample, gunzipSync(readFileSync(SAMPLE_MAP)));
  const firstRoute = (options: string): string =>
    `const { open } = await import('wayloom/node'); (await open(file, ${options})).route(${POINTS})`;
  compare('Sample GeoJSON to first route', sample, {
    'geojson-path-finder': `
      const { default: { default: PathFinder } } = await import('geojson-path-finder');
      const finder = new PathFinder(JSON.parse((await import('node:fs')).readFileSync(file, 'utf8')));
      const [from, to] = ${POINTS}.map((coordinates) => ({ type: 'Feature', geometry: { type: 'Point', coordinates } }));
      if (!finder.findPath(from, to)) throw new Error('No route.')`,
    'wayloom, any, distance': firstRoute("{ profile: 'any', minimize: 'distance' }"),
    'wayloom, car': firstRoute('{}'),
  });

  if (process.env.WAYLOOM_DATA) {
    const options = { bundle: true, splitting: true, format: 'esm', platform: 'node', packages: 'external' } as const;
    const contents = "export { readMap } from './src/import/read-map.ts'; export * from './src/node/platform.ts';";
    await build({ ...options, stdin: { contents, resolveDir: '.' }, outdir: join(reader, '..'), entryNames: 'reader' });
    compare("Porto's PBF", join(process.env.WAYLOOM_DATA, 'osm', 'porto.osm.pbf'), {
      'osm-pbf-parser-node, reading only': `
        const { createOSMStream } = await import('osm-pbf-parser-node');
        for await (const _ of createOSMStream(file));`,
      'wayloom, to Network': `
        const { readMap, nodePlatform, chunksOfFile } = await import(${JSON.stringify(`./${reader}`)});
        await readMap(chunksOfFile(file), nodePlatform(file))`,
    });
  } else console.log("Set WAYLOOM_DATA to the folder of real maps to measure Porto's PBF too.");
} finally {
  for (const made of [folder, join(reader, '..')]) rmSync(made, { recursive: true });
}
