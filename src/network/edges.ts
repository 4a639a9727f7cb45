import { RoutingError } from '../errors.ts';
import { formatPosition } from '../geo/sphere.ts';
import type { Lines } from './lines.ts';
import type { NetworkArrays } from './network.ts';
import { metersBetween } from './shape.ts';

/** Turns grow with the square of a junction's degree. */
export const MAX_JUNCTION_DEGREE = 1000;

export interface Cut {
  edges: Pick<NetworkArrays, 'points' | 'pointOsmNodeId' | 'edgeFirstPoint' | 'edgeMeters' | 'edgeRoad' | 'origin'>;
  /** -1 for a node that is only a shape point. */
  nodeJunction: Int32Array;
  junctionCount: number;
}

/** Cuts lines into edges at their ends, at shared nodes and at forced junctions. */
export function cutEdges(lines: Lines, nodeOsmIds: Float64Array, forcedJunctions: readonly number[]): Cut {
  const { nodeCoordinates, lineNodes, lineEnd, lineRoad } = lines;
  const isJunction = findJunctions(lines, forcedJunctions);
  let edgeCount = -lineEnd.length;
  for (let i = 0; i < lineNodes.length; i++) edgeCount += isJunction[lineNodes[i]];
  const pointCount = lineNodes.length + edgeCount - lineEnd.length;

  const points = new Float64Array(2 * pointCount);
  const pointOsmNodeId = new Float64Array(nodeOsmIds.length > 0 ? pointCount : 0);
  const edgeFirstPoint = new Uint32Array(edgeCount + 1);
  const edgeMeters = new Float64Array(edgeCount);
  const edgeRoad = new Uint32Array(edgeCount);
  const origin = new Uint32Array(2 * edgeCount);
  const nodeJunction = new Int32Array(isJunction.length).fill(-1);
  let junctionCount = 0;
  let edge = 0;
  let point = 0;

  const addPoint = (node: number, neighbour: number): void => {
    const lon = nodeCoordinates[2 * node];
    // A point on the antimeridian takes the side that its segment lies on.
    points[2 * point] = lon === 180 && nodeCoordinates[2 * neighbour] < 0 ? -180 : lon;
    points[2 * point + 1] = nodeCoordinates[2 * node + 1];
    if (nodeOsmIds.length > 0) pointOsmNodeId[point] = nodeOsmIds[node];
    if (isJunction[node] && nodeJunction[node] < 0) nodeJunction[node] = junctionCount++;
    point++;
  };

  for (let line = 0, at = 0; line < lineEnd.length; at = lineEnd[line++]) {
    while (at < lineEnd[line] - 1) {
      addPoint(lineNodes[at], lineNodes[at + 1]);
      origin[2 * edge] = nodeJunction[lineNodes[at]];
      do {
        at++;
        addPoint(lineNodes[at], lineNodes[at - 1]);
        edgeMeters[edge] += metersBetween(points, point - 2, point - 1);
      } while (!isJunction[lineNodes[at]]);
      origin[2 * edge + 1] = nodeJunction[lineNodes[at]];
      edgeRoad[edge] = lineRoad[line];
      edgeFirstPoint[++edge] = point;
    }
  }
  return {
    edges: { points, pointOsmNodeId, edgeFirstPoint, edgeMeters, edgeRoad, origin },
    nodeJunction,
    junctionCount,
  };
}

function findJunctions({ nodeCoordinates, lineNodes, lineEnd }: Lines, forcedJunctions: readonly number[]): Uint8Array {
  const degree = new Uint16Array(nodeCoordinates.length / 2);
  const isJunction = new Uint8Array(degree.length);
  for (const node of forcedJunctions) isJunction[node] = 1;
  for (let line = 0, start = 0; line < lineEnd.length; start = lineEnd[line++]) {
    for (let at = start; at < lineEnd[line]; at++) {
      const node = lineNodes[at];
      const isEnd = at === start || at === lineEnd[line] - 1;
      degree[node] += isEnd ? 1 : 2;
      if (isEnd || degree[node] > 2) isJunction[node] = 1;
      if (degree[node] > MAX_JUNCTION_DEGREE) {
        const place = formatPosition([nodeCoordinates[2 * node], nodeCoordinates[2 * node + 1]]);
        const advice = 'Check the file for repeated features or a placeholder coordinate.';
        throw new RoutingError('TooBig', `More than ${MAX_JUNCTION_DEGREE} lines meet at ${place}. ${advice}`);
      }
    }
  }
  return isJunction;
}
