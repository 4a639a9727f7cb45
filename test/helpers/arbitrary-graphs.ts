import fc from 'fast-check';
import { Graph } from '../../src/index.ts';

/** Directed graphs with parallel arcs, loops, zero and huge weights and separate parts, and two sets of terminals. */
export const searchCases = fc.integer({ min: 1, max: 40 }).chain((vertexCount) => {
  const vertex = fc.nat(vertexCount - 1);
  const weight = fc.oneof({ weight: 8, arbitrary: fc.nat(20) }, { weight: 1, arbitrary: fc.constantFrom(0, 2 ** 40) });
  const terminals = fc.array(fc.record({ vertex, cost: fc.nat(9) }), { minLength: 1, maxLength: 3 });
  const position = fc.tuple(fc.nat(9), fc.nat(9));
  return fc
    .record({
      arcs: fc.array(fc.tuple(vertex, vertex, weight), {
        minLength: vertexCount >> 1,
        maxLength: 4 * vertexCount,
        size: 'max',
      }),
      coordinates: fc.array(position, { minLength: vertexCount, maxLength: vertexCount }),
      sources: terminals,
      targets: terminals,
    })
    .map((input) => ({ ...input, graph: Graph.fromArcs(input.arcs, { coordinates: input.coordinates }) }));
});

/** Relaxes every arc until nothing changes. */
export function naiveCost(arcs, sources, targets) {
  const costs = new Map();
  const costOf = (vertex) => costs.get(vertex) ?? Infinity;
  for (const { vertex, cost } of sources) costs.set(vertex, Math.min(cost, costOf(vertex)));
  for (let changed = true; changed; ) {
    changed = false;
    for (const [tail, head, weight] of arcs) {
      if (costOf(tail) + weight >= costOf(head)) continue;
      costs.set(head, costOf(tail) + weight);
      changed = true;
    }
  }
  return Math.min(...targets.map(({ vertex, cost }) => costOf(vertex) + cost));
}
