import { grown } from '../arrays.ts';
import { RoutingError } from '../errors.ts';
import { IndexList } from './index-list.ts';
import { mixed } from './pair-index.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const MAX_BYTES = 2 ** 31;
const SPACE = 0x20;
const COMMA = 0x2c;
const BATCH_VALUES = 64;

/** From `start` up to, but not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

/** Values stored as UTF-8 JSON, each followed by a comma, and parsed only when asked for. */
export class JsonTable<T> {
  readonly length: number;
  private readonly bytes: Uint8Array;
  private readonly starts: Uint32Array;
  private cache?: Array<T | undefined>;

  constructor(bytes: Uint8Array, starts: Uint32Array) {
    this.bytes = bytes;
    this.starts = starts;
    this.length = starts.length - 1;
  }

  /** A fresh copy, which nothing keeps. */
  parse(index: number): T {
    return JSON.parse(decoder.decode(this.bytes.subarray(this.starts[index], this.starts[index + 1] - 1)));
  }

  /** One pass over the whole table, parsing many values at a time. */
  map<U>(convert: (value: T) => U): U[] {
    const { bytes, starts, length } = this;
    const results: U[] = [];
    for (let first = 0; first < length; first += BATCH_VALUES) {
      const end = Math.min(length, first + BATCH_VALUES);
      const values: T[] = JSON.parse(`[${decoder.decode(bytes.subarray(starts[first], starts[end] - 1))}]`);
      for (const value of values) results.push(convert(value));
    }
    return results;
  }

  /** A shared copy, parsed once. */
  get(index: number): T {
    this.cache ??= new Array(this.length);
    this.cache[index] ??= this.parse(index);
    return this.cache[index];
  }
}

/** Each value is padded with spaces to whole words, so that it is hashed, compared and copied four bytes at a time. */
export class JsonTableWriter<T> {
  private words = new Int32Array(256);
  /** The byte at which each value starts, and then where the last one ends. */
  private readonly starts = new IndexList();
  private draftBytes = new Uint8Array(1024);
  private draftWords = new Int32Array(this.draftBytes.buffer);
  /** A hash and an index plus one in each slot, by open addressing; at most half full. */
  private slots = new Int32Array(2 * 1024);
  private internedCount = 0;

  constructor() {
    this.starts.push(0);
  }

  get length(): number {
    return this.starts.length - 1;
  }

  get byteLength(): number {
    return this.starts.items[this.length];
  }

  add(value: T): number {
    const count = this.pad(this.encode(value));
    return this.append(this.draftWords, 0, count);
  }

  /** Adds a value, unless an equal one is known. */
  intern(value: T): number {
    return this.internDraft(this.encode(value));
  }

  /** Room in which to write a value's JSON, for `internDraft`. */
  draft(maxBytes: number): Uint8Array {
    if (maxBytes + 4 > this.draftBytes.length) {
      if (maxBytes > MAX_BYTES) throw tooMuchText();
      this.draftWords = new Int32Array(Math.max(2 * this.draftWords.length, (maxBytes >>> 2) + 2));
      this.draftBytes = new Uint8Array(this.draftWords.buffer);
    }
    return this.draftBytes;
  }

  internDraft(byteCount: number): number {
    return this.internWords(this.draftWords, 0, this.pad(byteCount));
  }

  internFrom({ words, starts: { items } }: JsonTableWriter<unknown>, index: number): number {
    return this.internWords(words, items[index] >>> 2, items[index + 1] >>> 2);
  }

  private internWords(source: Int32Array, start: number, end: number): number {
    const { slots } = this;
    let hash = 0;
    for (let at = start; at < end; at++) hash = mixed(hash, source[at]);
    let slot = (hash << 1) & (slots.length - 1);
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1)) {
      if (slots[slot] === hash && this.equals(slots[slot + 1] - 1, source, start, end)) return slots[slot + 1] - 1;
    }
    const index = this.append(source, start, end);
    slots[slot] = hash;
    slots[slot + 1] = index + 1;
    if (4 * ++this.internedCount > slots.length) this.slots = rehashed(slots);
    return index;
  }

  parse(index: number): T {
    const { items } = this.starts;
    return JSON.parse(
      decoder.decode(new Uint8Array(this.words.buffer, items[index], items[index + 1] - items[index] - 1)),
    );
  }

  /** The finished table. `kept`, in ascending order, names the values to keep; they move up in place. */
  finish(kept: readonly Range[] = [{ start: 0, end: this.length }]): [bytes: Uint8Array, starts: Uint32Array] {
    const bytes = new Uint8Array(this.words.buffer);
    const starts = keepOnly(kept, bytes, this.starts.items);
    const used = starts[starts.length - 1];
    // A copy frees the slack, but for a moment doubles the table.
    return [4 * used < bytes.length ? bytes.slice(0, used) : bytes.subarray(0, used), starts];
  }

  private encode(value: T): number {
    const json = JSON.stringify(value);
    return encoder.encodeInto(json, this.draft(3 * json.length)).written;
  }

  /** Returns the draft's length in words. */
  private pad(byteCount: number): number {
    const { draftBytes } = this;
    draftBytes[byteCount] = draftBytes[byteCount + 1] = draftBytes[byteCount + 2] = SPACE;
    draftBytes[byteCount | 3] = COMMA;
    return (byteCount >>> 2) + 1;
  }

  private equals(index: number, source: Int32Array, start: number, end: number): boolean {
    const { words } = this;
    const shift = (this.starts.items[index] >>> 2) - start;
    if (this.starts.items[index + 1] >>> 2 !== end + shift) return false;
    for (let at = start; at < end; at++) if (words[at + shift] !== source[at]) return false;
    return true;
  }

  private append(source: Int32Array, start: number, end: number): number {
    const { starts } = this;
    const shift = (starts.items[starts.length - 1] >>> 2) - start;
    if (4 * (end + shift) > MAX_BYTES) throw tooMuchText();
    if (end + shift > this.words.length) this.words = grown(this.words, end + shift);
    const { words } = this;
    for (let at = start; at < end; at++) words[at + shift] = source[at];
    starts.push(4 * (end + shift));
    return starts.length - 2;
  }
}

function tooMuchText(): RoutingError {
  return new RoutingError('TooBig', "The roads' properties take more than 2 GB. Drop the columns you do not need.");
}

function rehashed(old: Int32Array): Int32Array<ArrayBuffer> {
  const slots = new Int32Array(4 * old.length);
  for (let from = 0, mask = slots.length - 1, { length } = old; from < length; from += 2) {
    if (old[from + 1] === 0) continue;
    let slot = (old[from] << 1) & mask;
    while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
    slots[slot] = old[from];
    slots[slot + 1] = old[from + 1];
  }
  return slots;
}

/** Moves the kept values up, and returns their new starts. */
function keepOnly(kept: readonly Range[], bytes: Uint8Array, starts: Uint32Array): Uint32Array {
  let count = 0;
  let used = 0;
  for (const { start, end } of kept) {
    const shift = starts[start] - used;
    bytes.copyWithin(used, starts[start], starts[end]);
    used = starts[end] - shift;
    if (shift === 0) count = end;
    else for (let index = start; index < end; index++) starts[count++] = starts[index] - shift;
  }
  starts[count] = used;
  return starts.subarray(0, count + 1);
}
