// JSON.stringify takes longer over a million cells than finding them does, so tables are written four digits at a time.
import { grown } from '../arrays.ts';

const encoder = new TextEncoder();
const ZERO = 0x30;
const POINT = 0x2e;
const COMMA = 0x2c;
const OPEN = 0x5b;
const CLOSE = 0x5d;
/** The longest that JSON makes a number, and its comma. */
const MAX_CELL_BYTES = 26;
const GROUP = 10_000;
const GROUPS = digitGroups();

/** `rest` as JSON, with each row-major table added as rows of tenths. Infinity is null. */
export function jsonWithTables(
  rest: object,
  tables: Record<string, Float64Array>,
  columns: number,
): Uint8Array<ArrayBuffer> {
  const head = encoder.encode(JSON.stringify(rest).slice(0, -1));
  const cellCount = Object.values(tables).reduce((count, cells) => count + cells.length, 0);
  let bytes = grown(head, head.length + 8 * cellCount);
  let at = head.length;
  for (const [name, cells] of Object.entries(tables)) {
    for (let first = 0; first < cells.length; first += columns) {
      const needed = at + name.length + MAX_CELL_BYTES * (columns + 1);
      if (needed > bytes.length) bytes = grown(bytes, needed);
      if (first === 0) at = writeText(bytes, at, `,"${name}":[`);
      bytes[at++] = OPEN;
      at = writeCells(bytes, at, cells, first, first + columns);
      bytes[at - 1] = CLOSE;
      bytes[at++] = COMMA;
    }
    bytes[at - 1] = CLOSE;
  }
  return bytes.subarray(0, writeText(bytes, at, '}'));
}

function writeCells(bytes: Uint8Array, start: number, cells: Float64Array, first: number, end: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const { digits, lengths, padded } = GROUPS;
  let at = start;
  for (let cell = first; cell < end; cell++) {
    if (!(cells[cell] < GROUP * GROUP - 1)) {
      at = writeText(bytes, at, `${JSON.stringify(Math.round(cells[cell] * 10) / 10)},`);
      continue;
    }
    const tenths = (cells[cell] * 10 + 0.5) | 0;
    const whole = (tenths / 10) | 0;
    const leading = whole < GROUP ? whole : (whole / GROUP) | 0;
    view.setUint32(at, digits[leading], true);
    at += lengths[leading];
    if (whole >= GROUP) {
      view.setUint32(at, padded[whole - GROUP * leading], true);
      at += 4;
    }
    view.setUint32(at, POINT | ((ZERO + tenths - 10 * whole) << 8) | (COMMA << 16), true);
    at += 3;
  }
  return at;
}

/** Each number below `GROUP` as the bytes of one word, bare and with leading zeros. */
function digitGroups(): { digits: Int32Array; lengths: Uint8Array; padded: Int32Array } {
  const word = (text: string): number =>
    [...text].reduce((bits, digit, i) => bits | (digit.charCodeAt(0) << (8 * i)), 0);
  const texts = Array.from({ length: GROUP }, (_, number) => String(number));
  return {
    digits: Int32Array.from(texts, word),
    lengths: Uint8Array.from(texts, ({ length }) => length),
    padded: Int32Array.from(texts, (text) => word(text.padStart(4, '0'))),
  };
}

function writeText(bytes: Uint8Array, at: number, ascii: string): number {
  for (let i = 0; i < ascii.length; i++) bytes[at + i] = ascii.charCodeAt(i);
  return at + ascii.length;
}
