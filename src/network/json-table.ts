import { grown, NumberList } from '../arrays.ts';
import { RoutingError } from '../errors.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const MAX_BYTES = 2 ** 32 - 1;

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
    return JSON.parse(decoder.decode(this.bytes.subarray(this.starts[index], this.starts[index + 1])));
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
  private used = 0;
  private readonly starts = new NumberList();
  private readonly known = new Map<string, number>();

  add(value: T): number {
    return this.append(JSON.stringify(value));
  }

  /** Adds a value only if an equal one has not been interned before. */
  intern(value: T): number {
    const json = JSON.stringify(value);
    let index = this.known.get(json);
    if (index === undefined) {
      index = this.append(json);
      this.known.set(json, index);
    }
    return index;
  }

  finish(): [bytes: Uint8Array, starts: Uint32Array] {
    this.starts.push(this.used);
    return [this.bytes.slice(0, this.used), new Uint32Array(this.starts.view())];
  }

  private append(json: string): number {
    const needed = this.used + 3 * json.length;
    if (needed > MAX_BYTES / 2) {
      throw new RoutingError('TooBig', "The roads' properties take more than 2 GB. Drop the columns you do not need.");
    }
    if (needed > this.bytes.length) this.bytes = grown(this.bytes, needed);
    this.starts.push(this.used);
    this.used += encoder.encodeInto(json, this.bytes.subarray(this.used)).written;
    return this.starts.length - 1;
  }
}
