// What the map page's tiles cost: every tile along a line across the map, at each zoom.
// Usage: npm run bench -- tiles [map]
import { join } from 'node:path';
import { worldX, worldY } from '../../src/api/tiles/frame.ts';
import { formatTable } from '../../src/report/text.ts';
import { served } from '../../test/server/served.ts';

const SAMPLES = 40;
const map = process.argv[2] ?? join(process.env.WAYLOOM_DATA ?? '', 'osm', 'porto.osm.pbf');
const { url, child } = await served(map, '--threads', '1');

async function timed(path: string): Promise<{ ms: number; kB: number }> {
  const started = performance.now();
  const { byteLength } = await (await fetch(new URL(path, url))).arrayBuffer();
  return { ms: performance.now() - started, kB: byteLength / 1000 };
}

try {
  const [from, to] = (await (await fetch(new URL('/map/info', url))).json()).example;
  console.log(`First tile: ${(await timed('/map/tiles/0/0/0.mvt')).ms.toFixed(0)} ms`);
  const rows = [['zoom', 'tiles', 'median ms', 'most ms', 'most kB']];
  for (let zoom = 4; zoom <= 16; zoom++) {
    const paths = Array.from({ length: SAMPLES }, (_, i) => {
      const [lon, lat] = [0, 1].map((axis) => from[axis] + ((to[axis] - from[axis]) * i) / SAMPLES);
      return `/map/tiles/${zoom}/${Math.floor(worldX(lon) * 2 ** zoom)}/${Math.floor(worldY(lat) * 2 ** zoom)}.mvt`;
    });
    const tiles = [];
    for (const path of new Set(paths)) tiles.push(await timed(path));
    const times = tiles.map(({ ms }) => ms).sort((a, b) => a - b);
    const figures = [times[times.length >> 1], times.at(-1), Math.max(...tiles.map(({ kB }) => kB))];
    rows.push([zoom, tiles.length, ...figures].map((figure) => figure.toFixed(0)));
  }
  console.log(formatTable(rows));
} finally {
  child.kill();
}
