import { markMainPart } from '../../profile/main-part.ts';
import { REACHED_FROM_MAIN, REACHES_MAIN, type RoadGraphArrays } from '../../profile/road-graph.ts';
import { openPartOf } from '../../search/open-part.ts';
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
  const arrays = { ...base, weight, edgeWeight, edgeSeconds };
  if (!closesAny) return arrays;
  let edgeFlags: Uint8Array | undefined;
  return {
    ...arrays,
    // Closures cut roads off from the main part. Finding out which takes a pass, so it waits until it is needed.
    get edgeFlags() {
      edgeFlags ??= flagsAfterClosing(engine, arrays);
      return edgeFlags;
    },
  };
}

function flagsAfterClosing({ network, roads }: Engine, arrays: RoadGraphArrays): Uint8Array {
  const { graph, arcs: arcEdge } = openPartOf(roads.graph, arrays.weight);
  for (let arc = 0; arc < arcEdge.length; arc++) arcEdge[arc] = arrays.arcEdge[arcEdge[arc]];
  const edgeFlags = arrays.edgeFlags.slice();
  for (let edge = 0; edge < edgeFlags.length; edge++) edgeFlags[edge] &= ~(REACHES_MAIN | REACHED_FROM_MAIN);
  markMainPart(network, { ...roads, graph, arrays: { ...arrays, arcEdge, edgeFlags } });
  return edgeFlags;
}
