import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { strongComponents } from '../../src/graph/components.ts';
import { MinHeap } from '../../src/graph/heap.ts';
import { validatedCost } from '../../src/graph/path.ts';
import { ArcTotals } from '../../src/hierarchy/arc-totals.ts';
import { buildHierarchy } from '../../src/hierarchy/build.ts';
import { HierarchyQuery } from '../../src/hierarchy/query/query.ts';
import { Graph, shortestPath } from '../../src/index.ts';
import { Random } from '../../src/random.ts';
import { DistanceBound } from '../../src/search/heuristics.ts';
import { Search } from '../../src/search/search.ts';
import { naiveCost, searchCases } from '../helpers/arbitrary-graphs.ts';
import { failure } from '../helpers/maps.ts';

const only = (vertex) => [{ vertex, cost: 0 }];

describe('on random graphs', () => {
  test('Dijkstra, A* and the hierarchy cost the same as a naive reference, by valid paths', () => {
    let routed = 0;
    fc.assert(
      fc.property(searchCases, ({ graph, arcs, sources, targets }) => {
        const expected = naiveCost(arcs, sources, targets);
        const search = new Search(graph);
        const paths = [
          search.run(sources, targets),
          ...['haversine', 'euclidean', 'manhattan'].map((metric) =>
            search.run(sources, targets, { heuristic: new DistanceBound(graph, metric) }),
          ),
          new HierarchyQuery(buildHierarchy(graph)).run(sources, targets),
        ];
        for (const path of paths) {
          expect(path?.cost ?? Infinity).toBe(expected);
          if (path) expect(validatedCost(graph, path, sources, targets)).toBe(expected);
        }
        if (paths[0]?.arcs.length > 0) routed++;
      }),
      { seed: 1, numRuns: 1000 },
    );
    expect(routed).toBeGreaterThan(300);
  });

  test('an admissible but inconsistent heuristic stays exact', () => {
    fc.assert(
      fc.property(searchCases, fc.nat(), ({ graph, arcs, sources: [from], targets: [to] }, seed) => {
        const expected = naiveCost(arcs, only(from.vertex), only(to.vertex));
        fc.pre(expected < Infinity);
        const random = new Random(seed);
        const estimates = Array.from({ length: graph.vertexCount }, (_, vertex) =>
          Math.floor(Math.min(1e6, naiveCost(arcs, only(vertex), only(to.vertex))) * random.float()),
        );
        expect(shortestPath(graph, from.vertex, to.vertex, { heuristic: (vertex) => estimates[vertex] }).cost).toBe(
          expected,
        );
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  test('two vertices share a strong component exactly when each reaches the other', () => {
    fc.assert(
      fc.property(searchCases, ({ graph, arcs, sources: [a], targets: [b] }) => {
        const { component } = strongComponents(graph);
        const isMutual = naiveCost(arcs, [a], [b]) + naiveCost(arcs, [b], [a]) < Infinity;
        expect(component[a.vertex] === component[b.vertex]).toBe(isMutual);
        expect(arcs.every(([tail, head]) => component[tail] >= component[head])).toBe(true);
      }),
      { seed: 3, numRuns: 300 },
    );
  });

  test('the heap gives its items in order', () => {
    fc.assert(
      fc.property(fc.array(fc.option(fc.nat(50)), { maxLength: 900, size: 'max' }), (operations) => {
        const heap = new MinHeap();
        const sorted = [];
        for (const key of operations) {
          if (key !== null) heap.push(key, key);
          if (key !== null) sorted.splice(sorted.findLastIndex((other) => other <= key) + 1, 0, key);
          else if (sorted.length > 0) expect(heap.pop()).toBe(sorted.shift());
        }
        expect(heap.leastKey()).toBe(sorted[0] ?? Infinity);
      }),
      { seed: 4, numRuns: 40 },
    );
  });

  test("the heap's exchange is a pop and then a push", () => {
    const keys = fc.array(fc.nat(50), { minLength: 1, maxLength: 300, size: 'max' });
    fc.assert(
      fc.property(keys, keys, (first, later) => {
        const [fast, plain] = [new MinHeap(), new MinHeap()];
        for (const key of first) for (const heap of [fast, plain]) heap.push(key, key);
        for (const key of later) {
          expect(fast.exchange(key, key)).toBe(plain.pop());
          plain.push(key, key);
        }
        while (plain.size > 0) expect(fast.pop()).toBe(plain.pop());
        expect(fast.size).toBe(0);
      }),
      { seed: 4, numRuns: 30 },
    );
  });
});

describe('on a lattice with missing and one-way arcs', () => {
  const SIDE = 40;
  const random = new Random(5);
  const coordinates = Array.from({ length: SIDE * SIDE }, (_, vertex) => [vertex % SIDE, Math.floor(vertex / SIDE)]);
  const arcs = coordinates.flatMap(([x], vertex) =>
    [x > 0 ? vertex - 1 : -1, x < SIDE - 1 ? vertex + 1 : -1, vertex - SIDE, vertex + SIDE]
      .filter((other) => coordinates[other] && random.float() < 0.7)
      .map((other) => [vertex, other, 10 + random.below(6)]),
  );
  const graph = Graph.fromArcs(arcs, { coordinates });
  const search = new Search(graph);
  const pairs = Array.from({ length: 400 }, () => [only(random.below(SIDE * SIDE)), only(random.below(SIDE * SIDE))]);
  const costs = pairs.map(([from, to]) => search.run(from, to)?.cost);

  test('one reused hierarchy query agrees with Dijkstra, packed and unpacked', () => {
    const hierarchy = buildHierarchy(graph);
    const query = new HierarchyQuery(hierarchy);
    const totals = new ArcTotals(
      hierarchy,
      (arc) => graph.weight[arc],
      () => 1,
    );
    pairs.forEach(([from, to], i) => {
      const path = query.run(from, to);
      expect(path && validatedCost(graph, path, from, to)).toBe(costs[i]);
      const totalOf = (which) =>
        query.runPacked(from, to)?.arcs.reduce((sum, arc) => sum + totals.sums[totals.at(arc) + which], 0);
      expect([totalOf(0), totalOf(1)]).toEqual([costs[i], path?.arcs.length]);
    });
    expect(costs.filter(Boolean).length).toBeGreaterThan(250);
  });

  test('a heuristic weight saves work, and costs at most that factor', () => {
    const work = [0, 1, 2].map((heuristicWeight) =>
      pairs.reduce((sum, [[from], [to]], i) => {
        if (costs[i] === undefined) return sum;
        const path = shortestPath(graph, from.vertex, to.vertex, { heuristic: 'manhattan', heuristicWeight });
        expect(path.cost).toBeGreaterThanOrEqual(costs[i]);
        expect(path.cost).toBeLessThanOrEqual(Math.max(1, heuristicWeight) * costs[i]);
        expect(path.exact).toBe(heuristicWeight <= 1);
        return sum + path.settledVertices;
      }, 0),
    );
    expect(work[1]).toBeLessThan(work[0] / 2);
    expect(work[2]).toBeLessThan(work[1] / 2);
  });
});

describe('shortestPath', () => {
  const graph = Graph.fromArcs([
    [0, 1, 10],
    [0, 4, 15],
    [1, 2, 15],
    [1, 3, 2],
    [2, 5, 5],
    [3, 2, 1],
    [3, 5, 12],
    [4, 5, 10],
  ]);

  test('is exact by default, and says so when it stops at first sight', () => {
    expect(shortestPath(graph, 0, 5)).toMatchObject({ cost: 18, vertices: [0, 1, 3, 2, 5], exact: true });
    expect(shortestPath(graph, 0, 5, { stopAtFirstSight: true })).toMatchObject({ cost: 24, exact: false });
    expect(shortestPath(graph, 2, 2)).toMatchObject({ cost: 0, vertices: [2] });
  });

  test('needs reopening for an inconsistent heuristic', () => {
    const diamond = Graph.fromArcs([
      [0, 1, 1],
      [0, 2, 3],
      [1, 2, 1],
      [2, 3, 5],
    ]);
    const heuristic = (vertex) => (vertex === 1 ? 6 : 0);
    expect(shortestPath(diamond, 0, 3, { heuristic })).toMatchObject({ cost: 7, exact: true });
    expect(shortestPath(diamond, 0, 3, { heuristic, reopen: false })).toMatchObject({ cost: 8, exact: false });
  });

  test('takes fractional weights, in any unit beside the coordinates', () => {
    const coordinates = [
      [0, 0],
      [500, 900],
      [1000, 0],
    ];
    const small = Graph.fromArcs(
      [
        [0, 2, 0.5],
        [0, 1, 0.125],
        [1, 2, 0.25],
      ],
      { coordinates },
    );
    expect(shortestPath(small, 0, 2, { heuristic: 'manhattan' })).toMatchObject({ cost: 0.375, vertices: [0, 1, 2] });
  });

  test.each([
    [() => shortestPath(graph, 5, 0), 'NoRoute', /vertex 5 to vertex 0/],
    [() => shortestPath(graph, 0, 6), 'InvalidInput', /is 6; expected a whole number from 0 to 5/],
    [() => shortestPath(graph, 0, 5, { heuristic: 'manhattan' }), 'InvalidInput', /no coordinates/],
    [() => shortestPath(graph, 0, 5, { heuristic: () => Number.NaN }), 'InvalidInput', /vertex 0 is NaN/],
    [() => Graph.fromArcs([[0, 1, -1]]), 'InvalidInput', /weight of arc 0 is -1/],
    [() => Graph.fromArcs([[0, 1, 1]], { coordinates: [[0, 0], [1]] }), 'InvalidInput', /vertex 1/],
    [() => Graph.fromArcs([[0, 4294967297, 1]]), 'TooBig', /Number the vertices/],
  ])('names the cause of failure %#', (action, code, message) => {
    expect(failure(action)).toMatchObject({ code, message: expect.stringMatching(message) });
  });
});
