// The places through which a route could pass at little extra cost.

import { hierarchyOf, hierarchyQueryOf } from '../../engine/hierarchies.ts';
import type { QueryGraph } from '../../engine/query-graph.ts';
import type { Path, Terminal } from '../../graph/path.ts';
import { Corridor } from '../../hierarchy/query/corridor.ts';
import { DONE, ShortestPathTree } from '../../search/shortest-path-tree.ts';
import { type Approach, AT_VERTEX, type Departure } from '../../snap/terminals.ts';

type Way = Omit<Path, 'cost'>;

/** The cheapest ways from one route's start, and to its end. Costs above the limit may come out too high. */
export interface Trees {
  /** The vertices worth asking about. */
  vertices: number[];
  costTo(vertex: number): number;
  costFrom(vertex: number): number;
  pathTo(vertex: number): Omit<Way, 'target'>;
  pathFrom(vertex: number): Omit<Way, 'source'>;
}

/** A vertex to pass; or a long road beside it, which needs no junction on it to be an alternative. */
export interface Via {
  vertex: number;
  road?: { directedEdge: number; path(): Path };
  /** The cost from the route's start to where the via begins, and to where it ends. */
  begin: number;
  end: number;
  /** Of the cheapest route through it. */
  cost: number;
}

export interface Ends {
  sources: Departure[];
  targets: Approach[];
}

/** The vias whose routes cost `limit` or less. A road is long from `longWeight` on. */
export function viasIn({ arrays }: QueryGraph, trees: Trees, ends: Ends, limit: number, longWeight: number): Via[] {
  const { firstArc, head, weight, arcEdge, edgeWeight } = arrays;
  const vias: Via[] = [];
  const addRoad = (
    vertex: number,
    directedEdge: number,
    begin: number,
    end: number,
    rest: number,
    way: () => Way,
  ): void => {
    const cost = end + rest;
    if (cost <= limit)
      vias.push({ vertex, road: { directedEdge, path: () => ({ ...way(), cost }) }, begin, end, cost });
  };
  for (const vertex of trees.vertices) {
    const begin = trees.costTo(vertex);
    const cost = begin <= limit ? begin + trees.costFrom(vertex) : Infinity;
    if (cost > limit) continue;
    vias.push({ vertex, road: undefined, begin, end: begin, cost });
    for (let arc = firstArc[vertex]; arc < firstArc[vertex + 1]; arc++) {
      if (edgeWeight[arcEdge[arc]] < longWeight) continue;
      const way = (): Way => joined(trees.pathTo(vertex), [arc], trees.pathFrom(head[arc]));
      addRoad(vertex, arcEdge[arc], begin, begin + weight[arc], trees.costFrom(head[arc]), way);
    }
  }
  for (const [source, { vertex, directedEdge, cost }] of ends.sources.entries()) {
    const way = (): Way => ({ ...trees.pathFrom(vertex), source });
    if (cost >= longWeight) addRoad(vertex, directedEdge, 0, cost, trees.costFrom(vertex), way);
  }
  for (const [target, { vertex, arc, cost, fraction }] of ends.targets.entries()) {
    if (arc === AT_VERTEX || fraction * edgeWeight[arcEdge[arc]] < longWeight) continue;
    const begin = trees.costTo(vertex);
    addRoad(vertex, arcEdge[arc], begin, begin + cost, 0, () => ({ ...trees.pathTo(vertex), target }));
  }
  return vias;
}

export function pathThrough(trees: Trees, { vertex, road, cost }: Via): Path {
  return road?.path() ?? { ...joined(trees.pathTo(vertex), [], trees.pathFrom(vertex)), cost };
}

function joined(there: Omit<Way, 'target'>, between: number[], onward: Omit<Way, 'source'>): Way {
  return { arcs: there.arcs.concat(between, onward.arcs), source: there.source, target: onward.target };
}

export function treesByHierarchy(
  queryGraph: QueryGraph,
  sources: Terminal[],
  targets: Terminal[],
  limit: number,
): Trees {
  const { corridor, vertexOf } = queryGraph.cache.get(corridorOf);
  const [forward, backward] = corridor.distances;
  const { rank } = hierarchyOf(queryGraph);
  const query = hierarchyQueryOf(queryGraph);
  return {
    vertices: corridor.run(sources, targets, limit).map((top) => vertexOf[top]),
    costTo: (vertex) => forward.costOf(rank[vertex]),
    costFrom: (vertex) => backward.costOf(rank[vertex]),
    pathTo(vertex) {
      const { arcs, terminal } = forward.trace(rank[vertex]);
      return { arcs: query.unpack(arcs), source: terminal };
    },
    pathFrom(vertex) {
      const { arcs, terminal } = backward.trace(rank[vertex]);
      return { arcs: query.unpack(arcs), target: terminal };
    },
  };
}

function corridorOf(queryGraph: QueryGraph): { corridor: Corridor; vertexOf: Uint32Array } {
  const hierarchy = hierarchyOf(queryGraph);
  const vertexOf = new Uint32Array(hierarchy.rank.length);
  for (let vertex = 0; vertex < vertexOf.length; vertex++) vertexOf[hierarchy.rank[vertex]] = vertex;
  return { corridor: new Corridor(hierarchy), vertexOf };
}

export function treesByDijkstra(
  { engine, arrays }: QueryGraph,
  sources: Terminal[],
  targets: Terminal[],
  limit: number,
): Trees {
  const outward = ShortestPathTree.of(engine.roads.graph, 'outward');
  const inward = ShortestPathTree.of(engine.roads.graph, 'inward');
  inward.start(targets, arrays.weight);
  while (inward.next(limit) !== DONE);
  outward.start(sources, arrays.weight);
  const vertices: number[] = [];
  for (let vertex = outward.next(limit); vertex !== DONE; vertex = outward.next(limit)) vertices.push(vertex);
  return {
    vertices,
    costTo: (vertex) => outward.costOf(vertex),
    costFrom: (vertex) => inward.costOf(vertex),
    pathTo(vertex) {
      const arcs: number[] = [];
      return { source: outward.trace(vertex, arcs), arcs: arcs.reverse() };
    },
    pathFrom(vertex) {
      const arcs: number[] = [];
      return { target: inward.trace(vertex, arcs), arcs };
    },
  };
}
