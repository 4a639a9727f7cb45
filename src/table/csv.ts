// The grammar of CSV as spreadsheets write it. White space before a cell is dropped, and a quote within one is text.

export interface CsvRow {
  cells: string[];
  /** The row opens a quote and does not close it. It ends with its line, or it would swallow the rows below. */
  isBroken: boolean;
}

export const OPEN_QUOTE = 'the row opens a quote and does not close it. Close the quote, or write it twice.';

const LINE_END = '(?:\\r\\n?|\\n|$)';
const LINE = new RegExp(`[^\\r\\n]*${LINE_END}`, 'y');

/** Reads rows with one delimiter. A quote that stays open for more than `maxLength` characters counts as broken. */
export class Csv {
  private readonly delimiter: string;
  private readonly maxLength: number;
  private readonly row: RegExp;
  private readonly cell: RegExp;

  constructor(delimiter: string, maxLength = Infinity) {
    const stop = `${delimiter}\\r\\n`;
    const opening = `[^\\S${stop}]*"`;
    // No text fits two of the three, so a row that fits none fails in linear time.
    const bare = `(?!${opening})([^${stop}]*)`;
    const quoted = `${opening}([^"]*(?:""[^"]*)*)"`;
    const quotedInPart = `${opening}([^"\\r\\n]*(?:""[^"\\r\\n]*)*)"([^"${stop}][^${stop}]*)`;
    const cell = `(?:${bare}|${quoted}|${quotedInPart})`;
    this.delimiter = delimiter;
    this.maxLength = maxLength;
    this.row = new RegExp(`${cell}(?:[${delimiter}]${cell})*${LINE_END}`, 'y');
    this.cell = new RegExp(`${cell}[${delimiter}]`, 'gy');
  }

  /** Finds the place just past the row at `start`, without reading its cells. */
  scan(text: string, start: number): { end: number; isBroken: boolean } {
    const { row } = this;
    row.lastIndex = LINE.lastIndex = start;
    if (row.test(text) && row.lastIndex - start <= this.maxLength) return { end: row.lastIndex, isBroken: false };
    LINE.test(text);
    return { end: LINE.lastIndex, isBroken: true };
  }

  /** Every row, empty ones included. */
  *rows(text: string): Generator<CsvRow> {
    for (let start = 0; start < text.length; ) {
      const { end, isBroken } = this.scan(text, start);
      const row = text.slice(start, end).replace(/(\r\n?|\n)$/, '');
      const isPlain = isBroken || !row.includes('"');
      yield { cells: isPlain ? row.split(this.delimiter).map((cell) => cell.trimStart()) : this.cells(row), isBroken };
      start = end;
    }
  }

  private cells(row: string): string[] {
    // With a delimiter after each cell, an empty last one needs no rule of its own.
    return Array.from((row + this.delimiter).matchAll(this.cell), ([, bare, quoted, part, rest]) => {
      return bare?.trimStart() ?? quoted?.replaceAll('""', '"') ?? `"${part.replaceAll('""', '"')}"${rest}`;
    });
  }
}
