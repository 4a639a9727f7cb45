import type { NumberList } from '../../arrays.ts';
import { IndexList } from '../../network/index-list.ts';
import type { JsonTableWriter } from '../../network/json-table.ts';
import type { Tags } from '../../network/tags.ts';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
/** `\u001f` for one byte. */
const MAX_ESCAPE_BYTES = 6;
/** OSM's limits on a tag's length keep a real block's tags well under this many times its size. */
const MAX_TAG_EXPANSION = 1000;

/** The strings of one block, which its objects refer to by number. */
export class StringTable {
  private readonly bytes: Uint8Array;
  /** Where each string starts and ends. */
  private readonly bounds = new IndexList();
  /** Most strings are only ever copied, so each is decoded on first use. */
  private readonly decoded = new Map<number, string>();
  private copiedBytes = 0;

  constructor(block: Uint8Array) {
    this.bytes = block;
  }

  add(start: number, end: number): void {
    this.bounds.push(start);
    this.bounds.push(end);
  }

  get(index: number): string {
    let text = this.decoded.get(index);
    if (text === undefined) {
      const start = this.bounds.items[2 * index];
      text = decoder.decode(this.bytes.subarray(start, start + this.lengthOf(index)));
      this.decoded.set(index, text);
    }
    return text;
  }

  /** Interns at least one tag, straight from the block's bytes: going through strings takes three times as long. */
  internTags(keys: NumberList, values: NumberList, table: JsonTableWriter<Tags>): number {
    let byteCount = 0;
    for (let i = 0; i < keys.length; i++)
      byteCount += this.lengthOf(keys.items[i]) + this.lengthOf(values.items[i]) + 1;
    this.copiedBytes += byteCount;
    if (this.copiedBytes > MAX_TAG_EXPANSION * this.bytes.length) throw new Error('tags far longer than OSM allows');
    const json = table.draft(MAX_ESCAPE_BYTES * byteCount + 1);
    const { items } = this.bounds;
    let at = 0;
    for (let i = 0; i < 2 * keys.length; i++) {
      const index = (i & 1 ? values : keys).items[i >> 1] << 1;
      json[at] = i & 1 ? /* : */ 0x3a : /* , */ 0x2c;
      at = writeQuoted(this.bytes, items[index], items[index + 1], json, at + 1);
    }
    json[0] = /* { */ 0x7b;
    json[at] = /* } */ 0x7d;
    return table.internDraft(at + 1);
  }

  private lengthOf(index: number): number {
    const { items, length } = this.bounds;
    if (!(2 * index < length)) throw new Error('a string index out of range');
    return items[2 * index + 1] - items[2 * index];
  }
}

function writeQuoted(bytes: Uint8Array, start: number, end: number, json: Uint8Array, from: number): number {
  let at = from;
  json[at++] = /* " */ 0x22;
  for (let i = start; i < end; i++) {
    const byte = bytes[i];
    if (byte >= 0x20 && byte !== /* " */ 0x22 && byte !== /* \ */ 0x5c) json[at++] = byte;
    else at = writeEscape(byte, json, at);
  }
  json[at] = 0x22;
  return at + 1;
}

function writeEscape(byte: number, json: Uint8Array, at: number): number {
  const escaped = JSON.stringify(String.fromCharCode(byte)).slice(1, -1);
  for (let i = 0; i < escaped.length; i++) json[at + i] = escaped.charCodeAt(i);
  return at + escaped.length;
}
