// A pair of points with its optimum, against which any algorithm can be judged.

import type { QueryGraph } from '../../engine/query-graph.ts';
import { IN_MAIN, reachabilityOf } from '../../engine/reachability.ts';
import { RoutingError } from '../../errors.ts';
import { noRoute } from '../../itinerary/explain/index.ts';
import type { Finder } from '../../itinerary/finder.ts';
import { findItinerary, snapAll } from '../../itinerary/itinerary.ts';
import { edgeSpansOf, type Leg } from '../../itinerary/legs.ts';
import { positionAlong } from '../../network/shape.ts';
import { Random } from '../../random.ts';
import type { Snap, SnapLimits } from '../../snap/snap.ts';

export interface Trial {
  snaps: Snap[];
  optimum: Leg;
  /** The optimum's cost without penalties, one of which would make any detour look slight. */
  gapBase: number;
}

const DRAWS_PER_PAIR = 50;

/** A* with the haversine bound and no landmarks. A weight of 0 makes it Dijkstra's algorithm. */
export function plainSearch({ engine, arrays }: QueryGraph, heuristicWeight = 1): Finder {
  const { search, bound: heuristic } = engine;
  return {
    algorithm: heuristicWeight === 0 ? 'dijkstra' : 'astar',
    work: 0,
    find(sources, targets, costLimit) {
      const path = search.run(sources, targets, { heuristic, heuristicWeight, weight: arrays.weight, costLimit });
      this.work += search.settledCount;
      return path;
    },
  };
}

export function trialBetween(queryGraph: QueryGraph, points: unknown, limits: SnapLimits): Trial {
  const snaps = snapAll(queryGraph, points, limits);
  const trial = trialOf(queryGraph, snaps);
  if (!trial) throw noRoute(queryGraph, snaps, 0);
  return trial;
}

/** Seeded pairs of points on the roads, each with a route. They lie in the main part of the network if it has one. */
export function randomTrials(queryGraph: QueryGraph, count: number, seed: number): Trial[] {
  const { edgeWeight } = queryGraph.arrays;
  const open = Uint32Array.from(edgeWeight.keys()).filter((directedEdge) => edgeWeight[directedEdge] < Infinity);
  const main = open.filter((directedEdge) => reachabilityOf(queryGraph)[directedEdge] === IN_MAIN);
  const edges = main.length > 0 ? main : open;
  const random = new Random(seed);
  const draw = () => positionAlong(queryGraph.network, random.pick(edges), random.float());
  const trials: Trial[] = [];
  for (let draws = 0; trials.length < count; draws++) {
    if (edges.length === 0 || draws > DRAWS_PER_PAIR * (trials.length + 1) ** 2) {
      const subject = `Too few random pairs have a route for profile ${queryGraph.engine.profile.name}`;
      throw new RoutingError('NoRoute', `${subject}. Give a pair with from and to, or try another profile.`);
    }
    const trial = trialOf(queryGraph, snapAll(queryGraph, [draw(), draw()], { maxMeters: Infinity }));
    if (trial) trials.push(trial);
  }
  return trials;
}

export function runTrial(queryGraph: QueryGraph, { snaps }: Trial, finder: Finder): Leg {
  const itinerary = findItinerary(queryGraph, finder, snaps);
  if (typeof itinerary === 'number') throw new Error(`${finder.algorithm} missed a route that A* found.`);
  return itinerary.legs[0];
}

/** How much dearer than the optimum `cost` is, in the graph's units, as a percentage. */
export function gapPercent({ optimum, gapBase }: Trial, cost: number): number {
  const excess = cost - optimum.cost;
  // Sums of fractional weights differ in their last bits with the order of adding.
  return excess <= optimum.cost * 1e-13 ? 0 : (100 * excess) / (gapBase || excess);
}

function trialOf(queryGraph: QueryGraph, snaps: Snap[]): Trial | undefined {
  const itinerary = findItinerary(queryGraph, plainSearch(queryGraph), snaps);
  if (typeof itinerary === 'number') return undefined;
  const [optimum] = itinerary.legs;
  const { profile, roads } = queryGraph.engine;
  const turnScale = profile.minimize === 'time' ? roads.weightScale : 0;
  const gapBase = edgeSpansOf(queryGraph, optimum).reduce(
    (sum, { directedEdge, from, to, turnSeconds }) =>
      sum + (to - from) * queryGraph.arrays.edgeWeight[directedEdge] + turnSeconds * turnScale,
    0,
  );
  return { snaps: itinerary.snaps, optimum, gapBase };
}
