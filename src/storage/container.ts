// The envelope of a .wayloom file: a header, a JSON directory, then arrays that open as views without parsing.
import type { NumberArray } from '../arrays.ts';
import { invalidInput, RoutingError } from '../errors.ts';

const FORMAT_VERSION = 2;

const MAGIC = new TextEncoder().encode('WAYLOOM\0');
const [VERSION_AT, CHECKSUM_AT, LENGTH_AT, DIRECTORY_LENGTH_AT, HEADER_BYTES] = [8, 12, 16, 24, 32];
/** The checksum takes four words at a time. */
const ALIGNMENT = 16;
/** The longest array that Node 20 makes. */
const MAX_FILE_BYTES = 2 ** 32;
const ARRAY_TYPES = { Uint8Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array };

export type Sections = Record<string, NumberArray>;

export interface Container<T> {
  contents: T;
  /** Named groups of named arrays. */
  groups: Record<string, Sections>;
}

type Entry = [group: string, name: string, type: keyof typeof ARRAY_TYPES, offset: number, length: number];

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

export function isWayloomFile(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, i) => bytes[i] === byte);
}

/** The checksum in a file's header. Equal checksums mean the same map and profiles. */
function storedChecksum(bytes: Uint8Array): number {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(CHECKSUM_AT, true);
}

export function pack<T>({ contents, groups }: Container<T>): Uint8Array<ArrayBuffer> {
  const entries: Entry[] = [];
  let size = 0;
  for (const [group, sections] of Object.entries(groups)) {
    for (const [name, array] of Object.entries(sections)) {
      entries.push([group, name, array[Symbol.toStringTag], size, array.length]);
      size += aligned(array.byteLength);
    }
  }
  const directory = new TextEncoder().encode(JSON.stringify({ contents, entries }));
  const start = HEADER_BYTES + aligned(directory.length);
  if (start + size > MAX_FILE_BYTES) {
    const message = `The .wayloom file would have ${start + size} bytes; the limit is ${MAX_FILE_BYTES}`;
    throw new RoutingError('TooBig', `${message}. Store one profile in each file, or cut the map down with bbox.`);
  }
  const bytes = new Uint8Array(start + size);
  bytes.set(MAGIC);
  bytes.set(directory, HEADER_BYTES);
  for (const [group, name, , offset] of entries) {
    const { buffer, byteOffset, byteLength } = groups[group][name];
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), start + offset);
  }
  const header = new DataView(bytes.buffer);
  header.setUint32(VERSION_AT, FORMAT_VERSION, true);
  header.setFloat64(LENGTH_AT, bytes.length, true);
  header.setUint32(DIRECTORY_LENGTH_AT, directory.length, true);
  header.setUint32(CHECKSUM_AT, checksum(bytes), true);
  return bytes;
}

export function unpack<T>(file: Uint8Array): Container<T> {
  const bytes = file.byteOffset % 8 === 0 ? file : new Uint8Array(file);
  const damaged = (cause: string): Error => invalidInput(`The .wayloom file is ${cause}. Build or copy it again.`);
  if (bytes.length < HEADER_BYTES) throw damaged(`truncated: it has only ${bytes.length} bytes`);
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const version = header.getUint32(VERSION_AT, true);
  if (version !== FORMAT_VERSION) {
    const advice = 'It is damaged, or from a newer wayloom: upgrade, or build it again.';
    throw invalidInput(`The .wayloom file has format version ${version}; expected ${FORMAT_VERSION}. ${advice}`);
  }
  const length = header.getFloat64(LENGTH_AT, true);
  if (length !== bytes.length) throw damaged(`truncated or damaged: it has ${bytes.length} bytes and states ${length}`);
  if (storedChecksum(bytes) !== checksum(bytes)) throw damaged('damaged: its checksum does not match');

  const directoryLength = header.getUint32(DIRECTORY_LENGTH_AT, true);
  const directory = new TextDecoder().decode(bytes.subarray(HEADER_BYTES, HEADER_BYTES + directoryLength));
  const { contents, entries } = JSON.parse(directory) as { contents: T; entries: Entry[] };
  const start = bytes.byteOffset + HEADER_BYTES + aligned(directoryLength);
  // Filled in key by key, a large group would become a hash table, which every search would then pay for.
  const sectionsOf = (group: string): Sections =>
    Object.fromEntries(
      entries
        .filter((entry) => entry[0] === group)
        .map(([, name, type, at, count]) => [
          name,
          new ARRAY_TYPES[type](bytes.buffer as ArrayBuffer, start + at, count),
        ]),
    );
  const names = [...new Set(entries.map(([group]) => group))];
  return { contents, groups: Object.fromEntries(names.map((group) => [group, sectionsOf(group)])) };
}

/**
 * Covers all that follows the checksum's own place. Each step is reversible, so no change to one word goes unseen.
 * It takes words in four independent lanes because opening a city must not wait for a bytewise CRC.
 */
function checksum(bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset + LENGTH_AT, Math.floor((bytes.length - LENGTH_AT) / 4));
  const mix = (lane: number, word: number): number => Math.imul(((lane << 13) | (lane >>> 19)) ^ word, 0x9e3779b1);
  let a = 1;
  let b = 2;
  let c = 3;
  let d = 4;
  for (let i = 0; i < words.length; i += 4) {
    a = mix(a, words[i]);
    b = mix(b, words[i + 1]);
    c = mix(c, words[i + 2]);
    d = mix(d, words[i + 3]);
  }
  return mix(mix(mix(a, b), c), d) >>> 0;
}
