// Writers of small map files, for tests of the readers.
import { deflateSync } from 'node:zlib';
import { PbfWriter } from 'pbf';
import { chunksOf } from '../../src/import/bytes.ts';
import { readPointTable } from '../../src/import/places.ts';
import { portable } from '../../src/import/portable.ts';
import { Router, RoutingError } from '../../src/index.ts';
import { at, line, UNIT_METERS } from './maps.ts';

/** A line from text such as `0,0 2,0`. */
export const road = (text, properties = {}, id = undefined) =>
  line(
    text.split(' ').map((pair) => pair.split(',').map(Number)),
    properties,
    id,
  );

export const bytesOf = (value) => new TextEncoder().encode(typeof value === 'string' ? value : JSON.stringify(value));
export const load = (value, options = {}) => Router.load(ArrayBuffer.isView(value) ? value : bytesOf(value), options);

export const parsePoints = async (value, options = {}) =>
  (await readPointTable(chunksOf(ArrayBuffer.isView(value) ? value : bytesOf(value)), portable, 'The text', options))
    .points;

/** The RoutingError that a promise is rejected with. */
export async function rejection(promise) {
  const error = await promise.then(
    () => new Error('Expected a RoutingError.'),
    (thrown) => thrown,
  );
  if (error instanceof RoutingError) return error;
  throw error;
}

/** A route's length in units, to two decimals; or the reason why there is none. Points are in units. */
export function units(router, ...points) {
  try {
    const positions = points.map(([x, y]) => at(x, y));
    const { distanceMeters } = router.route(positions, { maxSnapMeters: 0.01 }).properties;
    return Math.round((100 * distanceMeters) / UNIT_METERS) / 100;
  } catch (error) {
    if (error instanceof RoutingError) return error.details.reason ?? error.code;
    throw error;
  }
}

/** The parts of a shapefile of LineString features, with every field as text. */
export function shapefileOf(features) {
  const records = features.map(({ geometry: { coordinates } }, index) => {
    const record = Buffer.alloc(56 + 16 * coordinates.length);
    record.writeInt32BE(index + 1, 0);
    record.writeInt32BE((record.length - 8) / 2, 4);
    for (const [value, offset] of [
      [3, 8],
      [1, 44],
      [coordinates.length, 48],
    ])
      record.writeInt32LE(value, offset);
    for (const [i, value] of coordinates.flat().entries()) record.writeDoubleLE(value, 56 + 8 * i);
    return record;
  });
  const shp = Buffer.concat([Buffer.alloc(100), ...records]);
  shp.writeInt32BE(9994, 0);
  shp.writeInt32BE(shp.length / 2, 24);
  shp.writeInt32LE(3, 32);

  const WIDTH = 20;
  const names = [...new Set(features.flatMap(({ properties }) => Object.keys(properties)))];
  const header = Buffer.alloc(33 + 32 * names.length);
  header.writeUInt32LE(features.length, 4);
  header.writeUInt16LE(header.length, 8);
  header.writeUInt16LE(1 + WIDTH * names.length, 10);
  for (const [i, name] of names.entries()) {
    header.write(`${name.padEnd(11, '\0')}C`, 32 + 32 * i);
    header[48 + 32 * i] = WIDTH;
  }
  header[header.length - 1] = 0x0d;
  const rows = features.map(
    ({ properties }) => ` ${names.map((name) => String(properties[name] ?? '').padEnd(WIDTH)).join('')}`,
  );
  return { shp, dbf: Buffer.concat([header, Buffer.from(rows.join(''), 'latin1')]) };
}

function message(write) {
  const writer = new PbfWriter();
  write(writer);
  return writer.finish();
}

export function pbfBlock(type, data) {
  const blob = message((writer) => writer.writeBytesField(3, deflateSync(data)));
  const header = message((writer) => {
    writer.writeStringField(1, type);
    writer.writeVarintField(3, blob.length);
  });
  return Buffer.concat([Buffer.from([0, 0, 0, header.length]), header, blob]);
}

const RESIDENTIAL = { highway: 'residential' };

/** An OSM PBF file of ways with the same tags, which come before their nodes. A node is `[id, x, y]`, in units. */
export function pbfOf(nodes, ways, tags = RESIDENTIAL) {
  const pairs = Object.entries(tags);
  const deltas = (values) => values.map((value, i) => value - (values[i - 1] ?? 0));
  const wayGroup = message((group) => {
    for (const [index, refs] of ways.entries()) {
      const way = message((writer) => {
        writer.writeVarintField(1, index + 1);
        writer.writePackedVarint(
          2,
          pairs.map((_, i) => 2 * i + 1),
        );
        writer.writePackedVarint(
          3,
          pairs.map((_, i) => 2 * i + 2),
        );
        writer.writePackedSVarint(8, deltas(refs));
      });
      group.writeBytesField(3, way);
    }
  });
  const dense = message((writer) => {
    writer.writePackedSVarint(1, deltas(nodes.map(([id]) => id)));
    writer.writePackedSVarint(8, deltas(nodes.map(([, , y]) => y * 1e4)));
    writer.writePackedSVarint(9, deltas(nodes.map(([, x]) => x * 1e4)));
  });
  const strings = message((writer) => {
    for (const text of ['', ...pairs.flat()]) writer.writeStringField(1, text);
  });
  const data = message((writer) => {
    writer.writeBytesField(1, strings);
    writer.writeBytesField(2, wayGroup);
    writer.writeBytesField(
      2,
      message((group) => group.writeBytesField(2, dense)),
    );
  });
  return Buffer.concat([
    pbfBlock(
      'OSMHeader',
      message((writer) => writer.writeStringField(4, 'DenseNodes')),
    ),
    pbfBlock('OSMData', data),
  ]);
}

/** The same map as `pbfOf` makes, in each OSM format. */
export function osmFormats(nodes, ways) {
  const placed = nodes.map(([id, x, y]) => ({ type: 'node', id, lon: at(x, y)[0], lat: at(x, y)[1] }));
  const wayXml = (refs, i) =>
    `<way id="${i + 1}">${refs.map((ref) => `<nd ref="${ref}"/>`).join('')}<tag k="highway" v="residential"/></way>`;
  const nodeXml = ({ id, lon, lat }) => `<node id="${id}" lon="${lon}" lat="${lat}"/>`;
  const elements = ways.map((refs, i) => ({ type: 'way', id: i + 1, nodes: refs, tags: RESIDENTIAL }));
  const withGeometry = (way) => ({
    ...way,
    geometry: way.nodes.map((ref) => placed.find(({ id }) => id === ref) ?? null),
  });
  return {
    pbf: pbfOf(nodes, ways),
    xml: bytesOf(`<osm>${ways.map(wayXml).join('\n')}${placed.map(nodeXml).join('\n')}</osm>`),
    overpass: bytesOf({ elements: [...elements, ...placed] }),
    overpassGeometry: bytesOf({ elements: elements.map(withGeometry) }),
  };
}
