import { backwardOf, forwardOf } from '../../network/directed-edge.ts';
import type { RoadGraphArrays } from '../../profile/road-graph.ts';
import type { QueryGraph } from '../query-graph.ts';

/** The speed factor that closes an edge. */
export const CLOSED = 0;

/** The arrays with each edge of `factors` slowed or closed, and each of `blocked` closed to through traffic. */
export function withFactors(
  open: QueryGraph,
  factors: ReadonlyMap<number, number>,
  blocked: ReadonlyMap<number, unknown>,
): RoadGraphArrays {
  const base = open.arrays;
  const { junctionFirstVertex, firstArc, arcEdge } = base;
  const [weight, edgeWeight, edgeSeconds] = [base.weight.slice(), base.edgeWeight.slice(), base.edgeSeconds.slice()];
  const isTimed = open.engine.profile.minimize === 'time';
  for (const edge of new Set([...factors.keys(), ...blocked.keys()])) {
    const factor = factors.get(edge) ?? 1;
    for (const directedEdge of [forwardOf(edge), backwardOf(edge)]) {
      if (factor === CLOSED) edgeWeight[directedEdge] = Infinity;
      else {
        edgeSeconds[directedEdge] /= factor;
        if (isTimed) edgeWeight[directedEdge] = Math.ceil(edgeWeight[directedEdge] / factor);
      }
      const junction = open.network.arrays.origin[directedEdge];
      const end = firstArc[junctionFirstVertex[junction + 1]];
      for (let arc = firstArc[junctionFirstVertex[junction]]; arc < end; arc++) {
        if (arcEdge[arc] !== directedEdge) continue;
        weight[arc] = blocked.has(edge) ? Infinity : open.turnWeight(arc) + edgeWeight[directedEdge];
      }
    }
  }
  // Closing a road can cut others off from the main part.
  const closesAny = blocked.size > 0 || [...factors.values()].includes(CLOSED);
  const edgeReachability = closesAny ? new Uint8Array() : base.edgeReachability;
  return { ...base, weight, edgeWeight, edgeSeconds, edgeReachability };
}
