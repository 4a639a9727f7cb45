import type { RoadGraphArrays } from '../../profile/road-graph.ts';
import type { Engine } from '../engine.ts';

/** The speed factor that closes an edge. */
export const CLOSED = 0;

/** The engine's arrays with each edge of `factors` slowed or closed in both directions. */
export function withFactors(engine: Engine, factors: ReadonlyMap<number, number>): RoadGraphArrays {
  const base = engine.roads.arrays;
  const { junctionFirstVertex, firstArc, arcEdge } = base;
  const [weight, edgeWeight, edgeSeconds] = [base.weight.slice(), base.edgeWeight.slice(), base.edgeSeconds.slice()];
  const isTimed = engine.profile.minimize === 'time';
  let closesAny = false;
  for (const [undirected, factor] of factors) {
    for (let edge = 2 * undirected; edge < 2 * undirected + 2; edge++) {
      if (edgeWeight[edge] === Infinity) continue;
      if (factor === CLOSED) {
        edgeWeight[edge] = Infinity;
        closesAny = true;
      } else {
        edgeSeconds[edge] /= factor;
        if (isTimed) edgeWeight[edge] = Math.ceil(edgeWeight[edge] / factor);
      }
      const junction = engine.network.arrays.origin[edge];
      const end = firstArc[junctionFirstVertex[junction + 1]];
      for (let arc = firstArc[junctionFirstVertex[junction]]; arc < end; arc++) {
        if (arcEdge[arc] === edge) weight[arc] += edgeWeight[edge] - base.edgeWeight[edge];
      }
    }
  }
  // Closing a road can cut others off from the main part.
  return {
    ...base,
    weight,
    edgeWeight,
    edgeSeconds,
    edgeReachability: closesAny ? new Uint8Array() : base.edgeReachability,
  };
}
