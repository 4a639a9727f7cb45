// The usual reason for no route under closures, which the route without them shows at once.

import type { QueryGraph } from '../../engine/query-graph.ts';
import { REACHED_FROM_MAIN, REACHES_MAIN, reachabilityOf } from '../../engine/reachability.ts';
import { formatPosition, type LonLat } from '../../geo/sphere.ts';
import { edgeOf } from '../../network/directed-edge.ts';
import type { Network } from '../../network/network.ts';
import type { Snap } from '../../snap/snap.ts';
import { finderFor } from '../finders.ts';
import { edgeSpansOf } from '../leg.ts';
import { findLegs } from '../legs.ts';
import { type Cause, roadName } from './cause.ts';
import { faultOf } from './least-blocked.ts';

/** Undefined unless the request's closures alone keep `from` and `to` apart. */
export function closureBetween(queryGraph: QueryGraph, from: Snap, to: Snap): Cause | undefined {
  if (!queryGraph.hasClosures) return undefined;
  const [closed, open] = [queryGraph, queryGraph.open].map((roads) =>
    findLegs(roads, finderFor(roads, {}), [from, to], false),
  );
  if (typeof closed !== 'number' || typeof open === 'number') return undefined;
  const path = edgeSpansOf(queryGraph.open, open[0]).map(({ directedEdge }) => directedEdge);
  // One who gets to the main part can go round every closure up to where the route last leaves it.
  const reachability = reachabilityOf(queryGraph);
  const getsOut = from.edgePositions.some(({ directedEdge }) => reachability[directedEdge] & REACHES_MAIN);
  const lastReached = path
    .slice(0, -1)
    .findLastIndex((edge) => getsOut && reachability[edge] & REACHED_FROM_MAIN && !faultOf(queryGraph, edge));
  const step = path.findIndex((edge, i) => i > lastReached && faultOf(queryGraph, edge) === 'closure');
  if (step < 0) return undefined;
  const { network } = queryGraph;
  return closureAt(
    network,
    path[step],
    step === 0 ? from.location : network.position(network.firstPointOf(path[step])),
  );
}

export function closureAt(network: Network, directedEdge: number, location: LonLat): Cause {
  const text = `this request's closures shut ${roadName(network, edgeOf(directedEdge))} at ${formatPosition(location)}.`;
  return { reason: 'closure', location, text, remedy: 'Lift that closure, or move the point.' };
}
