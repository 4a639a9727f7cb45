// What comes before any format: gzip, zip and the encoding of text.
import { invalidInput, messageOf, RoutingError } from '../errors.ts';
import { ByteReader, type Chunks, checkExpansion, type Platform, textOf } from './bytes.ts';
import { encodingNamed } from './encoding.ts';
import { type ImportOptions, refuseOptions } from './options.ts';

export const START_BYTES = 8192;
const SHAPEFILE_START = "\0\0'\n";
const BINARY_START = /^(SQLite format 3|fgb.fgb|PAR1|WAYLOOM|.{0,11}OSMHeader)/s;
const HAS_LAYERS = /^SQLite format 3|"type"\s*:\s*"Topology"|^\{\s*"(arcs|objects|transform)"/;

export interface OpenFile {
  /** Text comes out of it as UTF-8. */
  reader: ByteReader;
  /** The first bytes as text, without white space in front. */
  start: string;
  platform: Platform;
  /** Those of the user's options that are left for the format's reader. */
  layer?: string;
  encoding?: string;
}

/** Runs `read` on the file inside any packing, and lets go of it afterwards. */
export async function withFile<T>(
  chunks: Chunks,
  platform: Platform,
  { layer, encoding }: Pick<ImportOptions, 'layer' | 'encoding'>,
  read: (file: OpenFile) => Promise<T>,
  isInZip = false,
): Promise<T> {
  const raw = new ByteReader(unpacked(chunks, platform));
  try {
    const bytes = await raw.peek(START_BYTES);
    const magic = new TextDecoder().decode(bytes);
    if (magic.startsWith('PK\x03\x04') && !isInZip) {
      const { file, companion } = await (await import('./zip.ts')).openZip(raw, layer);
      return await withFile(file, { ...platform, companion }, { encoding }, read, true);
    }
    const isBinary = BINARY_START.test(magic);
    if (isBinary) refuseOptions({ encoding }, ['encoding'], 'a format whose text is always UTF-8');
    const own =
      isBinary || magic.startsWith(SHAPEFILE_START) ? undefined : (encoding ?? declaredEncoding(bytes, magic));
    const label = encodingNamed(own ?? '') ?? 'utf-8';
    const reader = label === 'utf-8' ? raw : new ByteReader(asUtf8(raw, label));
    const start = new TextDecoder()
      .decode(await reader.peek(START_BYTES))
      .replaceAll('\x1e', '')
      .trimStart();
    if (!HAS_LAYERS.test(start)) refuseOptions({ layer }, ['layer'], 'a file without layers');
    return await read({ reader, start, platform, layer, encoding });
  } finally {
    await raw.close();
  }
}

/** By a byte-order mark, or the declaration of XML. One of UTF-16 that can be read as it stands is wrong. */
function declaredEncoding([first, second]: Uint8Array, text: string): string | undefined {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  return /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w-]+)/i.exec(text)?.[1];
}

async function* asUtf8(chunks: Chunks, encoding: string): Chunks {
  const encoder = new TextEncoder();
  for await (const text of textOf(chunks, encoding)) yield encoder.encode(text);
}

/** The bytes of a file, unpacked if they are gzipped. */
export async function* unpacked(chunks: Chunks, platform: Platform): Chunks {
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
