// Most of a PBF file is packed lists of numbers. One loop over a list's bytes is twice as fast as a call for each number.

const NANODEGREES = 1e9;
/** The last of a varint's ten bytes counts this many times. */
const MAX_SCALE = 2 ** 63;

/** Appends the varints between two bytes to the first `length` items of `into`. Returns the new length. */
export function readVarints(bytes: Uint8Array, start: number, end: number, into: Float64Array, length: number): number {
  let count = length;
  for (let at = start; at < end; count++) {
    let byte = bytes[at++];
    into[count] = byte & 0x7f;
    for (let scale = 1; byte > 0x7f; ) {
      if (at === end || scale === MAX_SCALE) throw new Error('a number without an end');
      byte = bytes[at++];
      scale *= 0x80;
      into[count] += (byte & 0x7f) * scale;
    }
  }
  return count;
}

/** Each number is a step from the one before, with its sign in the lowest bit. */
export function sumDeltas(items: Float64Array, start: number, end: number): void {
  for (let at = start, sum = 0; at < end; at++) {
    const sign = items[at] & 1;
    sum += (items[at] + sign) * (0.5 - sign);
    items[at] = sum;
  }
}

/** Dividing a whole number gives the same double as parsing the decimal, so all formats agree exactly. */
export function toDegrees(items: Float64Array, count: number, granularity: number, offset: number): void {
  for (let i = 0; i < count; i++) items[i] = (offset + granularity * items[i]) / NANODEGREES;
}
