// How a point on an edge becomes the sources or the targets of a search.
import type { Terminal } from '../graph/path.ts';
import type { Snap, Spot } from './snap.ts';
import type { Terrain } from './terrain.ts';

/** The weight, length and duration of a stretch. */
export interface Totals {
  cost: number;
  meters: number;
  seconds: number;
}

/** A way to leave a point: along `edge` from `fraction` to its end, which is `vertex`. The totals cover that. */
export interface Departure extends Terminal, Totals, Spot {
  /** The turn into `edge`, where the point is a via on a junction. */
  turnSeconds: number;
}

/** A way to reach a point: from `vertex` by `arc`, as far as `fraction`. The totals cover that. */
export interface Approach extends Terminal, Totals {
  /** `AT_VERTEX` where the point is the vertex's own junction. */
  arc: number;
  fraction: number;
}

export const AT_VERTEX = -1;

/** Rounding the part before a spot, and never the part after it, makes an edge's parts add up exactly. */
function weightBefore({ arrays }: Terrain, { edge, fraction }: Spot): number {
  const weight = arrays.edgeWeight[edge];
  return fraction === 1 ? weight : Math.min(weight, Math.round(weight * fraction));
}

/** Leaves `spot` for `vertex`, after paying `cost` and `turnSeconds`. */
export function departure(terrain: Terrain, spot: Spot, vertex: number, cost = 0, turnSeconds = 0): Departure {
  const { edge, fraction } = spot;
  return {
    vertex,
    cost: cost + terrain.arrays.edgeWeight[edge] - weightBefore(terrain, spot),
    meters: (1 - fraction) * terrain.network.arrays.edgeMeters[edge >> 1],
    seconds: turnSeconds + (1 - fraction) * terrain.arrays.edgeSeconds[edge],
    edge,
    fraction,
    turnSeconds,
  };
}

/** A start enters its edge with no history. */
export function departuresFrom(terrain: Terrain, { spots }: Snap): Departure[] {
  const departures: Departure[] = [];
  for (const spot of spots) {
    if (spot.fraction < 1) departures.push(departure(terrain, spot, terrain.arrays.edgeEntryVertex[spot.edge]));
  }
  return departures;
}

/** One approach for each arc onto the spot's edge. */
export function approachesOnto(terrain: Terrain, spot: Spot, into: Approach[] = []): Approach[] {
  const { junctionFirstVertex, firstArc, arcEdge, arcTurnSeconds, weight, edgeWeight, edgeSeconds } = terrain.arrays;
  const { edge, fraction } = spot;
  const junction = terrain.network.arrays.origin[edge];
  const meters = fraction * terrain.network.arrays.edgeMeters[edge >> 1];
  for (let vertex = junctionFirstVertex[junction]; vertex < junctionFirstVertex[junction + 1]; vertex++) {
    for (let arc = firstArc[vertex]; arc < firstArc[vertex + 1]; arc++) {
      if (arcEdge[arc] !== edge) continue;
      const cost = weight[arc] - edgeWeight[edge] + weightBefore(terrain, spot);
      into.push({ vertex, cost, meters, seconds: arcTurnSeconds[arc] + fraction * edgeSeconds[edge], arc, fraction });
    }
  }
  return into;
}

/** The targets for a route's last point. On a junction the edge of arrival is of no account, so its vertices serve. */
export function approachesTo(terrain: Terrain, { spots, limits }: Snap): Approach[] {
  const { junctionFirstVertex } = terrain.arrays;
  const approaches: Approach[] = [];
  for (const spot of spots) {
    if (spot.fraction === 0) continue;
    if (spot.fraction < 1 || limits.bearing) {
      approachesOnto(terrain, spot, approaches);
      continue;
    }
    const junction = terrain.network.destinationOf(spot.edge);
    const first = junctionFirstVertex[junction];
    if (approaches.some(({ vertex, arc }) => vertex === first && arc === AT_VERTEX)) continue;
    for (let vertex = first; vertex < junctionFirstVertex[junction + 1]; vertex++) {
      approaches.push({ vertex, cost: 0, meters: 0, seconds: 0, arc: AT_VERTEX, fraction: 1 });
    }
  }
  return approaches;
}

/** The one case that no search sees: `spot` lies ahead on the edge that `from` is already on. */
export function totalsAlongEdge(terrain: Terrain, from: Departure, spot: Spot): Totals | undefined {
  if (spot.edge !== from.edge || spot.fraction < from.fraction) return undefined;
  const share = spot.fraction - from.fraction;
  return {
    cost: from.cost - terrain.arrays.edgeWeight[spot.edge] + weightBefore(terrain, spot),
    meters: share * terrain.network.arrays.edgeMeters[spot.edge >> 1],
    seconds: from.turnSeconds + share * terrain.arrays.edgeSeconds[spot.edge],
  };
}
