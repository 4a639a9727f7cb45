import { chargeSearch, guideFor, landmarksOf } from '../engine/landmarks.ts';
import { hasClosures, type QueryGraph } from '../engine/query-graph.ts';
import { checkChoice, checkNumber, invalidInput } from '../errors.ts';
import type { Path, Terminal } from '../graph/path.ts';
import type { ArcTotals } from '../hierarchy/arc-totals.ts';
import type { Heuristic } from '../search/heuristics.ts';
import { type GeneticRouteOptions, geneticFinder } from './genetic-finder.ts';

export const ALGORITHMS = ['auto', 'astar', 'dijkstra', 'hierarchy', 'genetic'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

export interface FinderOptions extends GeneticRouteOptions {
  /** `auto` takes the hierarchy if it is prepared, and otherwise A*. */
  algorithm?: Algorithm;
  /** For A*: above 1 it is faster, and its route at most this factor too dear. Default 1, which is exact. */
  heuristicWeight?: number;
  /** For A*: false keeps to the straight-line bound even if landmarks are prepared; true prepares them if need be. */
  landmarks?: boolean;
}

/** One algorithm, set up for one request. */
export interface Finder {
  algorithm: Exclude<Algorithm, 'auto'>;
  /** Vertices settled or expanded by all its searches so far. */
  work: number;
  /** Set to `shortcutTotals` if paths come in the hierarchy's arcs, which give totals but no line. */
  packed?: ArcTotals;
  /** The search may give up on paths that cost `costLimit` or more. */
  find(sources: readonly Terminal[], targets: readonly Terminal[], costLimit: number): Path | undefined;
}

/** With `totalsOnly` the caller needs no line, which spares the hierarchy its unpacking. */
export function finderFor(queryGraph: QueryGraph, options: FinderOptions, totalsOnly = false): Finder {
  const { engine } = queryGraph;
  const { weight } = queryGraph.arrays;
  let algorithm = checkChoice('algorithm', options.algorithm ?? 'auto', ALGORITHMS);
  if (algorithm === 'auto') algorithm = engine.isPrepared && !hasClosures(queryGraph) ? 'hierarchy' : 'astar';

  if (algorithm === 'hierarchy') {
    refuseClosures(queryGraph);
    const { query } = engine;
    return {
      algorithm,
      work: 0,
      packed: totalsOnly ? engine.shortcutTotals : undefined,
      find(sources, targets) {
        const path = totalsOnly ? query.runPacked(sources, targets) : query.run(sources, targets);
        this.work += query.settledCount;
        return path;
      },
    };
  }
  if (algorithm === 'genetic') return geneticFinder(queryGraph, options);
  const isGuided = algorithm === 'astar';
  const takesLandmarks = isGuided && options.landmarks !== false;
  if (isGuided && options.landmarks) landmarksOf(engine);
  const heuristicWeight = checkNumber('heuristicWeight', options.heuristicWeight ?? 1, 0, Number.MAX_VALUE);
  return {
    algorithm,
    work: 0,
    find(sources, targets, costLimit) {
      let heuristic: Heuristic | undefined;
      if (isGuided) heuristic = takesLandmarks ? guideFor(queryGraph, sources, targets) : engine.bound;
      const path = engine.search.run(sources, targets, { heuristic, heuristicWeight, weight, costLimit });
      this.work += engine.search.settledCount;
      if (takesLandmarks && hasClosures(queryGraph)) chargeSearch(queryGraph, engine.search.settledCount);
      return path;
    },
  };
}

/** For requests that ask for the hierarchy, whose shortcuts hold the weights that it was built with. */
export function refuseClosures(queryGraph: QueryGraph): void {
  if (hasClosures(queryGraph))
    throw invalidInput('The hierarchy cannot follow closures. Use the algorithm auto or astar.');
}
