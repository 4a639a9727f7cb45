// Between a .wayloom file and its bytes.
import CRC32 from 'crc-32';
import { RoutingError } from '../errors.ts';
import { concatenate } from '../import/bytes.ts';
import { type ByteSource, type Crc32, headerOf, pack, sourceOf, unpack } from './container.ts';
import type { FileContents, WayloomFile } from './file.ts';
import { fromVersion2 } from './version-2.ts';

/** The longest array that Node 20 makes. */
const MAX_ARRAY_BYTES = 2 ** 32;

/** Works in browsers too. Node's own is several times as fast. */
const portableCrc32: Crc32 = (bytes, before) => CRC32.buf(bytes, before) >>> 0;

/** `onAllRead` is called once the source is needed no more. */
export function openFile(source: ByteSource, crc32: Crc32, onAllRead?: () => void): WayloomFile {
  const header = headerOf(source);
  if (header.version !== 2) return unpack<FileContents>(source, header, crc32, onAllRead);
  const file = fromVersion2(source, header);
  onAllRead?.();
  return file;
}

/** The bytes are used in place. They are all at hand, so all are checked now. */
export function fileFromBytes(bytes: Uint8Array, crc32 = portableCrc32): WayloomFile {
  const { contents, sections } = openFile(sourceOf(bytes), crc32);
  return { contents, sections: { ...sections } };
}

export function fileToBytes(file: WayloomFile): Uint8Array<ArrayBuffer> {
  const parts = pack(file, portableCrc32);
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  if (length > MAX_ARRAY_BYTES) {
    const message = `The .wayloom file would have ${length} bytes, and one array holds at most ${MAX_ARRAY_BYTES}`;
    throw new RoutingError('TooBig', `${message}. Write it with save() from wayloom/node.`);
  }
  return concatenate(parts) as Uint8Array<ArrayBuffer>;
}
