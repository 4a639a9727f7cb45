import { invalidInput, mention, messageOf, quote, RoutingError, say } from '../errors.ts';
import { NetworkBuilder } from '../network/builder.ts';
import type { Network } from '../network/network.ts';
import { ByteReader, type Chunks, checkExpansion, chunksOf, type Platform } from './bytes.ts';
import { readDimacs } from './dimacs.ts';
import { FeatureCollector } from './features/collector.ts';
import { networkFromFeatures } from './features/network.ts';
import { isLonLat } from './geojson.ts';
import { readJson } from './json-stream.ts';
import { FEATURE_OPTIONS, type ImportOptions, JOIN_OPTIONS, refuseOptions } from './options.ts';
import { checkRemark, OsmCollector } from './osm/collector.ts';
import { type OverpassElement, readOverpassElement } from './osm/overpass.ts';
import { readOsmPbf } from './osm/pbf.ts';
import { unreadable } from './unreadable.ts';

const START_BYTES = 4096;

/**
 * Reads any map format, which it tells from the content. A `.wayloom` file comes back as its unpacked bytes. `size` lets
 * it report the progress of a stream.
 */
export async function readMap(
  input: Uint8Array | Chunks,
  platform: Platform,
  options: ImportOptions = {},
  size = ArrayBuffer.isView(input) ? input.length : 0,
): Promise<Network | Uint8Array> {
  const source = new ByteReader(ArrayBuffer.isView(input) ? chunksOf(input) : input);
  async function* reported(): Chunks {
    for await (const chunk of source) {
      if (size > 0) options.onProgress?.(source.position / size);
      yield chunk;
    }
  }
  try {
    return await readAnyFormat(reported(), platform, options, false);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new RoutingError(
      'TooBig',
      `The map does not fit in memory (${error.message}).`,
      {},
      say`Cut it down with ${mention('bbox')}.`,
    );
  } finally {
    await source.close();
  }
}

async function readAnyFormat(
  chunks: Chunks,
  platform: Platform,
  options: ImportOptions,
  isInZip: boolean,
): Promise<Network | Uint8Array> {
  const reader = new ByteReader(unpacked(chunks, platform));
  try {
    const start = new TextDecoder().decode(await reader.peek(START_BYTES));
    const text = start.replaceAll('\x1e', '').trimStart();
    if (text === '' && start.length < START_BYTES) throw invalidInput('The map is empty.');
    if (start.startsWith('WAYLOOM\0')) return await reader.take(Infinity);
    if (start.startsWith('PK\x03\x04') && !isInZip) {
      const { file, companion } = await (await import('./zip.ts')).openZip(reader, options.layer);
      return await readAnyFormat(file, { ...platform, companion }, { ...options, layer: undefined }, true);
    }
    refuseOptions(options, ['layer'], 'a map that is no zip archive');
    if (start.slice(0, 20).includes('OSMHeader')) {
      return await fromOsm('OSM PBF', options, (collector) => readOsmPbf(reader, collector, platform));
    }
    if (start.startsWith('\0\0\x27\n')) {
      const features = new FeatureCollector('Shapefile');
      await (await import('./shapefile.ts')).readShapefile(reader, platform, features);
      return await fromFeatures(features, options);
    }
    const refusal = unreadable(text);
    if (refusal) throw refusal;
    if (text[0] === '<') {
      const { readOsmXml } = await import('./osm/xml.ts');
      return await fromOsm('OSM XML', options, (collector) => readOsmXml(reader, collector));
    }
    if (/^([{[]|$)/.test(text)) return await fromJson(reader, options);
    if (/^[cp]\s/i.test(text)) return await fromDimacs(reader, platform, options);
    const formats = 'OSM PBF or XML, Overpass JSON, GeoJSON, a shapefile or DIMACS, with text in UTF-8';
    throw invalidInput(
      `The map is in no known format: it starts with ${quote(text.slice(0, 24))}; expected ${formats}.`,
    );
  } finally {
    await reader.close();
  }
}

/** The bytes of a file, unpacked if they are gzipped. */
async function* unpacked(chunks: Chunks, platform: Platform): Chunks {
  const reader = new ByteReader(chunks);
  let length = 0;
  try {
    const [first, second] = await reader.peek(2);
    if (first !== 0x1f || second !== 0x8b) return yield* reader;
    for await (const chunk of platform.gunzip(reader)) {
      length += chunk.length;
      checkExpansion(reader.position, length);
      yield chunk;
    }
  } catch (error) {
    if (error instanceof RoutingError) throw error;
    throw invalidInput(`The gzip data is truncated or damaged (${messageOf(error)}). Fetch it again.`);
  } finally {
    await reader.close();
  }
}

async function fromJson(chunks: Chunks, options: ImportOptions): Promise<Network> {
  const features = new FeatureCollector('GeoJSON');
  let osm: OsmCollector | undefined;
  let documentCount = 0;
  await readJson(chunks, {
    items(list, items) {
      if (list !== 'elements') for (const item of items) features.add(item);
      else {
        osm ??= osmCollector('Overpass JSON', options);
        for (const item of items) readOverpassElement(item as OverpassElement, osm);
      }
    },
    document(value) {
      if (++documentCount > 1) features.builder.report.format = 'GeoJSON sequence';
      if (osm) checkRemark(Reflect.get(value as object, 'remark'));
      else features.add(value);
    },
  });
  return osm ? osm.finish() : fromFeatures(features, options);
}

async function fromFeatures(features: FeatureCollector, options: ImportOptions): Promise<Network> {
  refuseOptions(options, ['coordinates'], 'a map that is no DIMACS graph');
  const crs = options.crs ?? features.crs;
  if (crs !== undefined && !isLonLat(crs)) await (await import('./projection.ts')).reproject(features.builder, crs);
  return networkFromFeatures(features, options);
}

function osmCollector(format: string, options: ImportOptions): OsmCollector {
  refuseOptions(options, [...FEATURE_OPTIONS, 'coordinates'], format);
  return new OsmCollector(new NetworkBuilder(format), options);
}

async function fromOsm(
  format: string,
  options: ImportOptions,
  read: (collector: OsmCollector) => Promise<void>,
): Promise<Network> {
  const collector = osmCollector(format, options);
  await read(collector);
  return collector.finish();
}

async function fromDimacs(graph: Chunks, platform: Platform, options: ImportOptions): Promise<Network> {
  refuseOptions(options, [...FEATURE_OPTIONS, ...JOIN_OPTIONS], 'a DIMACS graph');
  const given = options.coordinates;
  const coordinates = given
    ? chunksOf(ArrayBuffer.isView(given) ? given : new Uint8Array(given))
    : platform.companion('co');
  if (!coordinates) {
    const advice = 'Open the .gr file with the .co file beside it, or pass its bytes as the option coordinates.';
    throw invalidInput(`A DIMACS graph needs its coordinates. ${advice}`);
  }
  const builder = new NetworkBuilder('DIMACS');
  await readDimacs(graph, unpacked(coordinates, platform), builder);
  return builder.build(options);
}
