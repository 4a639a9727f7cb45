// When A* gets landmarks. Preparing them takes as long as dozens of searches, so requests with closures pay for them
// only after they have spent that much without.
import type { Terminal } from '../graph/path.ts';
import { HierarchyPotential } from '../hierarchy/query/potential.ts';
import type { Heuristic } from '../search/heuristics.ts';
import { Landmarks, TREES_TO_PREPARE } from '../search/landmarks.ts';
import type { Engine } from './engine.ts';
import type { QueryGraph } from './query-graph.ts';

/** With landmarks that suit the weights, a search settles less than this share of the graph. */
const WELL_GUIDED = 1 / 32;

export const landmarksOf = ({ engine, arrays }: QueryGraph): Landmarks =>
  new Landmarks(engine.roads.graph, arrays.weight);
const potentialOf = (engine: Engine): HierarchyPotential => new HierarchyPotential(engine.prepare());
const accountOf = (): { spent: number } => ({ spent: 0 });

/** The best guide for A* that is ready: landmarks, under closures the hierarchy, or else the straight line. */
export function guideFor(
  queryGraph: QueryGraph,
  sources: readonly Terminal[],
  targets: readonly Terminal[],
): Heuristic {
  const { engine, hasClosures } = queryGraph;
  if (hasClosures && engine.isPrepared && !queryGraph.cache.has(landmarksOf)) return engine.cache.get(potentialOf);
  const landmarks = [queryGraph, queryGraph.open].find(({ cache }) => cache.has(landmarksOf))?.cache.get(landmarksOf);
  if (!landmarks || sources.length === 0) return engine.bound;
  // Landmarks lie in the largest part of the network, and say nothing about routes on an island.
  landmarks.aim(targets, sources);
  return landmarks.estimate(sources[0].vertex) > targets[0]?.cost ? landmarks : engine.bound;
}

/**
 * Counts the work of a search under closures, and prepares landmarks once they are due: first the engine's, unless it
 * has a hierarchy; then some for closures that come often and change so much that what the engine has guides badly.
 */
export function chargeSearch(queryGraph: QueryGraph, settledCount: number): void {
  const { engine, open } = queryGraph;
  const { vertexCount } = engine.roads.graph;
  const payer = open.cache.has(landmarksOf) || engine.isPrepared ? queryGraph : open;
  const account = payer.cache.get(accountOf);
  account.spent = Math.max(0, account.spent + settledCount - (payer === open ? 0 : WELL_GUIDED * vertexCount));
  if (account.spent > TREES_TO_PREPARE * vertexCount) payer.cache.get(landmarksOf);
}
