// The formats in which features are written.
import { formatRow } from '../table/write.ts';
import { cellOf, type Features, fieldsOf, wktOf } from './features.ts';
import { writeGpx } from './gpx.ts';
import { writeKml } from './kml.ts';

/** Text in pieces, or bytes. */
export type Content = Iterable<string> | Uint8Array;

/** By the extension of a file's name. */
export const WRITERS = {
  geojson: writeGeoJson,
  gpkg: async (features) => (await import('./geopackage.ts')).writeGeoPackage(features),
  gpx: writeGpx,
  kml: writeKml,
  csv: writeCsv,
} satisfies Record<string, (features: Features) => Content | Promise<Content>>;
export type FeatureFormat = keyof typeof WRITERS;

/** `members` go into the collection, beside its features. */
export function* writeGeoJson({ each }: Features, members: object = {}): Generator<string> {
  yield `${JSON.stringify({ type: 'FeatureCollection', ...members }).slice(0, -1)},"features":[\n`;
  let count = 0;
  for (const feature of each()) yield `${count++ > 0 ? ',\n' : ''}${JSON.stringify(feature)}`;
  yield '\n]}\n';
}

/** GDAL takes a column named WKT for the geometry. */
function* writeCsv({ each }: Features): Generator<string> {
  const names = fieldsOf(each()).map(({ name }) => name);
  yield `${formatRow(['WKT', ...names.map((name) => (/^wkt$/i.test(name) ? `input_${name}` : name))])}\n`;
  for (const { geometry, properties } of each()) {
    yield `${formatRow([wktOf(geometry), ...names.map((name) => cellOf(properties, name))])}\n`;
  }
}
