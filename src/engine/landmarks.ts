// What guides A*. A guide is made for one set of weights, and serves all that are nowhere lower.
import type { Terminal } from '../graph/path.ts';
import { HierarchyPotential } from '../hierarchy/query/potential.ts';
import { DistanceBound, type Heuristic } from '../search/heuristics.ts';
import { Landmarks } from '../search/landmarks.ts';
import { hierarchyOf } from './hierarchies.ts';
import { compiledRoadsOf, type QueryGraph } from './query-graph.ts';

/** A day and closures only raise the compiled weights. Speeds may lower them, and so need guides of their own. */
function guidesOf({ engine, open }: QueryGraph): QueryGraph['cache'] {
  return (open.unpruned ?? (open.usual ? open : compiledRoadsOf(engine))).cache;
}

const makeBound = ({ engine, arrays }: QueryGraph): DistanceBound =>
  new DistanceBound(engine.roads.graph, 'haversine', arrays.weight);
const makeLandmarks = ({ engine, arrays }: QueryGraph): Landmarks => new Landmarks(engine.roads.graph, arrays.weight);
const makePotential = (queryGraph: QueryGraph): HierarchyPotential => new HierarchyPotential(hierarchyOf(queryGraph));

export const boundOf = (queryGraph: QueryGraph): Heuristic => guidesOf(queryGraph).get(makeBound);
export const landmarksOf = (queryGraph: QueryGraph): Landmarks => guidesOf(queryGraph).get(makeLandmarks);
export const potentialOf = (queryGraph: QueryGraph): Heuristic => guidesOf(queryGraph).get(makePotential);

/** The best guide that is ready: under closures the hierarchy, or landmarks, or else the straight line. */
export function guideFor(
  queryGraph: QueryGraph,
  sources: readonly Terminal[],
  targets: readonly Terminal[],
): Heuristic {
  if (queryGraph.hasClosures && queryGraph.engine.isPrepared) return potentialOf(queryGraph);
  if (!guidesOf(queryGraph).has(makeLandmarks) || sources.length === 0) return boundOf(queryGraph);
  const landmarks = landmarksOf(queryGraph);
  // Landmarks lie in the largest part of the network, and say nothing about routes on an island.
  landmarks.aim(targets, sources);
  return landmarks.estimate(sources[0].vertex) > targets[0]?.cost ? landmarks : boundOf(queryGraph);
}
