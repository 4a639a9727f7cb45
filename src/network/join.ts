import { groupBy, NumberList } from '../arrays.ts';
import { mention, RoutingError, say } from '../errors.ts';
import { haversineMeters } from '../geo/sphere.ts';
import { type Contact, positionOf, SNAP_METERS, type Touch } from './contacts.ts';
import { IndexList } from './index-list.ts';
import { type Lines, LineWriter, nodePosition, rootOf } from './lines.ts';

const MAX_JOINS = 10_000_000;

/**
 * Gives the two lines of each contact a shared node. New nodes go on the end of `coordinates`, of which
 * `lines.nodeCoordinates` is a view. A loose end moves to the line that it joins, and never the other way round.
 */
export function join(
  lines: Lines,
  contacts: Iterable<Contact>,
  coordinates: NumberList,
  isLoose: Uint8Array,
): { lines: Lines; count: number } {
  const { lineNodes, lineEnd, lineRoad } = lines;
  const firstNew = coordinates.length / 2;
  const parent = new IndexList();
  const [splitSegment, splitFraction] = [new IndexList(), new NumberList()];
  const nodeAt = (touch: Touch): number => {
    if (touch.fraction % 1 === 0) return lineNodes[touch.segment + touch.fraction];
    for (const degrees of positionOf(lines, touch)) coordinates.push(degrees);
    splitSegment.push(touch.segment);
    splitFraction.push(touch.fraction);
    parent.push(parent.length);
    return parent.length - 1;
  };
  const merge = (a: number, b: number): boolean => {
    const [rootA, rootB] = [rootOf(parent.items, a), rootOf(parent.items, b)];
    if (isLoose[rootB] && !isLoose[rootA]) parent.items[rootB] = rootA;
    else parent.items[rootA] = rootB;
    return rootA !== rootB;
  };

  let count = 0;
  for (const { from, to, mayJoin } of contacts) {
    if (!mayJoin) continue;
    while (parent.length < firstNew) parent.push(parent.length);
    if (merge(nodeAt(from), nodeAt(to)) && ++count > MAX_JOINS) {
      throw new RoutingError(
        'TooBig',
        `Joining makes more than ${MAX_JOINS} junctions.`,
        {},
        say`Cut the map down with ${mention('bbox')}.`,
      );
    }
  }
  if (count === 0) return { lines, count };

  const nodeCoordinates = coordinates.view();
  const { first, members } = groupBy(splitSegment.view(), lineNodes.length);
  for (let segment = 0; segment < lineNodes.length; segment++) {
    if (first[segment + 1] - first[segment] < 2) continue;
    const splits = members.subarray(first[segment], first[segment + 1]);
    splits.sort((a, b) => splitFraction.items[a] - splitFraction.items[b] || a - b);
    for (let i = 1; i < splits.length; i++) {
      const [a, b] = [firstNew + splits[i - 1], firstNew + splits[i]];
      const meters = haversineMeters(...nodePosition(nodeCoordinates, a), ...nodePosition(nodeCoordinates, b));
      if (meters <= SNAP_METERS) merge(a, b);
    }
  }
  const writer = new LineWriter();
  for (let line = 0, at = 0; line < lineEnd.length; line++) {
    for (; at < lineEnd[line]; at++) {
      writer.add(rootOf(parent.items, lineNodes[at]));
      for (let i = first[at]; i < first[at + 1]; i++) writer.add(rootOf(parent.items, firstNew + members[i]));
    }
    writer.end(lineRoad[line]);
  }
  return { lines: writer.finish(nodeCoordinates), count };
}
