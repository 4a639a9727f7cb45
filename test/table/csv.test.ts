import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Csv } from '../../src/table/csv.ts';

function recordsOf(text, delimiter) {
  const csv = new Csv(delimiter);
  const records = [];
  for (let start = 0; start < text.length; ) {
    const { end, isBroken } = csv.scan(text, start);
    records.push({ text: text.slice(start, end), isBroken });
    start = end;
  }
  return records;
}

test.each([',', ';', '\t', '|'])(
  'sound rows have the ends and cells that csv-parse finds, with the delimiter %j',
  (delimiter) => {
    const options = {
      delimiter,
      ltrim: true,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
    };
    const unit = fc.constantFrom('"', '"', '""', 'a', ' ', '\t', '\u00a0', '\n', '\r\n', '\r', delimiter, delimiter);
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 14, size: 'max' }), (text) => {
        const sound = recordsOf(`${text}\n`, delimiter).filter(({ isBroken }) => !isBroken);
        for (const record of sound) {
          const [{ cells }] = new Csv(delimiter).rows(record.text);
          expect(parse(`${record.text}end`, options)).toEqual([cells, ['end']]);
        }
      }),
      { seed: 1, numRuns: 3000 },
    );
  },
);

test('a quote that is left open costs one line, even if later rows have quotes', () => {
  expect(recordsOf('"a,1\nb,2\n"c",3\n"d\ne",4\n"f,5', ',')).toEqual([
    { text: '"a,1\n', isBroken: true },
    { text: 'b,2\n', isBroken: false },
    { text: '"c",3\n', isBroken: false },
    { text: '"d\ne",4\n', isBroken: false },
    { text: '"f,5', isBroken: true },
  ]);
});
