import type { QueryGraph } from '../engine/query-graph.ts';
import { REACHED_FROM_MAIN, REACHES_MAIN, reachabilityOf } from '../engine/reachability.ts';
import { checkNumber, invalidInput, quote, RoutingError } from '../errors.ts';
import { formatMeters, formatPosition, type LonLat, turnAngle, wrapLongitude } from '../geo/sphere.ts';
import { backwardOf, forwardOf } from '../network/directed-edge.ts';
import { type EdgeHit, SAME_PLACE_METERS } from '../network/segment-index.ts';
import { fractionOf, segmentBearing } from '../network/shape.ts';

/** A place on a directed edge, as a share of its length from where it starts. */
export interface EdgePosition {
  directedEdge: number;
  fraction: number;
}

/** What may be asked of the road that a point snaps to. */
export interface SnapLimits {
  maxMeters: number;
  /** Only roads heading within `range` degrees of `degrees`. */
  bearing?: { degrees: number; range: number };
}

export interface Snap {
  /** The point as it was given. */
  position: LonLat;
  limits: SnapLimits;
  location: LonLat;
  meters: number;
  hit: EdgeHit;
  /** Every open directed edge through `location`: two in the middle of a two-way road, more on a junction. */
  edgePositions: EdgePosition[];
  /** It left the nearest road for the main part of the network, because no route served the nearest. */
  isMoved: boolean;
}

/** What a point needs of the main part of the network: to get there, to be reached from there, or both. */
export const AS_START = REACHES_MAIN;
export const AS_END = REACHED_FROM_MAIN;
export const AS_VIA = AS_START | AS_END;

const DEFAULT_MAX_SNAP_METERS = 5000;
export const MAX_MOVE_METERS = 50;

export function snapLimitsOf({ maxSnapMeters = DEFAULT_MAX_SNAP_METERS }: { maxSnapMeters?: number }): SnapLimits {
  return { maxMeters: checkNumber('maxSnapMeters', maxSnapMeters, 0) };
}

export function checkPosition(position: unknown, index: number): LonLat {
  const lon = (position as LonLat | undefined)?.[0];
  const lat = (position as LonLat | undefined)?.[1];
  if (typeof lon !== 'number' || typeof lat !== 'number' || !Number.isFinite(lon + lat)) {
    throw invalidInput(`Point ${index + 1} is ${quote(position)}; expected [lon, lat], two finite numbers.`, {
      point: index,
    });
  }
  if (Math.abs(lat) > 90 || Math.abs(lon) > 720) {
    const advice =
      Math.abs(lon) <= 90 && Math.abs(lat) <= 180
        ? 'Are the two swapped? Longitude comes first.'
        : 'Give degrees, not projected units.';
    const message = `Point ${index + 1} is ${quote(position)}; expected [lon, lat] within ±180 and ±90. ${advice}`;
    throw invalidInput(message, { point: index });
  }
  return [wrapLongitude(lon), lat];
}

/** Snaps a user's point, or throws `InvalidInput` or `NoSegment`. `index` counts from 0 and names it in messages. */
export function snapPoint(queryGraph: QueryGraph, point: unknown, index: number, limits: SnapLimits): Snap {
  const position = checkPosition(point, index);
  const snap = findSnap(queryGraph, position, limits);
  if (snap) return snap;
  throw noSegment(queryGraph, position, index, limits);
}

/** The nearest point of an open road that has all of `flags`. */
export function findSnap(queryGraph: QueryGraph, position: LonLat, limits: SnapLimits, flags = 0): Snap | undefined {
  const { arrays } = queryGraph;
  const serves = (directedEdge: number): boolean =>
    arrays.edgeWeight[directedEdge] < Infinity &&
    (flags === 0 || (reachabilityOf(queryGraph)[directedEdge] & flags) === flags);
  const hits = queryGraph.network.index.nearest(
    position,
    limits.maxMeters,
    (edge) => serves(forwardOf(edge)) || serves(backwardOf(edge)),
    limits.bearing && ((hit) => edgePositionsOf(queryGraph, [hit], limits).length > 0),
  );
  if (hits.length === 0) return undefined;
  const { lon, lat, meters } = hits[0];
  return {
    position,
    limits,
    location: [lon, lat],
    meters,
    hit: hits[0],
    edgePositions: edgePositionsOf(queryGraph, hits, limits),
    isMoved: flags !== 0,
  };
}

export function edgePositionsOf(
  { network, arrays }: QueryGraph,
  hits: EdgeHit[],
  { bearing }: SnapLimits,
): EdgePosition[] {
  const edgePositions: EdgePosition[] = [];
  const fractions = hits.map((hit) => fractionOf(network, hit));
  // A point on a junction is not also on a road that merely passes over it.
  const isOnJunction = hits.length > 1 && (fractions.includes(0) || fractions.includes(1));
  for (let i = 0; i < hits.length; i++) {
    const hit = hits[i];
    const along = fractions[i];
    const isAtEnd = along === 0 || along === 1;
    if (isOnJunction && !isAtEnd) continue;
    // A loop's junction is both of its ends.
    const isOnLoopJunction =
      isAtEnd && network.destinationOf(forwardOf(hit.edge)) === network.arrays.origin[forwardOf(hit.edge)];
    for (let side = 0; side < 2; side++) {
      const directedEdge = 2 * hit.edge + side;
      if (arrays.edgeWeight[directedEdge] === Infinity) continue;
      if (
        bearing &&
        Math.abs(turnAngle(bearing.degrees, (segmentBearing(network, hit.segment) + 180 * side) % 360)) > bearing.range
      ) {
        continue;
      }
      if (isOnLoopJunction || network.arrays.edgeMeters[hit.edge] <= SAME_PLACE_METERS) {
        edgePositions.push({ directedEdge, fraction: 0 }, { directedEdge, fraction: 1 });
      } else edgePositions.push({ directedEdge, fraction: side === 0 ? along : 1 - along });
    }
  }
  return edgePositions;
}

/**
 * The snap to try once no route was found: itself if the main part of the network serves it, or if that part lies
 * too far off; otherwise the nearest point of the main part.
 */
export function movedToMain(queryGraph: QueryGraph, snap: Snap, role: number): Snap {
  const edgeReachability = reachabilityOf(queryGraph);
  let reachability = 0;
  for (const { directedEdge, fraction } of snap.edgePositions) {
    reachability |= edgeReachability[directedEdge] & ((fraction < 1 ? AS_START : 0) | (fraction > 0 ? AS_END : 0));
  }
  if ((reachability & role) === role) return snap;
  const maxMeters = Math.min(snap.meters + MAX_MOVE_METERS, snap.limits.maxMeters);
  return findSnap(queryGraph, snap.position, { ...snap.limits, maxMeters }, AS_VIA) ?? snap;
}

export function isSamePlace(a: Snap, b: Snap): boolean {
  // A ten-millionth of a metre or so: only rounding tells such points apart.
  return Math.abs(a.location[0] - b.location[0]) + Math.abs(a.location[1] - b.location[1]) < 1e-12;
}

function noSegment(queryGraph: QueryGraph, position: LonLat, index: number, limits: SnapLimits): RoutingError {
  const { edgeWeight } = queryGraph.arrays;
  const subject = `Point ${index + 1} (${formatPosition(position)})`;
  const profile = `profile ${queryGraph.engine.profile.name}`;
  const meters = queryGraph.network.index.roughDistance(
    position,
    (edge) => Math.min(edgeWeight[forwardOf(edge)], edgeWeight[backwardOf(edge)]) < Infinity,
  );
  const swapped: LonLat = [position[1], position[0]];
  let message: string;
  if (meters === Infinity)
    message = `${subject} has no road to snap to: none on this map is open to ${profile}. Try another profile.`;
  else if (limits.bearing && meters <= limits.maxMeters)
    message = `${subject} has no road nearby that heads the way asked for.`;
  else {
    const [west, south, east, north] = queryGraph.network.index.bounds;
    const advice =
      Math.abs(swapped[1]) <= 90 && findSnap(queryGraph, swapped, limits)
        ? `The swapped point ${formatPosition(swapped)} fits: longitude comes first, then latitude.`
        : `The map spans ${formatPosition([west, south])} to ${formatPosition([east, north])}. Move the point or raise maxSnapMeters.`;
    message = `${subject} is ${formatMeters(meters)} from the nearest road for ${profile}; the limit is ${formatMeters(limits.maxMeters)}. ${advice}`;
  }
  return new RoutingError('NoSegment', message, { point: index, location: position });
}
