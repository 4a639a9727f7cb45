// What guides A*. Every guide is made for the compiled graph: a day and closures only raise its weights.
import type { Terminal } from '../graph/path.ts';
import { HierarchyPotential } from '../hierarchy/query/potential.ts';
import type { Heuristic } from '../search/heuristics.ts';
import { Landmarks } from '../search/landmarks.ts';
import type { Engine } from './engine.ts';
import type { QueryGraph } from './query-graph.ts';

export const landmarksOf = ({ roads: { graph } }: Engine): Landmarks => new Landmarks(graph, graph.weight);
const potentialOf = (engine: Engine): HierarchyPotential => new HierarchyPotential(engine.prepare());

/** The best guide that is ready: under closures the hierarchy, or landmarks, or else the straight line. */
export function guideFor(
  { engine, hasClosures }: QueryGraph,
  sources: readonly Terminal[],
  targets: readonly Terminal[],
): Heuristic {
  if (hasClosures && engine.isPrepared) return engine.cache.get(potentialOf);
  if (!engine.cache.has(landmarksOf) || sources.length === 0) return engine.bound;
  const landmarks = engine.cache.get(landmarksOf);
  // Landmarks lie in the largest part of the network, and say nothing about routes on an island.
  landmarks.aim(targets, sources);
  return landmarks.estimate(sources[0].vertex) > targets[0]?.cost ? landmarks : engine.bound;
}
