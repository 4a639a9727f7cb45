// Tiles a real map into a larger, synthetic one, joined by main roads, and measures import, build and queries on it.
// 87 tiles of Porto have 30 million road nodes.
// Usage: npm run bench -- scale <map.osm.pbf> <tiles> [<tiles> ...]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { open } from 'wayloom/node';
import { formatTable } from '../../src/report/text.ts';
import { roadPoints } from './lib/road-points.ts';
import { tiledPbf } from './lib/tiled-map.ts';

const CHECKED_PAIRS = 10;
const [map, ...tileCounts] = process.argv.slice(2);
if (tileCounts.length === 0) throw new Error('Usage: npm run bench -- scale <map.osm.pbf> <tiles> [<tiles> ...]');
const folder = mkdtempSync(join(tmpdir(), 'wayloom-'));
const [tiled, built] = [join(folder, 'tiled.osm.pbf'), join(folder, 'tiled.wayloom')];

// A fresh process with Node's default heap, so that the peak is this map's alone.
const BUILD = `import { open, save } from 'wayloom/node';
  const mark = () => [performance.now() / 1000, process.resourceUsage().maxRSS / 1024];
  const router = await open(process.argv[1]);
  const imported = mark();
  await save(router.prepare(), process.argv[2]);
  const { user, system } = process.cpuUsage();
  console.log(JSON.stringify([...imported, ...mark(), (user + system) / 1e6]));`;

const source = await open(map);
const table = [
  [
    'Tiles',
    'Road nodes',
    'Import s',
    'Import MB',
    'Build s',
    'Build MB',
    'CPU s',
    'File MB',
    'First routes ms',
    'Route ms',
    'Equal to Dijkstra',
  ],
];
try {
  for (const tiles of tileCounts) {
    const { bytes, nodeCount } = tiledPbf(source, Number(tiles));
    writeFileSync(tiled, bytes);
    const figures = JSON.parse(
      String(execFileSync(process.execPath, ['--input-type=module', '-e', BUILD, tiled, built])),
    );
    const router = await open(built);
    const points = roadPoints(router, 40_000);
    const weightOf = (pair, algorithm) =>
      router.route(points.slice(2 * pair, 2 * pair + 2), { algorithm }).properties.weight;
    // The first 10,000 routes fill the core's table; the next 10,000 are other pairs.
    const routeMs = [0, 10_000].map((first) => {
      const start = performance.now();
      for (let pair = first; pair < first + 10_000; pair++) weightOf(pair, 'hierarchy');
      return ((performance.now() - start) / 10_000).toFixed(2);
    });
    const pairs = Array.from({ length: CHECKED_PAIRS }, (_, pair) =>
      ['dijkstra', 'astar', 'hierarchy'].map((name) => weightOf(pair, name)),
    );
    table.push([
      tiles,
      String(nodeCount),
      ...figures.map((figure, i) => figure.toFixed(i % 2 ? 0 : 1)),
      (statSync(built).size / 2 ** 20).toFixed(0),
      ...routeMs,
      `${pairs.filter((weights) => new Set(weights).size === 1).length} of ${CHECKED_PAIRS}`,
    ]);
  }
  console.log('The maps are synthetic: copies of one city, joined by a few roads, are easier to cut than a country.');
  console.log(formatTable(table));
} finally {
  rmSync(folder, { recursive: true });
}
