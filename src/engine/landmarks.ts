// When A* gets landmarks. Preparing them takes as long as dozens of searches, so requests with closures pay for them
// only after they have spent that much without.
import type { Terminal } from '../graph/path.ts';
import { HierarchyPotential } from '../hierarchy/query/potential.ts';
import type { RoadGraphArrays } from '../profile/road-graph.ts';
import type { Heuristic } from '../search/heuristics.ts';
import { Landmarks, TREES_TO_PREPARE } from '../search/landmarks.ts';
import type { Engine } from './engine.ts';
import { hasClosures, type QueryGraph } from './query-graph.ts';

/** Both are kept by weights: the engine's own, or those of one set of closures. */
const prepared = new WeakMap<RoadGraphArrays, Landmarks>();
const spent = new WeakMap<RoadGraphArrays, number>();
const potentials = new WeakMap<Engine, HierarchyPotential>();

/** With landmarks that suit the weights, a search settles less than this share of the graph. */
const WELL_GUIDED = 1 / 32;

/** The engine's landmarks, prepared if need be. */
export function landmarksOf(engine: Engine, arrays = engine.roads.arrays): Landmarks {
  const landmarks = prepared.get(arrays) ?? new Landmarks(engine.roads.graph, arrays.weight);
  prepared.set(arrays, landmarks);
  return landmarks;
}

/** The best guide for A* that is ready: landmarks, under closures the hierarchy, or else the straight line. */
export function guideFor(
  queryGraph: QueryGraph,
  sources: readonly Terminal[],
  targets: readonly Terminal[],
): Heuristic {
  const { engine, arrays } = queryGraph;
  if (hasClosures(queryGraph) && engine.isPrepared && !prepared.has(arrays)) {
    const potential = potentials.get(engine) ?? new HierarchyPotential(engine.prepare());
    potentials.set(engine, potential);
    return potential;
  }
  const landmarks = prepared.get(arrays) ?? prepared.get(engine.roads.arrays);
  if (!landmarks || sources.length === 0) return engine.bound;
  // Landmarks lie in the largest part of the network, and say nothing about routes on an island.
  landmarks.aim(targets, sources);
  return landmarks.estimate(sources[0].vertex) > targets[0]?.cost ? landmarks : engine.bound;
}

/**
 * Counts the work of a search under closures, and prepares landmarks once they are due: first the engine's, unless it
 * has a hierarchy; then some for closures that come often and change so much that what the engine has guides badly.
 */
export function chargeSearch({ engine, arrays }: QueryGraph, settledCount: number): void {
  const { graph, arrays: base } = engine.roads;
  const payer = prepared.has(base) || engine.isPrepared ? arrays : base;
  if (prepared.has(payer)) return;
  const charge = settledCount - (payer === base ? 0 : WELL_GUIDED * graph.vertexCount);
  const total = Math.max(0, (spent.get(payer) ?? 0) + charge);
  spent.set(payer, total);
  if (total > TREES_TO_PREPARE * graph.vertexCount) landmarksOf(engine, payer);
}
