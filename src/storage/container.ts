// The envelope of a .wayloom file: a header, a JSON directory, then arrays that open as views without parsing.
import type { NumberArray } from '../arrays.ts';
import { invalidInput } from '../errors.ts';

const FORMAT_VERSION = 3;

const MAGIC = new TextEncoder().encode('WAYLOOM\0');
const [VERSION_AT, CHECKSUM_AT, LENGTH_AT, DIRECTORY_LENGTH_AT, HEADER_BYTES] = [8, 12, 16, 24, 32];
const ALIGNMENT = 16;
const ARRAY_TYPES = { Uint8Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array };

/** Named arrays that are read together. */
export type Section = Record<string, NumberArray>;

export interface Container<T> {
  contents: T;
  /** In a file that was opened, each is read and checked when it is first got. */
  sections: Record<string, Section>;
}

/** A file's bytes, in memory or on disk. */
export interface ByteSource {
  readonly length: number;
  /** The result lies at a multiple of 8 in its buffer if `offset` is one. */
  read(offset: number, length: number): Uint8Array;
}

/** CRC-32 as in zlib, carried on from that of the bytes before. */
export type Crc32 = (bytes: Uint8Array, before?: number) => number;

type Entry = [section: string, name: string, type: keyof typeof ARRAY_TYPES, at: number, length: number, crc: number];

export interface Header {
  version: number;
  checksum: number;
  directoryLength: number;
  /** Where the arrays start. */
  start: number;
}

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

export function damaged(cause: string): Error {
  return invalidInput(`The .wayloom file is ${cause}. Build or copy it again.`);
}

export function isWayloomFile(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, i) => bytes[i] === byte);
}

export function sourceOf(file: Uint8Array): ByteSource {
  const bytes = file.byteOffset % 8 === 0 ? file : new Uint8Array(file);
  return { length: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

function bytesOf({ buffer, byteOffset, byteLength }: NumberArray): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** The file in parts, which are views of the arrays: the whole may be longer than any one array can be. */
export function pack<T>({ contents, sections }: Container<T>, crc32: Crc32): Uint8Array[] {
  const entries: Entry[] = [];
  const parts: Uint8Array[] = [];
  let size = 0;
  for (const [section, arrays] of Object.entries(sections)) {
    for (const [name, array] of Object.entries(arrays)) {
      const padding = new Uint8Array(aligned(array.byteLength) - array.byteLength);
      // Given an array with no memory behind it, zlib starts afresh.
      const own = [bytesOf(array), padding].filter(({ length }) => length > 0);
      const crc = own.reduce((before, part) => crc32(part, before), 0);
      entries.push([section, name, array[Symbol.toStringTag], size, array.length, crc]);
      parts.push(...own);
      size += aligned(array.byteLength);
    }
  }
  const directory = new TextEncoder().encode(JSON.stringify({ contents, entries }));
  const head = new Uint8Array(HEADER_BYTES + aligned(directory.length));
  head.set(MAGIC);
  head.set(directory, HEADER_BYTES);
  const header = new DataView(head.buffer);
  header.setUint32(VERSION_AT, FORMAT_VERSION, true);
  header.setFloat64(LENGTH_AT, head.length + size, true);
  header.setUint32(DIRECTORY_LENGTH_AT, directory.length, true);
  header.setUint32(CHECKSUM_AT, crc32(head.subarray(LENGTH_AT)), true);
  return [head, ...parts];
}

/** Versions 2 and 3 have the same header. */
export function headerOf(source: ByteSource): Header {
  if (source.length < HEADER_BYTES) throw damaged(`truncated: it has only ${source.length} bytes`);
  const { buffer, byteOffset } = source.read(0, HEADER_BYTES);
  const header = new DataView(buffer, byteOffset);
  const version = header.getUint32(VERSION_AT, true);
  if (version !== FORMAT_VERSION && version !== 2) {
    const advice = 'It is damaged, or from a newer wayloom: upgrade, or build it again.';
    throw invalidInput(`The .wayloom file has format version ${version}; expected 2 or ${FORMAT_VERSION}. ${advice}`);
  }
  const length = header.getFloat64(LENGTH_AT, true);
  if (length !== source.length) {
    throw damaged(`truncated or damaged: it has ${source.length} bytes and states ${length}`);
  }
  const directoryLength = header.getUint32(DIRECTORY_LENGTH_AT, true);
  const start = HEADER_BYTES + aligned(directoryLength);
  if (start > length) throw damaged('damaged: its directory runs past its end');
  return { version, checksum: header.getUint32(CHECKSUM_AT, true), directoryLength, start };
}

/** Not checked. */
export function directoryOf<T>(source: ByteSource, { directoryLength }: Header): { contents: T; entries: Entry[] } {
  return JSON.parse(new TextDecoder().decode(source.read(HEADER_BYTES, directoryLength)));
}

/** Without `crc32` it checks nothing. `onAllRead` is called once the source is needed no more. */
export function unpack<T>(source: ByteSource, header: Header, crc32?: Crc32, onAllRead?: () => void): Container<T> {
  const checked = (offset: number, length: number, crc: number): Uint8Array => {
    const bytes = source.read(offset, length);
    if (crc32 && crc32(bytes) !== crc)
      throw damaged('damaged, or was overwritten while open: a checksum does not match');
    return bytes;
  };
  checked(LENGTH_AT, header.start - LENGTH_AT, header.checksum);
  const { contents, entries } = directoryOf<T>(source, header);
  const arrayOf = ([, name, type, at, length, crc]: Entry): [string, NumberArray] => {
    const Type = ARRAY_TYPES[type];
    const { buffer, byteOffset } = checked(header.start + at, aligned(length * Type.BYTES_PER_ELEMENT), crc);
    return [name, new Type(buffer as ArrayBuffer, byteOffset, length)];
  };

  const sections: Record<string, Section> = {};
  const unread = new Set(entries.map(([name]) => name));
  for (const name of unread) {
    let section: Section | undefined;
    const get = (): Section => {
      // Filled in key by key, a large section would become a hash table, which every search would then pay for.
      section ??= Object.fromEntries(entries.filter((entry) => entry[0] === name).map(arrayOf));
      if (unread.delete(name) && unread.size === 0) onAllRead?.();
      return section;
    };
    Object.defineProperty(sections, name, { get, enumerable: true });
  }
  return { contents, sections };
}
