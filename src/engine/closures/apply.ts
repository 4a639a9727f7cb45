import { backwardOf, edgeOf, forwardOf } from '../../network/directed-edge.ts';
import type { RoadGraphArrays } from '../../profile/road-graph.ts';
import { CLOSED, withFactors } from '../../traffic/factors.ts';
import type { QueryGraph } from '../query-graph.ts';

/** The arrays with each edge of `factors` slowed or closed, and each of `blocked` closed to through traffic. */
export function arraysUnderClosures(
  { engine, network, arrays: base }: QueryGraph,
  factors: ReadonlyMap<number, number>,
  blocked: ReadonlyMap<number, unknown>,
): RoadGraphArrays {
  const bothWays = (edges: Iterable<number>): number[] =>
    [...edges].flatMap((edge) => [forwardOf(edge), backwardOf(edge)]);
  const { minimize } = engine.profile;
  const factorOf = (directedEdge: number): number => factors.get(edgeOf(directedEdge)) ?? 1;
  const slowed = withFactors(network, base, minimize, bothWays(factors.keys()), factorOf);
  if (blocked.size === 0) return slowed;
  // The arcs onto a blocked edge are closed, and its own weight is not.
  const { weight, edgeReachability } = withFactors(network, slowed, minimize, bothWays(blocked.keys()), () => CLOSED);
  return { ...slowed, weight, edgeReachability };
}
