import { describe, expect, test } from 'vitest';
import { Graph } from '../../src/graph/graph.ts';
import { validatedCost } from '../../src/graph/path.ts';
import { ArcTotals } from '../../src/hierarchy/arc-totals.ts';
import { buildHierarchy } from '../../src/hierarchy/build.ts';
import { customize } from '../../src/hierarchy/customize/customization.ts';
import { recustomize } from '../../src/hierarchy/customize/partial.ts';
import { prune } from '../../src/hierarchy/customize/prune.ts';
import { Topology } from '../../src/hierarchy/customize/topology.ts';
import { BACKWARD, FORWARD, NONE } from '../../src/hierarchy/hierarchy.ts';
import { Buckets } from '../../src/hierarchy/matrix/buckets.ts';
import { totalsVector } from '../../src/hierarchy/matrix/totals.ts';
import { orderOf } from '../../src/hierarchy/order/order.ts';
import { packHierarchy } from '../../src/hierarchy/pack.ts';
import { Corridor } from '../../src/hierarchy/query/corridor.ts';
import { Distances } from '../../src/hierarchy/query/distances.ts';
import { HierarchyQuery } from '../../src/hierarchy/query/query.ts';
import { buildTransit } from '../../src/hierarchy/query/transit.ts';
import { TransitQuery } from '../../src/hierarchy/query/transit-query.ts';
import { PartialHierarchy, unpackHierarchy } from '../../src/hierarchy/unpack.ts';
import { Random } from '../../src/random.ts';
import { Search } from '../../src/search/search.ts';
import { lattice, randomWeight, streetGrid, townWithBans, wheel } from './graphs.ts';

const POINTS = 5;

const GRAPHS = {
  'turn bans': (random) => townWithBans(random, 3 + random.below(7)),
  'turn bans and no junction array': (random) => new Graph({ ...townWithBans(random, 6), junction: undefined }),
  'loops and parallel arcs': (random) => lattice(random, 2 + random.below(14), 4),
  'many separate parts': (random) => lattice(random, 1 + random.below(9), 1),
  'equal coordinates': (random) => lattice(random, 9, 3, () => [1, 1]),
  'no coordinates': (random) => lattice(random, 9, 3, null),
  'a junction of many roads': (random) => wheel(5 + random.below(20)),
};

/** Checks every kind of query against Dijkstra's algorithm, and returns how many pairs had a route. */
function check(graph, weight, hierarchy, random) {
  const dijkstra = new Search(new Graph({ ...graph, weight }));
  const costBetween = (from, to) => dijkstra.run(from, to)?.cost ?? Infinity;
  // With twice and three times the cost as length and duration, the totals are known whichever path wins a tie.
  const measured = (vertex, cost) => ({ vertex, cost, meters: 2 * cost, seconds: 3 * cost });
  const point = () =>
    Array.from({ length: 1 + random.below(3) }, () => measured(random.below(graph.vertexCount), random.below(9)));
  const [sources, targets] = [0, 1].map(() => Array.from({ length: POINTS }, point));
  const expected = sources.map((from) => targets.map((to) => costBetween(from, to)));

  const query = new HierarchyQuery(hierarchy);
  const transit = buildTransit(hierarchy, graph.coordinates ?? new Float64Array(2 * graph.vertexCount));
  for (const search of [query, new TransitQuery(query, transit)]) {
    const costs = sources.map((from) =>
      targets.map((to) => {
        const path = search.runPacked(from, to);
        if (!path) return Infinity;
        expect(validatedCost(graph, { ...path, arcs: query.unpack(path.arcs) }, from, to, weight)).toBe(path.cost);
        return path.cost;
      }),
    );
    expect(costs).toEqual(expected);
  }

  const times = (factor) => (arc) => factor * weight[arc];
  const buckets = new Buckets(hierarchy, new ArcTotals(hierarchy, times(2), times(3)));
  const vector = totalsVector(POINTS);
  for (const side of [FORWARD, BACKWARD]) {
    const [stored, read] = side === FORWARD ? [sources, targets] : [targets, sources];
    buckets.fill(side, stored);
    read.forEach((terminals, i) => {
      buckets.read(terminals, vector);
      const costs = side === FORWARD ? expected.map((row) => row[i]) : expected[i];
      expect([...vector.cost]).toEqual(costs);
      const totals = costs.flatMap((cost, j) => (cost < Infinity ? [vector.meters[j] / 2, vector.seconds[j] / 3] : []));
      expect(totals).toEqual(costs.flatMap((cost) => (cost < Infinity ? [cost, cost] : [])));
    });

    const distances = new Distances(hierarchy, side);
    for (const terminals of stored.slice(0, 2)) {
      distances.start(terminals);
      for (const [{ vertex }] of read) {
        const other = [{ vertex, cost: 0 }];
        const cost = side === FORWARD ? costBetween(terminals, other) : costBetween(other, terminals);
        expect(distances.costOf(hierarchy.rank[vertex])).toBe(cost);
      }
    }
  }
  checkCorridor(hierarchy, graph, weight, sources[0], targets[0], costBetween);
  return expected.flat().filter((cost) => cost < Infinity).length;
}

/** Each of the top ranks is in the corridor exactly if a path through it keeps the limit, and has its true paths. */
function checkCorridor(hierarchy, graph, weight, sources, targets, costBetween) {
  const limit = 1.3 * costBetween(sources, targets);
  if (limit === Infinity) return;
  const corridor = new Corridor(hierarchy, 12);
  const ranks = corridor.run(sources, targets, limit);
  const query = new HierarchyQuery(hierarchy);
  hierarchy.rank.forEach((rank, vertex) => {
    const isTop = rank >= graph.vertexCount - 12;
    if (!isTop && !ranks.includes(rank)) return;
    const here = [{ vertex, cost: 0 }];
    const costs = [costBetween(sources, here), costBetween(here, targets)];
    if (isTop) expect(ranks.includes(rank)).toBe(costs[0] + costs[1] <= limit);
    if (costs[0] + costs[1] > limit) return;
    const traced = corridor.distances.map((distances, side) => {
      const { arcs, terminal } = distances.trace(rank);
      return query.unpack(arcs).reduce((sum, arc) => sum + weight[arc], [sources, targets][side][terminal].cost);
    });
    expect(traced).toEqual(costs);
  });
}

describe.each(Object.entries(GRAPHS))('on graphs with %s', (_, graphFor) => {
  test('any weights give the answers of Dijkstra, pruned or not, after any run of partial updates', () => {
    const random = new Random(1);
    let [routed, asked] = [0, 0];
    for (let run = 0; run < 6; run++) {
      const graph = graphFor(random);
      const topology = new Topology(graph, orderOf(graph));
      const anyWeight = () => (random.below(8) === 0 ? Infinity : randomWeight(random));
      let customization = customize(topology, run % 2 ? graph.weight.map(anyWeight) : graph.weight);
      for (const changes of [0, 1, 3, 20, 2, graph.arcCount]) {
        const weight = customization.inputWeight.slice();
        for (let i = 0; i < changes; i++) weight[random.below(weight.length)] = random.pick([Infinity, anyWeight(), 0]);
        const [base, before] = [customization, customization.weight.join()];
        customization = recustomize(base, weight);
        expect(base.weight.join()).toBe(before);
        expect(customization.weight.join()).toBe(customize(topology, weight).weight.join());
        routed += check(graph, weight, customization, random) + check(graph, weight, prune(customization), random);
        asked += 2 * POINTS ** 2;
      }
    }
    expect(routed / asked).toBeGreaterThan(0.15);
  });

  test('a hierarchy that is unpacked in part gives the very paths of the whole', () => {
    const random = new Random(5);
    const graph = graphFor(random);
    const built = buildHierarchy(graph);
    const [packed, whole] = [packHierarchy(built), new HierarchyQuery(built)];
    for (let i = 0; i < 40; i++) {
      const [from, to] = [0, 1].map(() => [{ vertex: random.below(graph.vertexCount), cost: 0 }]);
      const partial = new PartialHierarchy(packed, graph);
      for (const [{ vertex }] of [from, to]) partial.restoreAbove(vertex);
      expect(new HierarchyQuery(partial).run(from, to)).toEqual(whole.run(from, to));
    }
  });

  test('a hierarchy is built the same each time, and unpacks as it was packed', () => {
    const graph = graphFor(new Random(2));
    const [built, unpacked] = [buildHierarchy(graph), unpackHierarchy(packHierarchy(buildHierarchy(graph)), graph)];
    for (const name of ['rank', 'parent', 'firstArc', 'upper', 'weight', 'children', 'coreSize']) {
      expect(String(unpacked[name])).toBe(String(built[name]));
    }
  });
});

test('pruning keeps exactly the arcs that are cheapest paths', () => {
  const graph = lattice(new Random(3), 10, 4);
  const customization = customize(new Topology(graph, orderOf(graph)), graph.weight);
  const { firstArc, upper, weight, rank } = customization;
  const at = (own) => [{ vertex: rank.indexOf(own), cost: 0 }];
  const dijkstra = new Search(graph);
  const cheapest = [...weight].filter((cost, arc) => {
    const list = firstArc.findLastIndex((first) => first <= arc);
    const ends = [at(list >> 1), at(upper[arc])];
    return cost === dijkstra.run(...(list & 1 ? ends.reverse() : ends)).cost;
  });
  expect([...prune(customization).weight]).toEqual(cheapest);
  expect(cheapest.length).toBeLessThan(weight.length);
});

test('sums too large to be exact lose no route', () => {
  const random = new Random(4);
  const shape = lattice(random, 12, 5);
  const graph = new Graph({ ...shape, weight: shape.weight.map(() => random.pick([1, 3, 2 ** 53 - 1, 1e17 / 3])) });
  const [query, dijkstra] = [new HierarchyQuery(buildHierarchy(graph)), new Search(graph)];
  for (let i = 0; i < 300; i++) {
    const [from, to] = [0, 1].map(() => [{ vertex: random.below(graph.vertexCount), cost: 1 }]);
    const [path, best] = [query.run(from, to), dijkstra.run(from, to)];
    expect(path === undefined).toBe(best === undefined);
    if (path) expect(validatedCost(graph, path, from, to) / best.cost).toBeCloseTo(1, 10);
  }
});

describe('the order', () => {
  const heightOf = ({ parent }) => {
    const depth = new Int32Array(parent.length);
    for (let rank = parent.length - 1; rank >= 0; rank--)
      depth[rank] = parent[rank] === NONE ? 1 : depth[parent[rank]] + 1;
    return depth.reduce((most, own) => Math.max(most, own), 0);
  };

  test('of a long road is shallow', () => {
    const arcs = Array.from({ length: 20_000 }, (_, i) => [(i >> 1) + (i & 1), (i >> 1) + 1 - (i & 1), 1]);
    expect(heightOf(orderOf(Graph.fromArcs(arcs)))).toBeLessThan(30);
  });

  test('of a street grid is as deep as a few of its sides', () => {
    expect(heightOf(orderOf(streetGrid(32)))).toBeLessThan(8 * 32);
  });

  test('serves a graph with more ranks than it sorts by importance', () => {
    const [graph, random] = [streetGrid(36), new Random(5)];
    expect(graph.vertexCount).toBeGreaterThan(4096);
    expect(check(graph, graph.weight, buildHierarchy(graph), random)).toBe(POINTS ** 2);
  });

  test('of no vertices is empty', () => {
    expect(packHierarchy(buildHierarchy(Graph.fromArcs([]))).rank).toHaveLength(0);
  });
});
