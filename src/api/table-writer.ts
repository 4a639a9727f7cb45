// JSON.stringify takes longer over a million cells than finding them does, so tables are written digit by digit.
import { grown } from '../arrays.ts';

const encoder = new TextEncoder();
const ZERO = 0x30;
const POINT = 0x2e;
const COMMA = 0x2c;
const OPEN = 0x5b;
const CLOSE = 0x5d;
/** The longest that JSON makes a number, and its comma. */
const MAX_CELL_BYTES = 26;
const MAX_SMALL_TENTHS = 2 ** 30;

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
  let at = start;
  for (let cell = first; cell < end; cell++) {
    if (!(cells[cell] * 10 < MAX_SMALL_TENTHS)) {
      at = writeText(bytes, at, `${JSON.stringify(Math.round(cells[cell] * 10) / 10)},`);
      continue;
    }
    const tenths = (cells[cell] * 10 + 0.5) | 0;
    let whole = (tenths / 10) | 0;
    let digits = 1 + +(whole >= 10) + +(whole >= 100) + +(whole >= 1000) + +(whole >= 10_000);
    for (let limit = 100_000; whole >= limit; limit *= 10) digits++;
    at += digits;
    bytes[at] = POINT;
    bytes[at + 1] = ZERO + tenths - 10 * whole;
    bytes[at + 2] = COMMA;
    for (let digit = 1; digit <= digits; digit++) {
      const rest = (whole / 10) | 0;
      bytes[at - digit] = ZERO + whole - 10 * rest;
      whole = rest;
    }
    at += 3;
  }
  return at;
}

function writeText(bytes: Uint8Array, at: number, ascii: string): number {
  for (let i = 0; i < ascii.length; i++) bytes[at + i] = ascii.charCodeAt(i);
  return at + ascii.length;
}
