import { RoutingError } from '../errors.ts';
import { formatPosition, haversineMeters, type LonLat } from '../geo/sphere.ts';
import { type Lines, nodePosition } from './lines.ts';
import type { NetworkArrays } from './network.ts';

/** Turns grow with the square of a junction's degree. */
export const MAX_JUNCTION_DEGREE = 1000;

export interface Cut {
  edges: Pick<NetworkArrays, 'points' | 'pointOsmNodeId' | 'edgeFirstPoint' | 'edgeMeters' | 'edgeRoad' | 'origin'>;
  /** -1 for a node that is only a shape point. */
  nodeJunction: Int32Array;
  junctionCount: number;
}

/** A node's load counts 2 for each segment that ends on it, and is odd if edges must end there whatever the count. */
const SHAPE_POINT = 4;

/** Cuts lines into edges at their ends, at shared nodes and at forced junctions. */
export function cutEdges(lines: Lines, nodeOsmIds: Float64Array, forcedJunctions: readonly number[]): Cut {
  const { nodeCoordinates, lineNodes, lineEnd } = lines;
  const load = new Int32Array(nodeCoordinates.length / 2);
  loadAsShapePoints(load, lineNodes);
  unloadEnds(load, lineNodes, lineEnd);
  for (const node of forcedJunctions) load[node] |= 1;
  const edgeCount = countJunctionVisits(load, lines) - lineEnd.length;
  const edgeFirstPoint = new Uint32Array(edgeCount + 1);
  const edgeRoad = new Uint32Array(edgeCount);
  const pointNode = new Uint32Array(lineNodes.length + edgeCount - lineEnd.length);
  cutLines(lines, load, edgeFirstPoint, edgeRoad, pointNode);

  const nodeJunction = load.fill(-1);
  const origin = new Uint32Array(2 * edgeCount);
  const junctionCount = numberJunctions(edgeFirstPoint, pointNode, nodeJunction, origin);
  const points = gather(nodeCoordinates, pointNode, 2);
  const pointOsmNodeId = nodeOsmIds.length > 0 ? gather(nodeOsmIds, pointNode, 1) : new Float64Array();
  const edgeMeters = new Float64Array(edgeCount);
  for (let edge = 0; edge < edgeCount; edge++) measure(points, edgeFirstPoint, edgeMeters, edge);
  return {
    edges: { points, pointOsmNodeId, edgeFirstPoint, edgeMeters, edgeRoad, origin },
    nodeJunction,
    junctionCount,
  };
}

function loadAsShapePoints(load: Int32Array, lineNodes: Uint32Array): void {
  for (let at = 0, { length } = lineNodes; at < length; at++) load[lineNodes[at]] += SHAPE_POINT;
}

function unloadEnds(load: Int32Array, lineNodes: Uint32Array, lineEnd: Uint32Array): void {
  for (let line = 0, start = 0, { length } = lineEnd; line < length; start = lineEnd[line++]) {
    const first = lineNodes[start];
    const last = lineNodes[lineEnd[line] - 1];
    load[first] = (load[first] - 2) | 1;
    load[last] = (load[last] - 2) | 1;
  }
}

function countJunctionVisits(load: Int32Array, { lineNodes, nodeCoordinates }: Lines): number {
  let count = 0;
  for (let at = 0, { length } = lineNodes; at < length; at++) {
    const here = load[lineNodes[at]];
    if (here >> 1 > MAX_JUNCTION_DEGREE) throw tooManyLines(nodePosition(nodeCoordinates, lineNodes[at]));
    count += +(here !== SHAPE_POINT);
  }
  return count;
}

function tooManyLines(place: LonLat): RoutingError {
  const advice = 'Check the file for repeated features or a placeholder coordinate.';
  return new RoutingError(
    'TooBig',
    `More than ${MAX_JUNCTION_DEGREE} lines meet at ${formatPosition(place)}. ${advice}`,
  );
}

/** A junction in the middle of a line gives two points: one ends an edge, and one starts the next. */
function cutLines(
  { lineNodes, lineEnd, lineRoad }: Lines,
  load: Int32Array,
  edgeFirstPoint: Uint32Array,
  edgeRoad: Uint32Array,
  pointNode: Uint32Array,
): void {
  for (let at = 0, line = 0, edge = 0, point = 0, { length } = lineNodes; at < length; edge++) {
    pointNode[point++] = lineNodes[at];
    let node: number;
    do {
      node = lineNodes[++at];
      pointNode[point++] = node;
    } while (load[node] === SHAPE_POINT);
    edgeFirstPoint[edge + 1] = point;
    edgeRoad[edge] = lineRoad[line];
    if (at + 1 === lineEnd[line]) at = lineEnd[line++];
  }
}

/** Numbers junctions in the order in which edges meet them. Returns their count. */
function numberJunctions(
  edgeFirstPoint: Uint32Array,
  pointNode: Uint32Array,
  nodeJunction: Int32Array,
  origin: Uint32Array,
): number {
  let count = 0;
  for (let directed = 0, { length } = origin; directed < length; directed++) {
    const node = pointNode[edgeFirstPoint[(directed + 1) >> 1] - (directed & 1)];
    if (nodeJunction[node] < 0) nodeJunction[node] = count++;
    origin[directed] = nodeJunction[node];
  }
  return count;
}

/** Each point's copy of the `width` values of its node, where `width` is 1 or 2. */
function gather(ofNodes: Float64Array, pointNode: Uint32Array, width: 1 | 2): Float64Array {
  const ofPoints = new Float64Array(width * pointNode.length);
  for (let point = 0, last = width - 1, { length } = pointNode; point < length; point++) {
    const from = width * pointNode[point];
    ofPoints[width * point] = ofNodes[from];
    ofPoints[width * point + last] = ofNodes[from + last];
  }
  return ofPoints;
}

function measure(points: Float64Array, edgeFirstPoint: Uint32Array, edgeMeters: Float64Array, edge: number): void {
  const first = 2 * edgeFirstPoint[edge];
  // A point on the antimeridian takes the side that its segment lies on.
  if (points[first] === 180 && points[first + 2] < 0) points[first] = -180;
  let meters = 0;
  for (let at = first + 2, end = 2 * edgeFirstPoint[edge + 1]; at < end; at += 2) {
    if (points[at] === 180 && points[at - 2] < 0) points[at] = -180;
    meters += haversineMeters(points[at - 2], points[at - 1], points[at], points[at + 1]);
  }
  edgeMeters[edge] = meters;
}
