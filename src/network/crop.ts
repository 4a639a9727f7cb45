import { wrapLongitude } from '../geo/sphere.ts';
import { type Lines, LineWriter } from './lines.ts';
import type { Bounds } from './segment-index.ts';

/** Tells whether a segment comes within `margin` degrees of a box, which may span the antimeridian. */
export function boxTest(
  [west, south, east, north]: Readonly<Bounds>,
  margin = 0,
): (lon1: number, lat1: number, lon2: number, lat2: number) => boolean {
  const width = east - west + (west > east ? 360 : 0);
  const [halfWidth, halfHeight] = [width / 2 + margin, (north - south) / 2 + margin];
  return (lon1, lat1, lon2, lat2) => {
    const halfEast = wrapLongitude(lon2 - lon1) / 2;
    const halfNorth = (lat2 - lat1) / 2;
    const x = wrapLongitude(lon1 + halfEast - (west + width / 2));
    const y = lat1 + halfNorth - (south + north) / 2;
    // They touch unless a side of the box, or the segment's own line, separates them.
    return (
      Math.abs(x) <= halfWidth + Math.abs(halfEast) &&
      Math.abs(y) <= halfHeight + Math.abs(halfNorth) &&
      Math.abs(x * halfNorth - y * halfEast) <= halfWidth * Math.abs(halfNorth) + halfHeight * Math.abs(halfEast)
    );
  };
}

/** Keeps the segments that touch the box. */
export function crop({ nodeCoordinates: xy, lineNodes, lineEnd, lineRoad }: Lines, box: Readonly<Bounds>): Lines {
  const touches = boxTest(box);
  const writer = new LineWriter();
  for (let line = 0, at = 0; line < lineEnd.length; at = lineEnd[line++]) {
    for (; at < lineEnd[line] - 1; at++) {
      const [from, to] = [lineNodes[at], lineNodes[at + 1]];
      if (touches(xy[2 * from], xy[2 * from + 1], xy[2 * to], xy[2 * to + 1])) {
        writer.add(from);
        writer.addAlways(to);
      } else writer.end(lineRoad[line]);
    }
    writer.end(lineRoad[line]);
  }
  return writer.finish(xy);
}
