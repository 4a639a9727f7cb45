import { invalidInput, messageOf } from '../errors.ts';
import { NetworkBuilder } from '../network/builder.ts';
import type { Network } from '../network/network.ts';
import { readDimacs } from './dimacs.ts';
import { networkFromGeoJSON } from './geojson.ts';
import type { ImportOptions } from './options.ts';
import { OsmCollector } from './osm/collector.ts';
import { readOverpassElement } from './osm/overpass.ts';
import type { Inflate } from './osm/pbf.ts';

/** What differs between Node and a browser. */
export interface Platform {
  inflate: Inflate;
  gunzip(bytes: Uint8Array): Uint8Array;
  /** The file beside the map with another extension, such as a DIMACS graph's `.co`. */
  companion(extension: string): Promise<Uint8Array | undefined>;
}

const decoder = new TextDecoder();

/** Reads any map format, which it tells from the content. */
export async function readMap(file: Uint8Array, platform: Platform, _options: ImportOptions = {}): Promise<Network> {
  const bytes = unzipped(file, platform);
  const start = decoder.decode(bytes.subarray(0, 1024)).trimStart();
  if (start === '') throw invalidInput('The map is empty.');
  if (start.slice(0, 20).includes('OSMHeader')) {
    const { readOsmPbf } = await import('./osm/pbf.ts');
    return fromOsm('OSM PBF', (collector) => readOsmPbf(bytes, collector, platform.inflate));
  }
  if (start[0] === '<') {
    const { readOsmXml } = await import('./osm/xml.ts');
    return fromOsm('OSM XML', (collector) => readOsmXml([decoder.decode(bytes)], collector));
  }
  if (start[0] === '{') return fromJson(decoder.decode(bytes));
  if (/^[cp]\s/.test(start)) {
    const coordinates = await platform.companion('co');
    if (!coordinates) throw invalidInput('A DIMACS graph needs its coordinates: put the .co file beside the .gr file.');
    const builder = new NetworkBuilder('DIMACS');
    readDimacs(decoder.decode(bytes), decoder.decode(unzipped(coordinates, platform)), builder);
    return builder.build();
  }
  throw invalidInput('The map is in no known format; expected OSM PBF or XML, Overpass JSON, GeoJSON or DIMACS.');
}

function unzipped(bytes: Uint8Array, platform: Platform): Uint8Array {
  try {
    return bytes[0] === 0x1f && bytes[1] === 0x8b ? platform.gunzip(bytes) : bytes;
  } catch (error) {
    throw invalidInput(`The gzip data is truncated or damaged (${messageOf(error)}).`);
  }
}

function fromJson(text: string): Network {
  let json: ReturnType<typeof JSON.parse>;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw invalidInput(`The JSON is truncated or damaged (${messageOf(error)}).`);
  }
  if (!Array.isArray(json.elements)) return networkFromGeoJSON(json);
  return fromOsm('Overpass JSON', (collector) => {
    for (const element of json.elements) readOverpassElement(element, collector);
  });
}

function fromOsm(format: string, read: (collector: OsmCollector) => void): Network {
  const collector = new OsmCollector(new NetworkBuilder(format));
  read(collector);
  collector.finish();
  return collector.builder.build();
}
