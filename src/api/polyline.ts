// Google's encoded polyline format: latitude first, as zigzag differences in groups of five bits.
import type { LonLat } from '../geo/sphere.ts';
import { ApiError } from './errors.ts';

const OFFSET = 63;
const MORE = 0x20;
/** Keeps the arguments of one call within any engine's limit. */
const CHUNK = 8192;

/** `scale` is 1e5 for `polyline` and 1e6 for `polyline6`. */
export function encodePolyline(line: readonly LonLat[], scale: number): string {
  let text = '';
  let codes: number[] = [];
  let lastLon = 0;
  let lastLat = 0;
  for (const position of line) {
    const lon = Math.round(position[0] * scale) | 0;
    const lat = Math.round(position[1] * scale) | 0;
    pushDifference(codes, lat - lastLat);
    pushDifference(codes, lon - lastLon);
    lastLon = lon;
    lastLat = lat;
    if (codes.length < CHUNK) continue;
    text += String.fromCharCode.apply(null, codes);
    codes = [];
  }
  return text + String.fromCharCode.apply(null, codes);
}

function pushDifference(codes: number[], difference: number): void {
  let bits = difference < 0 ? ~(difference << 1) : difference << 1;
  for (; bits >= MORE; bits >>= 5) codes.push((MORE | (bits & 31)) + OFFSET);
  codes.push(bits + OFFSET);
}

export function decodePolyline(text: string, scale: number): LonLat[] {
  let at = 0;
  const next = (): number => {
    for (let bits = 0, shift = 0; ; shift += 5) {
      const group = text.charCodeAt(at++) - OFFSET;
      if (!(group >= 0 && group < 64 && shift <= 30)) {
        throw new ApiError('InvalidQuery', `The encoded polyline is damaged or cut short at character ${at}.`);
      }
      bits |= (group & 31) << shift;
      if (group < MORE) return bits & 1 ? ~(bits >> 1) : bits >> 1;
    }
  };
  const line: LonLat[] = [];
  for (let lat = 0, lon = 0; at < text.length; line.push([lon / scale, lat / scale])) {
    lat += next();
    lon += next();
  }
  return line;
}
