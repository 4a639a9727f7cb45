import { alongSegment } from './segment.ts';
import { type LonLat, wrapLongitude } from './sphere.ts';

/** Up to this span a great-circle arc stays within a few metres of the straight line in degrees. */
const STRAIGHT_DEGREES = 0.1;

/** The same line with points added along long segments, so that it can be treated as straight in degrees. */
export function densified(line: readonly LonLat[]): LonLat[] {
  const dense = [line[0]];
  for (let i = 1; i < line.length; i++) {
    const span = Math.abs(wrapLongitude(line[i][0] - line[i - 1][0])) + Math.abs(line[i][1] - line[i - 1][1]);
    const count = Math.ceil(span / STRAIGHT_DEGREES);
    for (let piece = 1; piece < count; piece++) dense.push(alongSegment(line[i - 1], line[i], piece / count));
    dense.push(line[i]);
  }
  return dense;
}
