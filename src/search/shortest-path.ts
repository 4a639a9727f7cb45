import { checkInteger, checkNumber, RoutingError } from '../errors.ts';
import type { Graph } from '../graph/graph.ts';
import { boolean, checker, number, type OptionsOf, type } from '../options.ts';
import { DistanceBound, type Heuristic, type Metric } from './heuristics.ts';
import { Search } from './search.ts';

/** The user's estimate of the cost from `vertex` to `target`. Paths are optimal if it never overestimates. */
export type HeuristicFunction = (vertex: number, target: number) => number;

const HEURISTICS = ['haversine', 'euclidean', 'manhattan', 'none'];
const OPTIONS = {
  /** Default: `euclidean` if the graph has coordinates, else `none`. */
  heuristic: type<Metric | 'none' | HeuristicFunction>(
    `a function, or one of ${HEURISTICS.join(', ')}`,
    (value) => typeof value === 'function' || HEURISTICS.includes(value as string),
  )(),
  /** 0 is Dijkstra's algorithm; above 1 is faster and at most this factor too dear. */
  heuristicWeight: number(0)({ default: 1 }),
  /** Keeps an admissible but inconsistent heuristic exact. Default: on for a function; the built-in ones never need it. */
  reopen: boolean(),
  /** Stops when the target is first seen. Inexact. */
  stopAtFirstSight: boolean({ default: false }),
};
export type ShortestPathOptions = OptionsOf<typeof OPTIONS>;
const checkOptions = checker('shortestPath', OPTIONS);

export interface ShortestPath {
  cost: number;
  vertices: number[];
  /** False when the options allow a path that is not the cheapest. */
  exact: boolean;
  settledVertices: number;
}

interface Tools {
  search: Search;
  bounds: Partial<Record<Metric, DistanceBound>>;
}

const toolsOf = (graph: Graph): Tools => ({ search: new Search(graph), bounds: {} });

/** The cheapest path between two vertices, by A*. Throws `NoRoute` if there is none. */
export function shortestPath(graph: Graph, from: number, to: number, options: ShortestPathOptions = {}): ShortestPath {
  checkInteger('The start vertex', from, 0, graph.vertexCount - 1);
  checkInteger('The target vertex', to, 0, graph.vertexCount - 1);
  const {
    heuristic = graph.coordinates ? 'euclidean' : 'none',
    stopAtFirstSight,
    heuristicWeight,
  } = checkOptions(options);
  const isOwn = typeof heuristic === 'function';
  const { reopen = isOwn } = options;

  const tools = graph.cache.get(toolsOf);
  const path = tools.search.run([{ vertex: from, cost: 0 }], [{ vertex: to, cost: 0 }], {
    heuristic: isOwn ? ownHeuristic(heuristic, to) : builtInHeuristic(graph, tools, heuristic),
    heuristicWeight,
    reopen,
    stopAtFirstSight,
    queuesEveryVertex: true,
  });
  if (!path) throw new RoutingError('NoRoute', `No chain of arcs leads from vertex ${from} to vertex ${to}.`);

  const isGuided = heuristic !== 'none' && heuristicWeight > 0;
  return {
    cost: path.cost,
    vertices: [from, ...path.arcs.map((arc) => graph.head[arc])],
    exact: !stopAtFirstSight && (!isGuided || (heuristicWeight <= 1 && (reopen || !isOwn))),
    settledVertices: tools.search.settledCount,
  };
}

function builtInHeuristic(graph: Graph, tools: Tools, metric: Metric | 'none'): Heuristic | undefined {
  if (metric === 'none') return undefined;
  tools.bounds[metric] ??= new DistanceBound(graph, metric);
  return tools.bounds[metric];
}

function ownHeuristic(estimate: HeuristicFunction, target: number): Heuristic {
  return {
    aim() {},
    estimate(vertex) {
      const value = estimate(vertex, target);
      return value >= 0 ? value : checkNumber(`The heuristic at vertex ${vertex}`, value, 0);
    },
  };
}
