// Whole processes: `wayloom build`, then `wayloom route` on the built file beside a Node that does nothing.
// Usage: npm run bench -- command <map>
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { open } from 'wayloom/node';
import { roadPoints } from './lib/road-points.ts';

const RUNS = 21;
const PRINT_PEAK = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';
if (!process.argv[2]) throw new Error('Usage: npm run bench -- command <map>');
const folder = mkdtempSync(join(tmpdir(), 'wayloom-'));
const built = join(folder, 'map.wayloom');

function run(...args) {
  const start = performance.now();
  const output = execFileSync(process.execPath, args, { stdio: 'pipe' });
  return { ms: performance.now() - start, output };
}

try {
  const build = run('--import', PRINT_PEAK, 'dist/cli.cjs', 'build', process.argv[2], '-o', built);
  console.log(`build: ${(build.ms / 1000).toFixed(1)} s, ${(Number(build.output) / 1024).toFixed(0)} MB at the peak`);
  const points = roadPoints(await open(built), 2 * RUNS).map(String);
  const times = Array.from({ length: RUNS }, (_, i) => [
    run('-e', '0').ms,
    run('dist/cli.cjs', 'route', built, '--from', points[2 * i], '--to', points[2 * i + 1]).ms,
  ]);
  const [idle, route] = [0, 1].map((which) => times.map((pair) => pair[which]).sort((a, b) => a - b)[RUNS >> 1]);
  console.log(
    `route: ${route.toFixed(0)} ms, ${(route - idle).toFixed(0)} ms more than node -e 0 (medians of ${RUNS})`,
  );
} finally {
  rmSync(folder, { recursive: true });
}
