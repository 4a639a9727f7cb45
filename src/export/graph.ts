// The adjacency list as text, a junction at a time.
import type { QueryGraph } from '../engine/query-graph.ts';
import { lineBetween } from '../network/shape.ts';
import { type AdjacencyJunction, junctionsOf } from '../services/adjacency/index.ts';
import { escaped, wktOf, XML_DECLARATION } from './features.ts';

type Junctions = () => Iterable<AdjacencyJunction>;

export function* writeAdjacencyJson(each: Junctions): Generator<string> {
  let count = 0;
  for (const junction of each()) yield `${count++ > 0 ? ',' : '['}\n${JSON.stringify(junction)}`;
  yield '\n]\n';
}

/** With `x`, `y`, `geometry` and `crs` as OSMnx has them. */
export function* writeGraphMl(queryGraph: QueryGraph): Generator<string> {
  const each: Junctions = () => junctionsOf(queryGraph);
  const shapeOf = (directedEdge: number): object => ({
    geometry: wktOf({ type: 'LineString', coordinates: lineBetween(queryGraph.network, directedEdge) }),
  });
  let hasTextIds = false;
  for (const { edges } of each()) hasTextIds ||= edges.some(({ sourceId }) => !Number.isSafeInteger(sourceId));
  const keys = {
    graph: { crs: 'string' },
    node: { x: 'double', y: 'double' },
    edge: {
      class: 'string',
      weight: 'double',
      distanceMeters: 'double',
      durationSeconds: 'double',
      sourceId: hasTextIds ? 'string' : 'long',
      geometry: 'string',
    },
  };
  const data = (values: object): string =>
    Object.entries(values)
      .map(([key, value]) => `<data key="${key}">${escaped(value)}</data>`)
      .join('');
  yield `${XML_DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n`;
  for (const [owner, types] of Object.entries(keys)) {
    for (const [name, type] of Object.entries(types)) {
      yield `<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`;
    }
  }
  yield `<graph edgedefault="directed">${data({ crs: 'epsg:4326' })}\n`;
  let id = 0;
  for (const { coordinates } of each())
    yield `<node id="${id++}">${data({ x: coordinates[0], y: coordinates[1] })}</node>\n`;
  id = 0;
  for (const { edges } of junctionsOf(queryGraph, shapeOf)) {
    for (const { to, ...values } of edges) yield `<edge source="${id}" target="${to}">${data(values)}</edge>\n`;
    id++;
  }
  yield '</graph></graphml>\n';
}
