// Where the rows of a CSV text end. Finding that is all the main thread does to a row; the threads read its cells.
import { RoutingError } from '../../errors.ts';

export const MAX_RECORD_LENGTH = 1_000_000;

const LINE_END = '(?:\\r\\n?|\\n|$)';
const LINE = new RegExp(`[^\\r\\n]*${LINE_END}`, 'y');

export interface RecordEnd {
  /** Just past the line end. */
  end: number;
  /** The row opens a quote and does not close it. It ends with its line, or it would swallow the rows below. */
  isBroken: boolean;
}

/** Returns a function that finds the end of the row at `start`. It needs to see more than the longest row ahead. */
export function recordScanner(delimiter: string): (text: string, start: number) => RecordEnd {
  const stop = `${delimiter}\\r\\n`;
  const opening = `[^\\S${stop}]*"`;
  // No text fits two of the three, so a row that fits none fails in linear time.
  const quoted = `${opening}[^"]*(?:""[^"]*)*"`;
  const quotedInPart = `${opening}[^"\\r\\n]*(?:""[^"\\r\\n]*)*"[^"${stop}][^${stop}]*`;
  const bare = `(?!${opening})[^${stop}]*`;
  const cell = `(?:${bare}|${quoted}|${quotedInPart})`;
  const record = new RegExp(`${cell}(?:[${delimiter}]${cell})*${LINE_END}`, 'y');

  return (text, start) => {
    const fits = (pattern: RegExp): boolean => {
      pattern.lastIndex = start;
      return pattern.test(text) && pattern.lastIndex - start <= MAX_RECORD_LENGTH;
    };
    if (fits(record)) return { end: record.lastIndex, isBroken: false };
    if (fits(LINE)) return { end: LINE.lastIndex, isBroken: true };
    throw new RoutingError(
      'TooBig',
      `A line of the pairs is longer than the limit of ${MAX_RECORD_LENGTH} characters. Drop its long columns.`,
    );
  };
}

export interface Slice {
  text: string;
  recordCount: number;
}

/**
 * Cuts a stream of text into runs of `size` rows, or fewer if they are long, after skipping `skipCount` rows. Where
 * the cuts fall depends on the text alone, and not on the pieces that it comes in.
 */
export async function* slices(
  pieces: AsyncIterable<string>,
  delimiter: string,
  skipCount: number,
  size: number,
): AsyncGenerator<Slice> {
  const scan = recordScanner(delimiter);
  let text = '';
  let start = 0;
  let end = 0;
  let recordCount = -skipCount;

  function* cut(lookahead: number): Generator<Slice> {
    while (end + lookahead < text.length) {
      end = scan(text, end).end;
      if (++recordCount <= 0) start = end;
      else if (recordCount === size || end - start >= MAX_RECORD_LENGTH || end === text.length) {
        yield { text: text.slice(start, end), recordCount };
        start = end;
        recordCount = 0;
      }
    }
  }

  for await (const piece of pieces) {
    text = text.slice(start) + piece;
    end -= start;
    start = 0;
    yield* cut(MAX_RECORD_LENGTH + 1);
  }
  yield* cut(0);
}
