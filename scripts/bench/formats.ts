// Each reader on the sample city and on ten copies of it, then `inspect` on long parallel lines. It needs GDAL.
// Each figure is the processor time or peak memory of one fresh process.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Feature, LineString } from 'geojson';
import { SAMPLE_MAP } from 'wayloom/node';
import { formatTable } from '../../src/report/text.ts';

type Road = Feature<LineString>;

const folder = mkdtempSync(join(tmpdir(), 'wayloom-'));
const collection = (features: Road[]): object => ({ type: 'FeatureCollection', features });
const asJson = (shape: (roads: Road[]) => object) => (path: string, roads: Road[]) =>
  writeFileSync(path, JSON.stringify(shape(roads)));
const byGdal =
  (...flags: string[]) =>
  (path: string) =>
    execFileSync('ogr2ogr', [...flags, path, path.replace(/\w+$/, 'geojson')], { stdio: 'pipe' });

const WRITERS = {
  geojson: asJson(collection),
  gpkg: byGdal('-lco', 'SPATIAL_INDEX=NO'),
  fgb: byGdal(),
  kml: byGdal('-f', 'KML'),
  gpx: byGdal('-dsco', 'GPX_USE_EXTENSIONS=YES'),
  csv: byGdal('-lco', 'GEOMETRY=AS_WKT'),
  esrijson: asJson((roads) => ({
    features: roads.map(({ properties, geometry }) => ({
      attributes: properties,
      geometry: { paths: [geometry.coordinates] },
    })),
  })),
  topojson: asJson((roads) => ({
    type: 'Topology',
    objects: {
      roads: {
        type: 'GeometryCollection',
        geometries: roads.map(({ properties }, i) => ({ type: 'LineString', properties, arcs: [i] })),
      },
    },
    arcs: roads.map(({ geometry }) => geometry.coordinates),
  })),
  graphml: (path: string) =>
    execFileSync(process.execPath, ['dist/cli.cjs', 'export', path.replace(/\w+$/, 'geojson'), '-o', path], {
      stdio: 'pipe',
    }),
};

function measure(path: string, then = ''): string[] {
  const program = `(await (await import('wayloom/node')).open(process.argv[1]))${then};
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    console.log(Math.round((userCPUTime + systemCPUTime) / 1000), Math.round(maxRSS / 1024));`;
  return execFileSync(process.execPath, ['--input-type=module', '-e', program, path], { encoding: 'utf8' })
    .trim()
    .split(' ');
}

const line = (coordinates: number[][], properties: Road['properties']): Road => ({
  type: 'Feature',
  properties,
  geometry: { type: 'LineString', coordinates },
});
const { features } = JSON.parse(gunzipSync(readFileSync(SAMPLE_MAP)).toString());
const city = (features as Road[]).filter(({ geometry }) => geometry.type === 'LineString');
const copyOf = (copy: number): Road[] =>
  city.map(({ geometry, properties }, i) => {
    const { highway, oneway, name } = properties ?? {};
    const coordinates = geometry.coordinates.map(([lon, lat]) => [Number((lon + copy / 4).toFixed(7)), lat]);
    return line(coordinates, { osm_id: String(copy * city.length + i), highway, oneway, name });
  });

try {
  const sizes = [1, 10].map((count) => Array.from({ length: count }, (_, copy) => copyOf(copy)).flat());
  const rows = Object.entries(WRITERS).map(([extension, write]) => [
    extension,
    ...sizes.flatMap((roads) => {
      const path = join(folder, `${roads.length}.${extension}`);
      write(path, roads);
      return measure(path);
    }),
  ]);
  const parallel = [1000, 10_000].flatMap((count) => {
    const path = join(folder, 'parallel.geojson');
    const ends = (i: number): number[][] => [0, 0.5].map((along) => [along + i * 1e-4, along]);
    WRITERS.geojson(
      path,
      Array.from({ length: count }, (_, i) => line(ends(i), {})),
    );
    return measure(path, '.inspect()');
  });
  const header = ['', `${city.length} roads: ms`, 'Peak MB', 'Ten times: ms', 'Peak MB'];
  console.log(formatTable([header, ...rows, ['inspect, 1,000 parallel lines', ...parallel]]));
} finally {
  rmSync(folder, { recursive: true });
}
