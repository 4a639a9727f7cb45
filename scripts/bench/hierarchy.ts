// The phases of the hierarchy on the car's graph, each timed the first time that it runs, and then its queries.
// Usage: npm run bench -- hierarchy [map | grid | junction]
import { open, SAMPLE_MAP } from 'wayloom/node';
import { Graph } from '../../src/graph/graph.ts';
import { customize } from '../../src/hierarchy/customize/customization.ts';
import { recustomize } from '../../src/hierarchy/customize/partial.ts';
import { prune } from '../../src/hierarchy/customize/prune.ts';
import { Topology } from '../../src/hierarchy/customize/topology.ts';
import { orderOf } from '../../src/hierarchy/order/order.ts';
import { packHierarchy } from '../../src/hierarchy/pack.ts';
import { HierarchyQuery } from '../../src/hierarchy/query/query.ts';
import { unpackHierarchy } from '../../src/hierarchy/unpack.ts';
import { Random } from '../../src/random.ts';
import { formatTable } from '../../src/report/text.ts';
import { streetGrid, wheel } from '../../test/hierarchy/graphs.ts';

const ROUTES = 5000;
const map = process.argv[2] ?? SAMPLE_MAP;
const drawn = { grid: () => streetGrid(80), junction: () => wheel(300) }[map];
const graph = drawn ? new Graph(drawn()) : (await open(map)).engine.roads.graph;
const random = new Random(1);
const table = [['Phase', 'ms', 'MB']];

function timed(name, run, count = 1) {
  const start = performance.now();
  const result = run();
  const ms = (performance.now() - start) / count;
  table.push([name, ms.toFixed(count > 1 ? 3 : 1), result?.byteLength ? (result.byteLength / 1e6).toFixed(1) : '']);
  return result;
}

function route(hierarchy, count = 1) {
  const query = new HierarchyQuery(hierarchy);
  const anywhere = () => [{ vertex: random.below(graph.vertexCount), cost: 0 }];
  for (let i = 0; i < count; i++) query.run(anywhere(), anywhere());
}

const order = timed('Order', () => orderOf(graph));
const topology = timed('Topology', () => new Topology(graph, order));
const base = timed('Customize', () => customize(topology, graph.weight));
const pruned = timed('Prune', () => prune(base));
const packed = timed('Pack', () => packHierarchy(pruned));
table.at(-1)[2] = (Object.values(packed).reduce((sum, { byteLength }) => sum + byteLength, 0) / 1e6).toFixed(1);
timed('Unpack, and a route', () => route(unpackHierarchy(packed, graph)));
for (const count of [10, 10, 100, 100, 1000]) {
  const weight = graph.weight.slice();
  for (let i = 0; i < count; i++) weight[random.below(weight.length)] = Infinity;
  timed(`Close ${count} arcs, and a route`, () => route(recustomize(base, weight)));
}
const slower = graph.weight.map((weight) => Math.ceil(weight * (1 + random.float())));
timed('New weights, and a route', () => route(recustomize(base, slower)));
for (const [name, hierarchy] of Object.entries({ pruned, 'not pruned': recustomize(base, graph.weight) })) {
  route(hierarchy, ROUTES);
  timed(`A route, ${name}`, () => route(hierarchy, ROUTES), ROUTES);
}
console.log(`${graph.vertexCount} vertices; ${topology.upper.length} arcs, ${pruned.upper.length} once pruned`);
console.log(formatTable(table));
