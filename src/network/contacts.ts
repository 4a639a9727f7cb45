// Where lines nearly meet or cross without sharing a node. Joining mends these places; inspection reports them.
// Segments count as straight in degrees here, because that is how whoever drew them saw them.
import RBush, { type BBox } from 'rbush';
import { groupBy } from '../arrays.ts';
import { mention, RoutingError, say } from '../errors.ts';
import { formatPosition, type LonLat, METERS_PER_DEGREE, RADIANS } from '../geo/sphere.ts';
import { IndexList } from './index-list.ts';
import { type Lines, lineStart, nodePosition } from './lines.ts';

/** A place on a line. `fraction` is exactly 0 or 1 on a node. */
export interface Touch {
  line: number;
  segment: number;
  fraction: number;
}

export interface Contact {
  /** For a gap, the loose end. */
  from: Touch;
  to: Touch;
  /** Where `from` lies. */
  location: LonLat;
  meters: number;
  /** False where one of the two passes over or under the other. */
  mayJoin: boolean;
}

export interface Levels {
  ofRoad(road: number): number;
  /** For sources that give each line end a level: those of the nodes that are not at 0. */
  ofEnd?: ReadonlyMap<number, number>;
}

/** Closer than this, two places are one. */
export const SNAP_METERS = 0.01;
const MAX_SEGMENTS_NEAR_END = 2000;
/** What a large map may have on average. */
const USUAL_SEGMENTS_NEAR_END = 50;

/** An R-tree of the numbers from 1 to `count` (rbush drops a 0), so that it holds no object for each item. */
function treeOf(count: number, boxOf: (index: number) => BBox): (box: BBox) => number[] {
  const tree = new RBush<number>(16);
  tree.toBBox = (item) => boxOf(item - 1);
  const [west, south] = [new Float64Array(count + 1), new Float64Array(count + 1)];
  const items = Array.from({ length: count }, (_, index) => {
    ({ minX: west[index + 1], minY: south[index + 1] } = boxOf(index));
    return index + 1;
  });
  tree.compareMinX = (a, b) => west[a] - west[b];
  tree.compareMinY = (a, b) => south[a] - south[b];
  tree.load(items);
  return (box) => tree.search(box).map((item) => item - 1);
}

/** Covers the rounding of turned coordinates, so that lines that just touch have boxes that do. */
const BOX_MARGIN_DEGREES = 1e-11;

/**
 * Returns a function that gives the box around the nodes from `first` to `last` of `lineNodes`, widened by `meters`.
 * Boxes are turned to the direction of the longest segments: upright, those of long slanted lines would all overlap.
 */
function boxesFor({
  nodeCoordinates: xy,
  lineNodes,
  lineEnd,
}: Lines): (first: number, last: number, meters?: number) => BBox {
  let [along, across] = [0, 0];
  for (let line = 0, at = 0; line < lineEnd.length; at = lineEnd[line++]) {
    for (; at < lineEnd[line] - 1; at++) {
      const dx = xy[2 * lineNodes[at + 1]] - xy[2 * lineNodes[at]];
      const dy = xy[2 * lineNodes[at + 1] + 1] - xy[2 * lineNodes[at] + 1];
      // The square of dx + i dy, which doubles the angle and so is the same for both directions of a line.
      along += dx * dx - dy * dy;
      across += 2 * dx * dy;
    }
  }
  const angle = Math.atan2(across, along) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return (first, last, meters = 0) => {
    const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
    let latitude = 0;
    for (let at = first; at <= last; at++) {
      const lon = xy[2 * lineNodes[at]];
      const lat = xy[2 * lineNodes[at] + 1];
      box.minX = Math.min(box.minX, lon * cos + lat * sin);
      box.maxX = Math.max(box.maxX, lon * cos + lat * sin);
      box.minY = Math.min(box.minY, lat * cos - lon * sin);
      box.maxY = Math.max(box.maxY, lat * cos - lon * sin);
      latitude = Math.max(latitude, Math.abs(lat));
    }
    const height = meters / METERS_PER_DEGREE;
    const margin = BOX_MARGIN_DEGREES + (meters && height / Math.cos(Math.min(89.9, latitude + height) * RADIANS));
    box.minX -= margin;
    box.minY -= margin;
    box.maxX += margin;
    box.maxY += margin;
    return box;
  };
}

/** A segment in metres east and north of `origin`: its start, and the step to its end. */
function flatten({ nodeCoordinates: xy, lineNodes }: Lines, segment: number, origin: LonLat) {
  const [from, to] = [2 * lineNodes[segment], 2 * lineNodes[segment + 1]];
  const eastScale = METERS_PER_DEGREE * Math.cos(origin[1] * RADIANS);
  const [dx, dy] = [(xy[to] - xy[from]) * eastScale, (xy[to + 1] - xy[from + 1]) * METERS_PER_DEGREE];
  const [x, y] = [(xy[from] - origin[0]) * eastScale, (xy[from + 1] - origin[1]) * METERS_PER_DEGREE];
  return { x, y, dx, dy, length: Math.sqrt(dx * dx + dy * dy) };
}

/** Such a segment would seem to run right across the map. */
function spansAntimeridian({ nodeCoordinates, lineNodes }: Lines, segment: number): boolean {
  return Math.abs(nodeCoordinates[2 * lineNodes[segment]] - nodeCoordinates[2 * lineNodes[segment + 1]]) > 180;
}

function snapped(fraction: number, length: number): number {
  if (fraction * length <= SNAP_METERS) return 0;
  return (1 - fraction) * length <= SNAP_METERS ? 1 : fraction;
}

export function positionOf({ nodeCoordinates, lineNodes }: Lines, { segment, fraction }: Touch): LonLat {
  const from = nodePosition(nodeCoordinates, lineNodes[segment]);
  const to = nodePosition(nodeCoordinates, lineNodes[segment + 1]);
  return fraction === 1 ? to : [from[0] + (to[0] - from[0]) * fraction, from[1] + (to[1] - from[1]) * fraction];
}

/** Whether a line that ends at level `end` may join the middle of one at level `middle`. */
export function mayEndOn(end: number, middle: number): boolean {
  return middle === 0 || Math.sign(end) === Math.sign(middle);
}

/** Marks the nodes at which one line ends and no other passes. */
export function looseNodesOf({ nodeCoordinates, lineNodes, lineEnd }: Lines): Uint8Array {
  const uses = new Uint8Array(nodeCoordinates.length / 2);
  for (let at = 0; at < lineNodes.length; at++) uses[lineNodes[at]] = Math.min(2, uses[lineNodes[at]] + 1);
  const isLoose = new Uint8Array(uses.length);
  for (let line = 0, start = 0; line < lineEnd.length; start = lineEnd[line++]) {
    for (const node of [lineNodes[start], lineNodes[lineEnd[line] - 1]]) isLoose[node] = uses[node] & 1;
  }
  return isLoose;
}

/** For each loose end, the nearest point of every line within `meters` that it is not already joined to close by. */
export function* findGaps(lines: Lines, levels: Levels, meters: number, isLoose: Uint8Array): Generator<Contact> {
  const { lineNodes, lineEnd, nodeCoordinates } = lines;
  const ends = new IndexList();
  for (let at = 0; at < lineNodes.length; at++) if (isLoose[lineNodes[at]]) ends.push(at);
  if (ends.length === 0) return;
  const boxAround = boxesFor(lines);
  const search = treeOf(ends.length, (end) => boxAround(ends.items[end], ends.items[end]));

  const [nearEnd, nearSegment] = [new IndexList(), new IndexList()];
  const counts = new Uint16Array(ends.length);
  const maxPairs = MAX_SEGMENTS_NEAR_END ** 2 + USUAL_SEGMENTS_NEAR_END * ends.length;
  for (let line = 0, start = 0; line < lineEnd.length; start = lineEnd[line++]) {
    // One search for a run of segments: most runs have no loose end near them.
    for (let first = start; first < lineEnd[line] - 1; first += 8) {
      const last = Math.min(first + 8, lineEnd[line] - 1);
      for (const end of search(boxAround(first, last, meters))) {
        const at = ends.items[end];
        const location = nodePosition(nodeCoordinates, lineNodes[at]);
        for (let segment = first; segment < last; segment++) {
          if (segment === at || segment === at - 1 || spansAntimeridian(lines, segment)) continue;
          if (footOn(lines, segment, location).meters > meters) continue;
          if (++counts[end] > MAX_SEGMENTS_NEAR_END || nearEnd.length > maxPairs) throw crowded(location, meters);
          nearEnd.push(end);
          nearSegment.push(segment);
        }
      }
    }
  }
  const { first, members } = groupBy(nearEnd.view(), ends.length);
  for (let end = 0; end < ends.length; end++) {
    if (counts[end] === 0) continue;
    const segments = Array.from(members.subarray(first[end], first[end + 1]), (pair) => nearSegment.items[pair]);
    yield* gapsAt(lines, levels, meters, isLoose, ends.items[end], segments);
  }
}

function crowded(location: LonLat, meters: number): RoutingError {
  const found = `Too many segments lie within ${meters} m of the line ends at ${formatPosition(location)}; the limit is ${MAX_SEGMENTS_NEAR_END} for one end and ${USUAL_SEGMENTS_NEAR_END} on average`;
  return new RoutingError(
    'TooBig',
    say`${found}. Check the file for repeated features, or lower ${mention('joinMeters')}.`,
    {
      location,
    },
  );
}

function footOn(lines: Lines, segment: number, point: LonLat): { fraction: number; meters: number } {
  const { x, y, dx, dy, length } = flatten(lines, segment, point);
  const along = Math.max(0, Math.min(1, -(x * dx + y * dy) / (length * length) || 0));
  return { fraction: snapped(along, length), meters: Math.sqrt((x + along * dx) ** 2 + (y + along * dy) ** 2) };
}

function lineOf({ lineEnd }: Lines, at: number): number {
  let [low, high] = [0, lineEnd.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lineEnd[middle] <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The contacts of the loose end at `lineNodes[at]`, given the segments near it. */
function* gapsAt(
  lines: Lines,
  levels: Levels,
  reach: number,
  isLoose: Uint8Array,
  at: number,
  segments: number[],
): Generator<Contact> {
  const { lineNodes, lineEnd, lineRoad, nodeCoordinates } = lines;
  const line = lineOf(lines, at);
  const isStart = at === lineStart(lines, line);
  const from = { line, segment: isStart ? at : at - 1, fraction: isStart ? 0 : 1 };
  const location = nodePosition(nodeCoordinates, lineNodes[at]);
  const metersTo = (segment: number, side: number): number => {
    const { x, y, dx, dy } = flatten(lines, segment, location);
    return Math.hypot(x + side * dx, y + side * dy);
  };

  const contacts = segments.map((segment): Contact => {
    const { fraction, meters } = footOn(lines, segment, location);
    const looseSide = [0, 1].find((side) => isLoose[lineNodes[segment + side]] && metersTo(segment, side) <= reach);
    const to = { line: lineOf(lines, segment), segment, fraction: looseSide ?? fraction };
    const toAt = segment + to.fraction;
    const isOnEnd = toAt === lineStart(lines, to.line) || toAt === lineEnd[to.line] - 1;
    const [own, other] = [levels.ofRoad(lineRoad[line]), levels.ofRoad(lineRoad[to.line])];
    const mayJoin = levels.ofEnd
      ? (levels.ofEnd.get(lineNodes[at]) ?? 0) === (isOnEnd ? (levels.ofEnd.get(lineNodes[toAt]) ?? 0) : other)
      : isOnEnd || mayEndOn(own, other);
    return { from, to, location, meters, mayJoin };
  });
  contacts.sort((a, b) => Number(b.mayJoin) - Number(a.mayJoin) || a.meters - b.meters);

  // Segments that meet close by are reached together: one join serves them all, and the end's own need none.
  const segmentsAt = new Map<number, number[]>();
  const closeNodes = (segment: number): number[] =>
    [0, 1].filter((side) => metersTo(segment, side) <= 3 * reach).map((side) => lineNodes[segment + side]);
  for (const segment of segments) {
    for (const node of closeNodes(segment)) segmentsAt.get(node)?.push(segment) ?? segmentsAt.set(node, [segment]);
  }
  const reached = new Set<number>();
  const reachFrom = (segment: number): void => {
    reached.add(segment);
    for (const node of closeNodes(segment)) {
      for (const next of segmentsAt.get(node) ?? []) if (!reached.has(next)) reachFrom(next);
    }
  };
  reachFrom(from.segment);
  for (const contact of contacts) {
    if (reached.has(contact.to.segment)) continue;
    reachFrom(contact.to.segment);
    yield contact;
  }
}

/** Every place where two segments cross or touch and share no node. */
export function* findCrossings(lines: Lines, levels: Levels): Generator<Contact> {
  const { lineNodes, lineEnd, lineRoad, nodeCoordinates } = lines;
  const segments = new IndexList();
  for (let line = 0, at = 0; line < lineEnd.length; at = lineEnd[line++]) {
    for (; at < lineEnd[line] - 1; at++) if (!spansAntimeridian(lines, at)) segments.push(at);
  }
  const { items } = segments;
  const boxAround = boxesFor(lines);
  const search = treeOf(segments.length, (index) => boxAround(items[index], items[index] + 1));
  for (let index = 0; index < segments.length; index++) {
    const segment = items[index];
    const [tail, head] = [lineNodes[segment], lineNodes[segment + 1]];
    for (const otherIndex of search(boxAround(segment, segment + 1))) {
      const other = items[otherIndex];
      if (otherIndex <= index || lineNodes[other] === tail || lineNodes[other] === head) continue;
      if (lineNodes[other + 1] === tail || lineNodes[other + 1] === head) continue;
      const origin = nodePosition(nodeCoordinates, tail);
      const [a, b] = [flatten(lines, segment, origin), flatten(lines, other, origin)];
      const cross = a.dx * b.dy - a.dy * b.dx;
      const [alongA, alongB] = [(b.x * b.dy - b.y * b.dx) / cross, (b.x * a.dy - b.y * a.dx) / cross];
      if (!(Math.abs(alongA - 0.5) <= 0.5 + 1e-9 && Math.abs(alongB - 0.5) <= 0.5 + 1e-9)) continue;
      const from = { line: lineOf(lines, segment), segment, fraction: snapped(alongA, a.length) };
      const to = { line: lineOf(lines, other), segment: other, fraction: snapped(alongB, b.length) };
      const mayJoin = levels.ofRoad(lineRoad[from.line]) === levels.ofRoad(lineRoad[to.line]);
      yield { from, to, location: positionOf(lines, from), meters: 0, mayJoin };
    }
  }
}
