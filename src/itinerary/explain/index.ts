import type { QueryGraph } from '../../engine/query-graph.ts';
import { mention, RoutingError, say } from '../../errors.ts';
import { formatPosition } from '../../geo/sphere.ts';
import { edgeOf } from '../../network/directed-edge.ts';
import { islandsOf } from '../../network/islands.ts';
import { findSnap, type Snap } from '../../snap/snap.ts';
import { blockage, reachedEdges } from './blockage.ts';
import type { Cause } from './cause.ts';
import { closureBetween } from './closure.ts';
import { separation } from './separation.ts';

export type { NoRouteReason } from './cause.ts';

/** The error for a route whose leg from `snaps[leg]` to the next has no way. */
export function noRoute(
  queryGraph: QueryGraph,
  snaps: Snap[],
  leg: number,
  beforeSearching?: () => void,
): RoutingError {
  const [from, to] = [leg, leg + 1].map((index) => `point ${index + 1} (${formatPosition(snaps[index].location)})`);
  const closure = closureBetween(queryGraph, snaps[leg], snaps[leg + 1]);
  if (!closure) beforeSearching?.();
  const { reason, location, text, remedy } = closure ?? causeOf(queryGraph, snaps[leg], snaps[leg + 1]);
  return new RoutingError(
    'NoRoute',
    `No route from ${from} to ${to}: ${text}`,
    { point: leg, reason, location },
    remedy,
  );
}

function causeOf(queryGraph: QueryGraph, from: Snap, to: Snap): Cause {
  const { ofEdge } = islandsOf(queryGraph.network);
  const [starts, ends] = [from, to].map(({ edgePositions }) =>
    edgePositions.map(({ directedEdge }) => ofEdge[edgeOf(directedEdge)]),
  );
  if (!starts.some((island) => ends.includes(island)))
    return separation(queryGraph.network, starts[0], ends[0], to.location);
  if (from.isDirected || to.isDirected) {
    const [start, end] = [from, to].map(
      (snap) => findSnap(queryGraph, snap.location, { maxMeters: 1, offStreet: 'readily' }) ?? snap,
    );
    const cause = blockage(queryGraph, start, end);
    if (cause) return cause;
    if (reachedEdges(queryGraph, from, to)) {
      const text = 'there is a way, but none that leaves and arrives on the side or with the bearing asked for.';
      const remedy = say`Try ${mention('approaches', 'unrestricted')}.`;
      return { reason: 'approach', location: (to.isDirected ? to : from).location, text, remedy };
    }
  }
  return (
    blockage(queryGraph, from, to) ?? {
      reason: 'via',
      location: from.location,
      text: `there is a way, but not for one who arrives at ${formatPosition(from.location)} from the point before.`,
      remedy: say`Move the via point, or allow turning there with ${mention('continueStraight', false)}.`,
    }
  );
}
