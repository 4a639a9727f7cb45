import { PbfReader } from 'pbf';
import { invalidInput, messageOf, RoutingError } from '../../errors.ts';
import type { OsmCollector } from './collector.ts';
import { readPrimitiveBlock } from './pbf-block.ts';

/** Unpacks zlib data, and throws rather than produce more than `maxBytes`. */
export type Inflate = (bytes: Uint8Array, maxBytes: number) => Uint8Array;

/** The format's own limits. */
const MAX_HEADER_BYTES = 64 * 1024;
const MAX_BLOCK_BYTES = 32 * 1024 * 1024;
const KNOWN_FEATURES = ['OsmSchema-V0.6', 'DenseNodes', 'LocationsOnWays'];
const OTHER_COMPRESSIONS: Record<number, string> = { 4: 'LZMA', 5: 'bzip2', 6: 'LZ4', 7: 'Zstandard' };

export function readOsmPbf(bytes: Uint8Array, collector: OsmCollector, inflate: Inflate): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let at = 0;
  const take = (length: number, limit: number): Uint8Array => {
    if (length > limit) {
      throw new RoutingError(
        'TooBig',
        `The PBF block at byte ${at} claims ${length} bytes; the format allows ${limit}.`,
      );
    }
    if (at + length > bytes.length) {
      throw invalidInput(`The PBF file is truncated: it ends at byte ${bytes.length}, inside a block. Fetch it again.`);
    }
    at += length;
    return bytes.subarray(at - length, at);
  };
  try {
    while (at < bytes.length) {
      take(4, 4);
      const { type, size } = readBlobHeader(take(view.getUint32(at - 4), MAX_HEADER_BYTES));
      const block = unpackBlob(take(size, MAX_BLOCK_BYTES), inflate);
      if (type === 'OSMHeader') checkFeatures(block);
      else if (type === 'OSMData') readPrimitiveBlock(block, collector);
      else throw new Error('a block of unknown type');
    }
  } catch (error) {
    if (error instanceof RoutingError) throw error;
    throw invalidInput(`The PBF file is damaged before byte ${at} (${messageOf(error)}). Fetch it again.`);
  }
}

function readBlobHeader(bytes: Uint8Array): { type: string; size: number } {
  return new PbfReader(bytes).readFields(
    (field, header, pbf) => {
      if (field === 1) header.type = pbf.readString();
      else if (field === 3) header.size = pbf.readVarint();
    },
    { type: '', size: 0 },
  );
}

function unpackBlob(bytes: Uint8Array, inflate: Inflate): Uint8Array {
  const pbf = new PbfReader(bytes);
  for (let field = pbf.nextField(); field; field = pbf.nextField()) {
    if (field === 1) return pbf.readBytes();
    if (field === 3) return inflate(pbf.readBytes(), MAX_BLOCK_BYTES);
    if (field in OTHER_COMPRESSIONS) {
      const advice = 'Rewrite it with: osmium cat in.osm.pbf -o out.osm.pbf';
      throw invalidInput(`The PBF file is compressed with ${OTHER_COMPRESSIONS[field]}; expected zlib. ${advice}`);
    }
  }
  throw new Error('a block without data');
}

function checkFeatures(block: Uint8Array): void {
  const pbf = new PbfReader(block);
  for (let field = pbf.nextField(); field; field = pbf.nextField()) {
    const feature = field === 4 ? pbf.readString() : undefined;
    if (feature === undefined || KNOWN_FEATURES.includes(feature)) continue;
    const advice = feature === 'HistoricalInformation' ? ' Take one moment from it with: osmium time-filter' : '';
    throw invalidInput(
      `The PBF file needs the feature ${JSON.stringify(feature)}, which wayloom does not read.${advice}`,
    );
  }
}
