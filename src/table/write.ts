// CSV that is safe to open in a spreadsheet.

export interface Dialect {
  delimiter: string;
  /** Numbers are written `1,5`. */
  decimalComma: boolean;
}

export const PLAIN_CSV: Dialect = { delimiter: ',', decimalComma: false };

const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
const NUMBER = /^ *[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)? *$/i;
/** Any of the usual delimiters: a spreadsheet splits at the one of its locale, whichever the file has. */
const NEEDS_QUOTES = /[",;\t|\r\n]/;

/**
 * One cell. Text that a spreadsheet would run as a formula gets an apostrophe in front; numbers never do, whether
 * given as numbers or as text. Null, undefined and Infinity are empty, and objects are JSON.
 */
export function formatCell(value: unknown, { delimiter, decimalComma }: Dialect = PLAIN_CSV): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) return '';
    if (!decimalComma) return String(value);
    const digits = String(value).replace('.', ',');
    return delimiter === ',' && digits.includes(',') ? `"${digits}"` : digits;
  }
  const text = typeof value === 'object' ? JSON.stringify(value) : String(value);
  if (NUMBER.test(text)) return text.includes(delimiter) ? `"${text}"` : text;
  const safe = FORMULA.test(text) ? `'${text}` : text;
  return NEEDS_QUOTES.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** One row, without its line end. */
export function formatRow(values: readonly unknown[], dialect: Dialect = PLAIN_CSV): string {
  return values.map((value) => formatCell(value, dialect)).join(dialect.delimiter);
}
