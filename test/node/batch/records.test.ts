import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_RECORD_LENGTH, recordScanner, slices } from '../../../src/node/batch/records.ts';
import { findLayout } from '../../../src/table/layout.ts';

function recordsOf(text, delimiter) {
  const scan = recordScanner(delimiter);
  const records = [];
  for (let start = 0; start < text.length; ) {
    const { end, isBroken } = scan(text, start);
    records.push({ text: text.slice(start, end), isBroken });
    start = end;
  }
  return records;
}

async function cut(text, pieceLength, size) {
  async function* pieces() {
    for (let at = 0; at < text.length; at += pieceLength) yield text.slice(at, at + pieceLength);
  }
  const all = [];
  for await (const slice of slices(pieces(), ',', 1, size)) all.push(slice);
  return all;
}

test.each([',', ';', '\t', '|'])('sound rows end where csv-parse ends them, with the delimiter %j', (delimiter) => {
  const options = { ...findLayout('lon,lat\n', ['point'], '').parserOptions, delimiter, from: 1, bom: false };
  const unit = fc.constantFrom('"', '"', '""', 'a', ' ', '\t', '\u00a0', '\n', '\r\n', '\r', delimiter, delimiter);
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 14, size: 'max' }), (text) => {
      const sound = recordsOf(`${text}\n`, delimiter).filter(({ isBroken }) => !isBroken);
      for (const record of sound) expect(parse(`${record.text}end`, options).slice(1)).toEqual([['end']]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a quote that is left open costs one line, even if later rows have quotes', () => {
  expect(recordsOf('"a,1\nb,2\n"c",3\n"d\ne",4\n"f,5', ',')).toEqual([
    { text: '"a,1\n', isBroken: true },
    { text: 'b,2\n', isBroken: false },
    { text: '"c",3\n', isBroken: false },
    { text: '"d\ne",4\n', isBroken: false },
    { text: '"f,5', isBroken: true },
  ]);
});

test('the cuts do not depend on the pieces that the text comes in', async () => {
  const rows = `${'x'.repeat(90)},"two\r\nlines"\r\n`.repeat(25_000);
  const whole = await cut(`header\r\n${rows}`, 1e9, 700);
  expect(whole.map(({ recordCount }) => recordCount)).toEqual([...Array(35).fill(700), 500]);
  expect(whole.map(({ text }) => text).join('') === rows).toBe(true);
  expect(await cut(`header\r\n${rows}`, 30_011, 700)).toEqual(whole);
});

test('long rows make shorter slices, and one past the limit is refused', async () => {
  const long = await cut(`header\n${`${'1,'.repeat(300_000)}\n`.repeat(3)}`, 1e5, 10);
  expect(long.map(({ recordCount }) => recordCount)).toEqual([2, 1]);
  await expect(cut(`header\n${'x'.repeat(3 * MAX_RECORD_LENGTH)}`, 1e5, 10)).rejects.toMatchObject({ code: 'TooBig' });
});
