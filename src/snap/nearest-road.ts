// Which place on which road a point stands for.
import type { QueryGraph } from '../engine/query-graph.ts';
import { reachabilityOf } from '../engine/reachability.ts';
import { haversineMeters, type LonLat } from '../geo/sphere.ts';
import { backwardOf, forwardOf } from '../network/directed-edge.ts';
import type { Network } from '../network/network.ts';
import type { EdgeHit } from '../network/segment-index.ts';
import { fractionOf, positionAlong } from '../network/shape.ts';
import { isFerry } from '../network/tags.ts';
import { edgePositionsOf, type Heading } from './edge-positions.ts';

/** What may be asked of the road that a point snaps to. */
export interface SnapLimits extends Heading {
  maxMeters: number;
  /** Whether a ferry or a tunnel is taken as readily as a street, only if no street is in reach (default), or never. */
  offStreet?: 'readily' | 'as last resort' | 'never';
  /** Called before a search that takes more than microseconds. It may throw. */
  beforeWideSearch?: () => void;
}

/** A point this near to a ferry's line or a tunnel was put there on purpose. */
const ON_ROAD_METERS = 1;
const NARROW_SEARCH_METERS = 500;
/** How far short of an avoided area a point is put, so that rounding never takes it inside. */
const CLEARANCE_METERS = 0.1;

const [UNKNOWN, STREET, OFF_STREET] = [0, 1, 2];
const kindsByTagSet = ({ tagSets }: Network): Uint8Array => new Uint8Array(tagSets.length);

/** Nobody gets on or off in the middle of a ferry's line or of a tunnel. */
export function isOffStreet(network: Network, edge: number): boolean {
  const kinds = network.cache.get(kindsByTagSet);
  const tagSet = network.arrays.roadTags[network.arrays.edgeRoad[edge]];
  if (kinds[tagSet] === UNKNOWN) {
    const tags = network.tagSets.parse(tagSet);
    kinds[tagSet] = isFerry(tags) || (tags.tunnel ?? 'no') !== 'no' ? OFF_STREET : STREET;
  }
  return kinds[tagSet] === OFF_STREET;
}

/** The nearest place on an open road whose reachability has all of `flags`, once for each edge through it. */
export function nearestRoad(queryGraph: QueryGraph, position: LonLat, limits: SnapLimits, flags: number): EdgeHit[] {
  const { network, arrays, avoided } = queryGraph;
  const { maxMeters, offStreet } = limits;
  const serves = (directedEdge: number): boolean =>
    arrays.edgeWeight[directedEdge] < Infinity &&
    (flags === 0 || (reachabilityOf(queryGraph)[directedEdge] & flags) === flags);
  const isOpen = (edge: number): boolean =>
    (serves(forwardOf(edge)) || serves(backwardOf(edge))) && (flags === 0 || !avoided.closedSpans.has(edge));
  const adjust =
    limits.bearing || avoided.closedSpans.size > 0
      ? (hit: EdgeHit) => usableHits(queryGraph, hit, position, limits)
      : undefined;
  const nearest = (accepts: (edge: number) => boolean): EdgeHit[] => {
    const near = network.index.nearest(position, Math.min(maxMeters, NARROW_SEARCH_METERS), accepts, adjust);
    if (near.length > 0 || maxMeters <= NARROW_SEARCH_METERS) return near;
    limits.beforeWideSearch?.();
    return network.index.nearest(position, maxMeters, accepts, adjust);
  };

  const hits = nearest(isOpen);
  if (offStreet === 'readily' || !hits.some(({ edge }) => isOffStreet(network, edge))) return hits;
  if (hits[0].meters <= ON_ROAD_METERS && hits.every(({ edge }) => isOffStreet(network, edge))) return hits;
  const streets = nearest((edge) => isOpen(edge) && !isOffStreet(network, edge));
  if (streets.length === 0) return offStreet === 'never' ? [] : hits;
  // At a tunnel's mouth or a quay, the way in is one of the junction's roads.
  const { lon, lat, meters } = streets[0];
  const mouths = network.index
    .nearest([lon, lat], 0, (edge) => isOpen(edge) && isOffStreet(network, edge), adjust)
    .filter((hit) => fractionOf(network, hit) % 1 === 0 && fractionOf(network, streets[0]) % 1 === 0);
  return [...streets, ...mouths.map((hit) => ({ ...hit, meters }))];
}

/** The hit itself; or, if it lies in an avoided area, where its edge leaves that. None if the bearing does not fit. */
export function usableHits(queryGraph: QueryGraph, hit: EdgeHit, position: LonLat, limits: SnapLimits): EdgeHit[] {
  const { network } = queryGraph;
  const { edge } = hit;
  const spans = queryGraph.avoided.closedSpans.get(edge);
  let hits = [hit];
  if (spans) {
    const clearance = CLEARANCE_METERS / network.arrays.edgeMeters[edge];
    const isOpenAt = (at: number): boolean => at >= 0 && at <= 1 && spans.every(([from, to]) => at < from || at > to);
    if (!isOpenAt(fractionOf(network, hit))) {
      hits = spans
        .flatMap(([from, to]) => [from - clearance, to + clearance].filter(isOpenAt))
        .map((fraction) => positionAlong(network, forwardOf(edge), fraction))
        .flatMap((place) => network.index.nearest(place, ON_ROAD_METERS, (other) => other === edge))
        .map((end) => ({ ...end, meters: haversineMeters(end.lon, end.lat, ...position) }));
    }
  }
  return limits.bearing ? hits.filter((own) => edgePositionsOf(queryGraph, [own], position, limits).length > 0) : hits;
}
