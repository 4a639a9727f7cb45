import { grown } from '../arrays.ts';
import { RoutingError } from '../errors.ts';
import { IndexList } from './index-list.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const MAX_BYTES = 2 ** 31;
/** Interning only saves room, so it may forget: that bounds its heap where few values repeat. */
const MAX_KNOWN_CHARACTERS = 16_000_000;

/** Values stored as UTF-8 JSON, one after another, and parsed only when asked for. */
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

  /** A fresh copy, which nothing keeps: for one pass over the whole table. */
  parse(index: number): T {
    return parseAt(this.bytes, this.starts, index);
  }

  /** A shared copy, parsed once. */
  get(index: number): T {
    this.cache ??= new Array(this.length);
    this.cache[index] ??= this.parse(index);
    return this.cache[index];
  }
}

export class JsonTableWriter<T> {
  private bytes = new Uint8Array(1024);
  /** Where each value starts, and then where the last one ends. */
  private readonly starts = new IndexList();
  private readonly known = new Map<string, number>();
  private knownCharacters = 0;

  constructor() {
    this.starts.push(0);
  }

  get length(): number {
    return this.starts.length - 1;
  }

  add(value: T): number {
    return this.append(JSON.stringify(value));
  }

  /** Adds a value, unless an equal one is known. */
  intern(value: T): number {
    return this.internJson(JSON.stringify(value));
  }

  internJson(json: string): number {
    let index = this.known.get(json);
    if (index === undefined) {
      index = this.append(json);
      this.knownCharacters += json.length;
      if (this.knownCharacters > MAX_KNOWN_CHARACTERS) {
        this.known.clear();
        this.knownCharacters = 0;
      }
      this.known.set(json, index);
    }
    return index;
  }

  parse(index: number): T {
    return parseAt(this.bytes, this.starts.items, index);
  }

  /** The finished table. `kept`, in ascending order, names the values to keep; they move up in place. */
  finish(kept?: Uint32Array): [bytes: Uint8Array, starts: Uint32Array] {
    const { bytes } = this;
    let starts = this.starts.view();
    if (kept && kept.length < this.length) {
      const old = starts;
      starts = new Uint32Array(kept.length + 1);
      for (let i = 0, run = 0; i < kept.length; i++) {
        starts[i + 1] = starts[i] + old[kept[i] + 1] - old[kept[i]];
        if (i + 1 < kept.length && kept[i + 1] === kept[i] + 1) continue;
        bytes.copyWithin(starts[run], old[kept[run]], old[kept[i] + 1]);
        run = i + 1;
      }
    }
    const used = starts[starts.length - 1];
    // A copy frees the slack, but for a moment doubles the table.
    return [4 * used < bytes.length ? bytes.slice(0, used) : bytes.subarray(0, used), starts];
  }

  private append(json: string): number {
    const used = this.starts.items[this.length];
    const needed = used + 3 * json.length;
    if (needed > MAX_BYTES) {
      throw new RoutingError('TooBig', "The roads' properties take more than 2 GB. Drop the columns you do not need.");
    }
    if (needed > this.bytes.length) this.bytes = grown(this.bytes, needed);
    this.starts.push(used + encoder.encodeInto(json, this.bytes.subarray(used, needed)).written);
    return this.length - 1;
  }
}

function parseAt<T>(bytes: Uint8Array, starts: Uint32Array, index: number): T {
  return JSON.parse(decoder.decode(bytes.subarray(starts[index], starts[index + 1])));
}
