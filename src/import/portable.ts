import { ByteReader, type Chunks, chunksOf, type Platform } from './bytes.ts';

/** A browser unpacks all of a chunk at once, so small ones let the limits act in time. */
const PACKED_CHUNK_BYTES = 16 * 1024;

async function* decompress(chunks: Chunks, format: CompressionFormat): Chunks {
  const input = new ByteReader(chunks);
  const { readable, writable } = new DecompressionStream(format);
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const feed = async (): Promise<void> => {
    while (!(await input.isAtEnd())) await writer.write(new Uint8Array(await input.take(PACKED_CHUNK_BYTES)));
    await writer.close();
  };
  // Whatever goes wrong in feeding comes out of the reader.
  feed()
    .catch((error) => writer.abort(error))
    .catch(() => {});
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** Works anywhere, browsers included. */
export const portable: Platform = {
  async inflate(bytes, maxBytes) {
    const reader = new ByteReader(decompress(chunksOf(bytes), 'deflate'));
    const block = await reader.take(maxBytes + 1);
    await reader.close();
    if (block.length > maxBytes) throw new Error(`a block of more than ${maxBytes} bytes`);
    return block;
  },
  gunzip: (chunks) => decompress(chunks, 'gzip'),
  companion: () => undefined,
};
