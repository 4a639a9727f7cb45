import { PbfReader } from 'pbf';
import { invalidInput, messageOf, RoutingError } from '../../errors.ts';
import { type ByteReader, checkExpansion, type Platform, viewOf } from '../bytes.ts';
import type { OsmCollector } from './collector.ts';
import { readPrimitiveBlock } from './pbf-block.ts';

/** The format's own limits. */
const MAX_HEADER_BYTES = 64 * 1024;
const MAX_BLOCK_BYTES = 32 * 1024 * 1024;
const KNOWN_FEATURES = ['OsmSchema-V0.6', 'DenseNodes', 'LocationsOnWays'];
const OTHER_COMPRESSIONS: Record<number, string> = { 4: 'LZMA', 5: 'bzip2', 6: 'LZ4', 7: 'Zstandard' };

/** Blocks that are unpacked, on other threads where the platform has them, while an earlier one is read. */
const BLOCKS_AHEAD = 3;

export async function readOsmPbf(reader: ByteReader, collector: OsmCollector, platform: Platform): Promise<void> {
  const take = async (length: number, limit: number): Promise<Uint8Array> => {
    if (length > limit) {
      const claim = `The PBF block at byte ${reader.position} claims ${length} bytes`;
      throw new RoutingError('TooBig', `${claim}; the format allows ${limit}. The file is damaged: fetch it again.`);
    }
    return reader.takeExactly(length, 'PBF');
  };
  const ahead: Array<{ type: string; block: Promise<Uint8Array> }> = [];
  let unpackedBytes = 0;
  try {
    for (;;) {
      while (ahead.length < BLOCKS_AHEAD && !(await reader.isAtEnd())) {
        const headerLength = viewOf(await take(4, 4)).getUint32(0);
        const { type, size } = readBlobHeader(await take(headerLength, MAX_HEADER_BYTES));
        const blob = await take(size, MAX_BLOCK_BYTES);
        if (type !== 'OSMHeader' && type !== 'OSMData') {
          // The format lets others add blocks of their own. A type that is no plain name is damage.
          if (!/^[\w .:-]+$/.test(type)) throw new Error('a block without a type');
          collector.builder.skip('PBF blocks of unknown type');
          continue;
        }
        const block = unpackBlob(blob, platform);
        // A failure is thrown when the block's turn comes, and must not count as unhandled until then.
        block.catch(() => {});
        ahead.push({ type, block });
      }
      const next = ahead.shift();
      if (!next) return;
      const block = await next.block;
      unpackedBytes += block.length;
      checkExpansion(reader.position, unpackedBytes);
      if (next.type === 'OSMHeader') checkFeatures(block);
      else readPrimitiveBlock(block, collector);
    }
  } catch (error) {
    if (error instanceof RoutingError) throw error;
    throw invalidInput(`The PBF file is damaged before byte ${reader.position} (${messageOf(error)}). Fetch it again.`);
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

async function unpackBlob(bytes: Uint8Array, { inflate }: Platform): Promise<Uint8Array> {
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
