import { Graph } from '../../src/graph/graph.ts';
import { Router } from '../../src/index.ts';
import { NetworkBuilder } from '../../src/network/builder.ts';

/** Mostly small numbers, so that ties and zeros are common. */
export const randomWeight = (random) => (random.below(30) === 0 ? 2 ** 40 : random.below(12));

/** Arcs between near places on a square, with loops, parallel arcs and separate parts. `place` gives coordinates. */
export function lattice(random, size, degree, place = (x, y) => [x, y]) {
  const places = Array.from({ length: size * size }, (_, i) => [i % size, Math.floor(i / size)]);
  const near = (at) => Math.max(0, Math.min(size - 1, at - 1 + random.below(3)));
  const arcs = places.flatMap(([x, y], tail) =>
    Array.from({ length: degree }, () => [tail, near(x) + size * near(y), randomWeight(random)]),
  );
  const coordinates = place ? places.map(([x, y]) => place(x, y)) : undefined;
  return Graph.fromArcs(arcs, { coordinates, vertexCount: size * size });
}

/** A car's graph of two-node roads. `bans` are walks, as lists of indexes into `roads`. */
function compiled(positions, roads, bans = []) {
  const builder = new NetworkBuilder('test');
  for (const [x, y] of positions) builder.addNode(x / 1000, y / 1000);
  for (const { nodes, tags } of roads) {
    builder.addLine(builder.roads.add(0, builder.roads.tagSet({ highway: 'residential', ...tags })), nodes);
  }
  for (const { walk, viaNode } of bans) {
    const via = walk.length === 2 ? { viaNode, viaRoads: [] } : { viaRoads: walk.slice(1, -1) };
    builder.addRestriction({ tags: { restriction: 'no_x' }, from: [walk[0]], to: [walk.at(-1)], ...via });
  }
  return Router.fromNetwork(builder.build(), { profile: 'car' }).engine.roads.graph;
}

function gridRoads(size) {
  return Array.from({ length: size * size }, (_, node) => node).flatMap((node) =>
    [node % size < size - 1 ? node + 1 : Infinity, node + size]
      .filter((other) => other < size * size)
      .map((other) => ({ nodes: [node, other] })),
  );
}

export function streetGrid(size) {
  return compiled(
    Array.from({ length: size * size }, (_, i) => [i % size, Math.floor(i / size)]),
    gridRoads(size),
  );
}

/** Roads from one junction to a ring. */
export function wheel(spokes) {
  const rim = Array.from({ length: spokes }, (_, i) => (2 * Math.PI * i) / spokes);
  return compiled(
    [[0, 0], ...rim.map((angle) => [20 * Math.cos(angle), 20 * Math.sin(angle)])],
    rim.flatMap((_, i) => [{ nodes: [0, i + 1] }, { nodes: [i + 1, ((i + 1) % spokes) + 1] }]),
  );
}

/** A crooked grid with gaps, one-way, doubled and looped roads, and bans on turns and on longer walks. */
export function townWithBans(random, size) {
  const positions = Array.from({ length: size * size }, (_, i) => [
    (i % size) + 0.4 * random.float(),
    Math.floor(i / size) + 0.4 * random.float(),
  ]);
  const tags = () => ({
    highway: random.pick(['residential', 'primary']),
    oneway: random.pick(['no', 'no', 'no', 'no', 'yes', '-1']),
  });
  const roads = gridRoads(size)
    .filter(() => random.float() < 0.85)
    .map(({ nodes }) => ({ nodes, tags: tags() }));
  const bans = roads.flatMap(({ nodes: [, viaNode] }, first) => {
    const second = roads.findIndex(({ nodes }) => nodes[0] === viaNode);
    if (second < 0 || random.float() < 0.7) return [];
    const third = roads.findLastIndex(({ nodes }) => nodes[0] === roads[second].nodes[1]);
    return [{ walk: third >= 0 && random.float() < 0.4 ? [first, second, third] : [first, second], viaNode }];
  });
  for (let i = 0; i < size; i++) {
    const [from, to] = random.pick(roads).nodes;
    const bend = (dx, dy) => positions.push([positions[from][0] + dx, positions[from][1] + dy]) - 1;
    roads.push({ nodes: [from, bend(0.3, 0.2), to] }, { nodes: [from, bend(-0.2, 0.1), bend(-0.1, 0.2), from] });
  }
  return compiled(positions, roads, bans);
}
