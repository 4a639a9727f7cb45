import { type Groups, groupBy } from '../arrays.ts';
import type { Levels } from './contacts.ts';
import { type Lines, LineWriter, rootOf } from './lines.ts';
import type { Network } from './network.ts';
import { levelOf } from './tags.ts';

/** The parts of a Network that no road of any kind connects. */
export interface Islands {
  /** The island of each edge. Island 0 is the longest, and the others follow by length. */
  ofEdge: Uint32Array;
  edges: Groups;
  meters: number[];
}

export function islandsOf(network: Network): Islands {
  return network.cache.get(findIslands);
}

function findIslands({ arrays: { origin, edgeMeters }, edgeCount, junctionCount }: Network): Islands {
  const parent = new Uint32Array(junctionCount).map((_, junction) => junction);
  for (let edge = 0; edge < edgeCount; edge++) {
    parent[rootOf(parent, origin[2 * edge + 1])] = rootOf(parent, origin[2 * edge]);
  }
  const meters = new Float64Array(junctionCount);
  for (let edge = 0; edge < edgeCount; edge++) meters[rootOf(parent, origin[2 * edge])] += edgeMeters[edge];
  const roots = parent.filter((root, junction) => root === junction).sort((a, b) => meters[b] - meters[a] || a - b);
  const islandOfRoot = new Uint32Array(junctionCount);
  for (let island = 0; island < roots.length; island++) islandOfRoot[roots[island]] = island;
  const ofEdge = new Uint32Array(edgeCount).map((_, edge) => islandOfRoot[rootOf(parent, origin[2 * edge])]);
  return { ofEdge, edges: groupBy(ofEdge, roots.length), meters: Array.from(roots, (root) => meters[root]) };
}

/** Edges as lines again, one for each, so that what would join them can be looked for as an import does it. */
export function linesOf(
  network: Network,
  edges: Iterable<number>,
): { lines: Lines; levels: Levels; isLoose: Uint8Array } {
  const { points, edgeFirstPoint, edgeRoad, roadTags, origin, junctionFirstExit } = network.arrays;
  const writer = new LineWriter();
  const isLoose = new Uint8Array(points.length / 2);
  const addJunction = (directedEdge: number): void => {
    const [first, end] = [junctionFirstExit[origin[directedEdge]], junctionFirstExit[origin[directedEdge] + 1]];
    const point = network.firstPointOf(network.arrays.exits[first]);
    isLoose[point] = Number(end - first === 1);
    writer.addAlways(point);
  };
  for (const edge of edges) {
    addJunction(2 * edge);
    for (let point = edgeFirstPoint[edge] + 1; point < edgeFirstPoint[edge + 1] - 1; point++) writer.add(point);
    addJunction(2 * edge + 1);
    writer.end(edgeRoad[edge]);
  }
  const ofRoad = (road: number): number => levelOf(network.tagSets.get(roadTags[road]));
  return { lines: writer.finish(points), levels: { ofRoad }, isLoose };
}
