// The formats of features, but for JSON. Each reader is loaded on first use.
import type { FeatureSink } from '../features/sink.ts';
import type { OpenFile } from '../open-file.ts';
import { WKT_START } from './wkt-start.ts';

interface FeatureFormat {
  name: string;
  start: RegExp;
  load(): Promise<(file: OpenFile, sink: FeatureSink) => Promise<void>>;
}

const xmlRoot = (name: string): RegExp => new RegExp(`^(?=<)(?:\\s|<[?!][^>]*>)*<(\\w+:)?${name}[\\s>]`);

const FORMATS: readonly FeatureFormat[] = [
  { name: 'Shapefile', start: /^\0\0'\n/, load: async () => (await import('./shapefile.ts')).readShapefile },
  { name: 'GeoPackage', start: /^SQLite format 3/, load: async () => (await import('./geopackage.ts')).readGeoPackage },
  { name: 'FlatGeobuf', start: /^fgb.fgb/s, load: async () => (await import('./flatgeobuf.ts')).readFlatGeobuf },
  { name: 'GeoParquet', start: /^PAR1/, load: async () => (await import('./geoparquet.ts')).readGeoParquet },
  { name: 'KML', start: xmlRoot('kml'), load: async () => (await import('./kml.ts')).readKml },
  { name: 'GPX', start: xmlRoot('gpx'), load: async () => (await import('./gpx.ts')).readGpx },
  { name: 'GraphML', start: xmlRoot('graphml'), load: async () => (await import('./graphml.ts')).readGraphMl },
  {
    name: 'CSV',
    start: new RegExp(`^[^<{[].*?[\\r\\n,;\\t|][ "]{0,9}${WKT_START.source.slice(1).replace('\\s*', '')}`, 'is'),
    load: async () => (await import('./csv.ts')).readWktCsv,
  },
];

export function featureFormatOf(start: string): FeatureFormat | undefined {
  const plain = start[0] === '<' ? start.replace(/<!--.*?-->/gs, ' ').trimStart() : start;
  return FORMATS.find((format) => format.start.test(plain));
}
