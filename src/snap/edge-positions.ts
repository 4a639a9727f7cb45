// The directions in which a place on a road can be passed.
import type { QueryGraph } from '../engine/query-graph.ts';
import { bearing, type LonLat, turnAngle } from '../geo/sphere.ts';
import { backwardOf, forwardOf, isBackward, reverseOf } from '../network/directed-edge.ts';
import { type EdgeHit, SAME_PLACE_METERS } from '../network/segment-index.ts';
import { fractionOf, segmentBearing } from '../network/shape.ts';
import { KEEPS_LEFT } from '../profile/road-graph.ts';

/** A place on a directed edge, as a share of its length from where it starts. */
export interface EdgePosition {
  directedEdge: number;
  fraction: number;
}

/** Which side of the vehicle a point must be on: either, that of the kerb, or the other. */
export const APPROACHES = ['unrestricted', 'curb', 'opposite'] as const;

export interface Heading {
  /** Only roads heading within `range` degrees of `degrees`. */
  bearing?: { degrees: number; range: number };
  approach?: (typeof APPROACHES)[number];
}

/** A point nearer than this to the middle of the road is on neither side of it. */
const ON_CENTRE_LINE_METERS = 0.25;

/** Every open directed edge through the place of `hits` that has the bearing asked for, and `position` on the side. */
export function edgePositionsOf(
  queryGraph: QueryGraph,
  hits: EdgeHit[],
  position: LonLat,
  { bearing: wanted, approach = 'unrestricted' }: Heading,
): EdgePosition[] {
  const { network, arrays } = queryGraph;
  const all: EdgePosition[] = [];
  const onSide: EdgePosition[] = [];
  const fractions = hits.map((hit) => fractionOf(network, hit));
  // A point on a junction is not also on a road that merely passes over it.
  const isOnJunction = hits.length > 1 && (fractions.includes(0) || fractions.includes(1));
  for (let i = 0; i < hits.length; i++) {
    const hit = hits[i];
    const along = fractions[i];
    const isAtEnd = along === 0 || along === 1;
    if (isOnJunction && !isAtEnd) continue;
    // A loop's junction is both of its ends.
    const isAtBothEnds =
      (isAtEnd && network.destinationOf(forwardOf(hit.edge)) === network.destinationOf(backwardOf(hit.edge))) ||
      network.arrays.edgeMeters[hit.edge] <= SAME_PLACE_METERS;
    for (let directedEdge = forwardOf(hit.edge); directedEdge <= backwardOf(hit.edge); directedEdge++) {
      if (arrays.edgeWeight[directedEdge] === Infinity) continue;
      if (wanted && Math.abs(turnAngle(wanted.degrees, headingAt(queryGraph, hit, directedEdge))) > wanted.range)
        continue;
      const count = all.length;
      if (isAtBothEnds) all.push({ directedEdge, fraction: 0 }, { directedEdge, fraction: 1 });
      else all.push({ directedEdge, fraction: isBackward(directedEdge) ? 1 - along : along });
      if (approach !== 'unrestricted' && isOnSide(queryGraph, hit, directedEdge, position, approach)) {
        onSide.push(...all.slice(count));
      }
    }
  }
  // At the end of a road there is no side to choose: one must still be able both to come and to go.
  return onSide.some(({ fraction }) => fraction > 0) && onSide.some(({ fraction }) => fraction < 1) ? onSide : all;
}

function headingAt({ network }: QueryGraph, { segment }: EdgeHit, directedEdge: number): number {
  return (segmentBearing(network, segment) + (isBackward(directedEdge) ? 180 : 0)) % 360;
}

/** A one-way street has a kerb on both sides. */
function isOnSide(
  queryGraph: QueryGraph,
  hit: EdgeHit,
  directedEdge: number,
  position: LonLat,
  approach: string,
): boolean {
  const { edgeWeight, edgeFlags } = queryGraph.arrays;
  if (hit.meters < ON_CENTRE_LINE_METERS || edgeWeight[reverseOf(directedEdge)] === Infinity) return true;
  const isLeft = turnAngle(headingAt(queryGraph, hit, directedEdge), bearing(hit.lon, hit.lat, ...position)) < 0;
  const isByKerb = isLeft === ((edgeFlags[directedEdge] & KEEPS_LEFT) !== 0);
  return isByKerb === (approach === 'curb');
}
