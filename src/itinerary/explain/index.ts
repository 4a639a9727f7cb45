import type { QueryGraph } from '../../engine/query-graph.ts';
import { RoutingError } from '../../errors.ts';
import { formatPosition } from '../../geo/sphere.ts';
import { edgeOf } from '../../network/directed-edge.ts';
import { islandsOf } from '../../network/islands.ts';
import type { Snap } from '../../snap/snap.ts';
import { blockage } from './blockage.ts';
import type { Cause } from './cause.ts';
import { separation } from './separation.ts';

export type { NoRouteReason } from './cause.ts';

/** The error for a route whose leg from `snaps[leg]` to the next has no way. */
export function noRoute(queryGraph: QueryGraph, snaps: Snap[], leg: number): RoutingError {
  const [from, to] = [leg, leg + 1].map((index) => `point ${index + 1} (${formatPosition(snaps[index].location)})`);
  const { reason, location, text } = causeOf(queryGraph, snaps[leg], snaps[leg + 1]);
  return new RoutingError('NoRoute', `No route from ${from} to ${to}: ${text}`, { point: leg, reason, location });
}

function causeOf(queryGraph: QueryGraph, from: Snap, to: Snap): Cause {
  const { ofEdge } = islandsOf(queryGraph.network);
  const [starts, ends] = [from, to].map(({ edgePositions }) =>
    edgePositions.map(({ directedEdge }) => ofEdge[edgeOf(directedEdge)]),
  );
  if (!starts.some((island) => ends.includes(island)))
    return separation(queryGraph.network, starts[0], ends[0], to.location);
  return (
    blockage(queryGraph, from, to) ?? {
      reason: 'via',
      location: from.location,
      text:
        `there is a way, but not for one who arrives at ${formatPosition(from.location)} from the point before. ` +
        'Move the via point, or allow turning there with --no-continue-straight (continueStraight: false).',
    }
  );
}
