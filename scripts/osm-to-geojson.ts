// Converts an OSM file (PBF, XML or Overpass JSON, gzipped or not) to GeoJSON with osmtogeojson.
// The result has no turn restrictions, so route on the OSM file itself where you can.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { readBytes, writeAtomically } from '../src/node/files.ts';
import { convert } from './lib/convert.ts';

await convert('npx tsx scripts/osm-to-geojson.ts map.osm.pbf map.geojson', (input, output) => {
  const command = createRequire(import.meta.url).resolve('osmtogeojson/osmtogeojson');
  const format = /\.(pbf|json)(\.gz)?$/i.exec(input)?.[1].toLowerCase() ?? 'osm';
  const bytes = /\.gz$/i.test(input) ? gunzipSync(readBytes(input)) : readBytes(input);
  const geojson = execFileSync(process.execPath, [command, '-m', '-f', format], { input: bytes, maxBuffer: Infinity });
  writeAtomically(output, geojson);
});
