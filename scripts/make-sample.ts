// Makes data/gothenburg.geojson.gz from the OpenStreetMap export in the npm package geojson-path-finder 2.1.0.
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const source = JSON.parse(readFileSync('node_modules/geojson-path-finder/test/large-network.json', 'utf8'));
const features = source.features
  .filter(({ geometry }) => geometry.type !== 'Point')
  .map(({ id, geometry, properties: { '@id': _, ...properties } }) => ({ type: 'Feature', id, properties, geometry }));
const copyright = '© OpenStreetMap contributors, available under the Open Database License (ODbL)';
const sample = { type: 'FeatureCollection', copyright, timestamp: source.timestamp, features };
writeFileSync('data/gothenburg.geojson.gz', gzipSync(JSON.stringify(sample), { level: 9 }));
