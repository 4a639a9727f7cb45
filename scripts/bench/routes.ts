// router.route(), with snapping and geometry, beside ngraph.path's nba on the same roads and pairs.
// Usage: npm run bench -- routes [map]
import createGraph from 'ngraph.graph';
import ngraphPath from 'ngraph.path';
import { open, SAMPLE_MAP } from 'wayloom/node';
import { openRoadsOf } from '../../src/engine/query-graph.ts';
import { IN_MAIN, reachabilityOf } from '../../src/engine/reachability.ts';
import { EARTH_RADIUS_METERS, writeUnitVector } from '../../src/geo/sphere.ts';
import { metersBetween } from '../../src/network/shape.ts';
import { Random } from '../../src/random.ts';
import { formatTable } from '../../src/report/text.ts';

const PAIRS = 200;
const ROUNDS = 3;
const router = await open(process.argv[2] ?? SAMPLE_MAP, { profile: 'any', minimize: 'distance' });
const { network, roads } = router.engine;
const { points, edgeFirstPoint, origin, roadFixedWeight, edgeRoad } = network.arrays;
const isDirected = roadFixedWeight.length > 0;

// The peer gets every shape point as a node, as its users give it, and the quickest bound that is still exact.
const graph = createGraph({ multigraph: true });
let weightPerMeter = Infinity;
for (let edge = 0; edge < network.edgeCount; edge++) {
  if (roads.arrays.edgeWeight[2 * edge] === Infinity) continue;
  const [first, last] = [edgeFirstPoint[edge], edgeFirstPoint[edge + 1] - 1];
  const nodeOf = (point) => {
    const id =
      point === first || point === last ? origin[2 * edge + Number(point === last)] : network.junctionCount + point;
    const place = [0, 0, 0];
    writeUnitVector(points[2 * point], points[2 * point + 1], place, 0);
    graph.addNode(id, place);
    return id;
  };
  for (let point = first; point < last; point++) {
    const meters = metersBetween(points, point, point + 1);
    const weight = isDirected ? roadFixedWeight[edgeRoad[edge]] : meters;
    if (meters > 0) weightPerMeter = Math.min(weightPerMeter, weight / meters);
    graph.addLink(nodeOf(point), nodeOf(point + 1), weight);
  }
}
const factor = weightPerMeter * EARTH_RADIUS_METERS;
const nba = ngraphPath.nba(graph, {
  oriented: isDirected,
  distance: (_from, _to, link) => link.data,
  heuristic: ({ data: a }, { data: b }) =>
    factor * Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2),
});

const random = new Random(1);
const junction = () => {
  const edge = random.below(2 * network.edgeCount);
  return reachabilityOf(openRoadsOf(router.engine))[edge] === IN_MAIN ? origin[edge] : junction();
};
const pairs = Array.from({ length: PAIRS }, () => [junction(), junction()]);
const positions = pairs.map((pair) => pair.map((end) => network.junctionPosition(end)));

/** The best mean of a few rounds, in ms. Quick work is repeated so that each round lasts a while. */
function time(run, rounds = ROUNDS) {
  let best = Infinity;
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    let count = 0;
    while (count % PAIRS !== 0 || performance.now() - start < 300) run(count++ % PAIRS);
    best = Math.min(best, (performance.now() - start) / count);
  }
  return best;
}

const peerPaths = [];
const peerMs = time((i) => (peerPaths[i] = nba.find(pairs[i][0], pairs[i][1])), isDirected ? 1 : ROUNDS);
const linkWeight = (a, b) => {
  const joins = ({ fromId, toId }) =>
    (fromId === b.id && toId === a.id) || (!isDirected && fromId === a.id && toId === b.id);
  return Math.min(...[...a.links].filter(joins).map((link) => link.data));
};
const peerCosts = peerPaths.map((path) => path.slice(1).reduce((sum, node, i) => sum + linkWeight(path[i], node), 0));

const table = [
  ['Search', 'ms a route', 'Times nba', 'Same cost'],
  ['ngraph.path nba', peerMs.toFixed(3), '1', ''],
];
const measure = (name, options) => {
  const weights = positions.map((pair) => router.route(pair, options).properties.weight);
  const same = weights.filter((weight, i) => Math.abs(weight - peerCosts[i]) < 0.01).length;
  const ms = time((i) => router.route(positions[i], options));
  table.push([name, ms.toFixed(3), (peerMs / ms).toFixed(1), `${same} of ${PAIRS}`]);
};
measure('A*', { algorithm: 'astar' });
measure('hierarchy', { algorithm: 'hierarchy' });
router.prepareLandmarks();
measure('A* with landmarks', { algorithm: 'astar' });
console.log(formatTable(table));
