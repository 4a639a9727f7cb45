import { expect, test, vi } from 'vitest';
import { Graph } from '../../src/graph/graph.ts';
import { validatedCost } from '../../src/graph/path.ts';
import { buildHierarchy } from '../../src/hierarchy/build.ts';
import { HierarchyQuery } from '../../src/hierarchy/query/query.ts';
import { buildTransit } from '../../src/hierarchy/query/transit.ts';
import { TransitQuery } from '../../src/hierarchy/query/transit-query.ts';
import { Random } from '../../src/random.ts';
import { Search } from '../../src/search/search.ts';

const QUERIES = 200;

/** Arcs between places at most `reach` apart on a square, with loops, parallel arcs, ties and weights of zero. */
function randomGraph(random, size, degree, reach) {
  const coordinates = Array.from({ length: size * size }, (_, i) => [i % size, Math.floor(i / size)]);
  const near = (at) => Math.max(0, Math.min(size - 1, at - reach + random.below(2 * reach + 1)));
  const arcs = coordinates.flatMap(([x, y], tail) =>
    Array.from({ length: degree }, () => [
      tail,
      near(x) + size * near(y),
      reach > 1 ? 20 + random.below(3) : random.below(9),
    ]),
  );
  return Graph.fromArcs(arcs, { coordinates });
}

/** Checks random queries against Dijkstra's algorithm, and counts their kinds. */
function check(graph, random) {
  const hierarchy = buildHierarchy(graph);
  const query = new HierarchyQuery(hierarchy);
  const fallback = vi.spyOn(query, 'runPacked');
  const transit = buildTransit(hierarchy, graph.coordinates);
  const transitQuery = new TransitQuery(query, transit);
  const dijkstra = new Search(graph);
  const terminals = () =>
    Array.from({ length: 1 + random.below(3) }, () => ({
      vertex: random.below(graph.vertexCount),
      cost: random.below(9),
    }));
  let found = 0;
  for (let i = 0; i < QUERIES; i++) {
    const [sources, targets] = [terminals(), terminals()];
    const path = transitQuery.runPacked(sources, targets);
    expect(path?.cost).toBe(dijkstra.run(sources, targets)?.cost);
    if (!path) continue;
    found++;
    expect(validatedCost(graph, { ...path, arcs: query.unpack(path.arcs) }, sources, targets)).toBe(path.cost);
  }
  return { found, near: fallback.mock.calls.length, transit };
}

test('paths by access nodes are valid and as cheap as those of Dijkstra', () => {
  const random = new Random(1);
  const runs = [1, 2, 3, 5, 8, 12, 20, 30].flatMap((size) =>
    [2, 4].map((degree) => check(randomGraph(random, size, degree, 1), random)),
  );
  for (const kind of ['found', 'near']) {
    const share = runs.reduce((sum, run) => sum + run[kind], 0) / runs.length / QUERIES;
    expect(share).toBeGreaterThan(0.1);
    expect(share).toBeLessThan(0.9);
  }
});

test('a vertex with too many access nodes is left to the hierarchy', () => {
  const random = new Random(2);
  const { transit, found } = check(randomGraph(random, 14, 12, 7), random);
  expect(transit.box.some((west, i) => i % 4 === 0 && west === -Infinity)).toBe(true);
  expect(found).toBeGreaterThan(QUERIES / 2);
});
