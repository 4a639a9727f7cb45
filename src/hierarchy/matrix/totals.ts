import type { Terminal } from '../../graph/path.ts';

/** A terminal, with what starting or ending there adds to the length and the duration. */
export interface MeasuredTerminal extends Terminal {
  meters: number;
  seconds: number;
}

/** The totals of many paths: a row or a column of a matrix, or the steps of an upward search. */
export interface TotalsVector {
  cost: Float64Array;
  meters: Float64Array;
  seconds: Float64Array;
}

export function totalsVector(length: number): TotalsVector {
  return { cost: new Float64Array(length), meters: new Float64Array(length), seconds: new Float64Array(length) };
}
