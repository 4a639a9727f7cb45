// Reads JSON of any size. It only finds where values begin and end, and leaves the parsing to JSON.parse, which is
// several times as fast as a parser that goes token by token.
import { invalidInput, messageOf } from '../errors.ts';
import { type Chunks, concatenate, MAX_DEPTH, MAX_FEATURE_BYTES, tooDeep, tooLarge } from './bytes.ts';
import { decoded } from './encoding.ts';

export interface JsonVisitor {
  /** Some items of a document's big list. `list` is its key in lower case, or empty if the document is the list. */
  items(list: string, items: unknown[]): void;
  /** A whole document, in which that list is empty. A file may hold many, one after another. */
  document(value: unknown): void;
}

/** White space, the record separator of a GeoJSON sequence, and the bytes of a byte-order mark. */
const BETWEEN_DOCUMENTS = [0x20, 0x09, 0x0a, 0x0d, 0x1e, 0xef, 0xbb, 0xbf];
const BIG_LIST = /"(features|elements|geometries)"\s*:\s*\[$/i;
/** Items parsed from this much text at a time die young, which keeps the heap small. */
const BATCH_BYTES = 16 * 1024;
const decoder = new TextDecoder('utf-8', { fatal: true });

export async function readJson(chunks: Chunks, visitor: JsonVisitor): Promise<void> {
  const scanner = new Scanner(visitor);
  for await (const chunk of chunks) scanner.write(chunk);
  scanner.end();
}

class Scanner {
  private readonly visitor: JsonVisitor;
  private chunk: Uint8Array = new Uint8Array();
  /** Where the chunk starts in the file, and where its text that has not been taken starts in it. */
  private offset = 0;
  private start = 0;
  /** Text from earlier chunks that has not been taken. */
  private held: Uint8Array[] = [];
  private heldBytes = 0;
  /** The document so far, without the items of its big list. */
  private envelope = '';
  private depth = 0;
  /** The depth of the commas in the big list; -1 outside it. */
  private listDepth = -1;
  private list = '';
  private isInString = false;
  /** 1 if the last chunk ended in the middle of an escape. */
  private skipped = 0;

  constructor(visitor: JsonVisitor) {
    this.visitor = visitor;
  }

  write(chunk: Uint8Array): void {
    this.chunk = chunk;
    let at = this.skipped;
    while (at < chunk.length) {
      at = this.depth === 0 ? at : this.nextMark(chunk, at);
      if (at < chunk.length) this.readMark(at++);
    }
    this.skipped = at - chunk.length;
    if (this.start < chunk.length) this.held.push(chunk.subarray(this.start));
    this.heldBytes += chunk.length - this.start;
    this.offset += chunk.length;
    this.start = 0;
    if (this.heldBytes + this.envelope.length > MAX_FEATURE_BYTES) {
      throw tooLarge(`The JSON value that starts near byte ${this.offset - this.heldBytes}`);
    }
  }

  end(): void {
    if (this.depth === 0) return;
    throw invalidInput(
      `The JSON is truncated: it ends at byte ${this.offset}, inside a value. Fetch or export it again.`,
    );
  }

  /**
   * Passes over what lies deeper than any big list, and stops at the next bracket or comma that does not. Nearly all
   * bytes go no further than this loop. Its characters are literals, as a bundler would turn constants into variables.
   */
  private nextMark(chunk: Uint8Array, start: number): number {
    let { depth, isInString } = this;
    let at = start;
    for (const { length } = chunk; at < length; at++) {
      const byte = chunk[at];
      if (isInString) {
        if (byte === /* " */ 0x22) isInString = false;
        else if (byte === /* \ */ 0x5c) at++;
      } else if (byte < /* [ */ 0x5b) {
        if (byte === /* " */ 0x22) isInString = true;
        else if (byte === /* , */ 0x2c && depth <= 2) break;
      } else if ((byte | 0x20) === /* [ or { */ 0x7b) {
        if (depth < 2 || depth >= MAX_DEPTH) break;
        depth++;
      } else if ((byte | 0x20) === /* ] or } */ 0x7d) {
        if (depth <= 2) break;
        depth--;
      }
    }
    this.depth = depth;
    this.isInString = isInString;
    return at;
  }

  private readMark(at: number): void {
    const mark = String.fromCharCode(this.chunk[at]);
    if (mark === '[' || mark === '{') {
      if (++this.depth > MAX_DEPTH) throw tooDeep('JSON');
      if (mark === '[' && this.listDepth < 0) this.openList(at, this.depth);
    } else if (this.depth === 0) this.skipBetweenDocuments(at);
    else if (mark === ',') {
      if (this.depth === this.listDepth && this.heldBytes + at - this.start >= BATCH_BYTES) this.takeItems(at, true);
    } else {
      if (this.depth === this.listDepth) this.takeItems(at, false);
      if (--this.depth === 0) this.takeDocument(at);
    }
  }

  private skipBetweenDocuments(at: number): void {
    this.start = at + 1;
    if (BETWEEN_DOCUMENTS.includes(this.chunk[at])) return;
    const found = JSON.stringify(String.fromCharCode(this.chunk[at]));
    throw invalidInput(`The JSON is damaged at byte ${this.offset + at}: it has ${found} where "{" was expected.`);
  }

  private openList(at: number, depth: number): void {
    const text = this.take(at + 1);
    this.envelope += text;
    const key = depth === 1 ? '' : BIG_LIST.exec(text.slice(-200))?.[1];
    if (key === undefined) return;
    this.list = key.toLowerCase();
    this.listDepth = depth;
  }

  private takeItems(at: number, isMore: boolean): void {
    this.visitor.items(this.list, this.parse(`[${this.take(at)}]`, at) as unknown[]);
    if (isMore) this.start++;
    else this.listDepth = -1;
  }

  private takeDocument(at: number): void {
    this.visitor.document(this.parse(this.envelope + this.take(at + 1), at));
    this.envelope = '';
  }

  private take(end: number): string {
    const text = decoded(decoder, concatenate([...this.held, this.chunk.subarray(this.start, end)]), false);
    this.held = [];
    this.heldBytes = 0;
    this.start = end;
    return text;
  }

  private parse(text: string, at: number): unknown {
    try {
      return JSON.parse(text);
    } catch (error) {
      // The parser counts from the start of this piece, which would mislead.
      const position = Number(/position (\d+)/.exec(messageOf(error))?.[1]);
      const near =
        position >= 0 ? ` near ${JSON.stringify(text.slice(Math.max(0, position - 30), position + 30))}` : '';
      const cause = messageOf(error)
        .replace(/( in JSON)? at position.*/s, '')
        .replace(/\s+/g, ' ');
      throw invalidInput(`The JSON is damaged before byte ${this.offset + at + 1}: ${cause}${near}.`);
    }
  }
}
