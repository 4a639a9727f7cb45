import { RoutingError } from '../errors.ts';
import { formatPosition } from '../geo/sphere.ts';
import { type Lines, lineStart, nodePosition } from './lines.ts';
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
  const degree = new Uint16Array(lines.nodeCoordinates.length / 2);
  const isJunction = new Uint8Array(degree.length);
  for (const node of forcedJunctions) isJunction[node] = 1;
  for (let line = 0; line < lines.lineEnd.length; line++) markJunctions(lines, line, degree, isJunction);
  const cutter = new Cutter(lines, nodeOsmIds, isJunction);
  for (let line = 0; line < lines.lineEnd.length; line++) cutter.cutLine(line);
  return cutter;
}

class Cutter implements Cut {
  readonly edges: Cut['edges'];
  readonly nodeJunction: Int32Array;
  junctionCount = 0;
  private readonly lines: Lines;
  private readonly nodeOsmIds: Float64Array;
  private readonly isJunction: Uint8Array;
  private edge = 0;
  private point = 0;

  constructor(lines: Lines, nodeOsmIds: Float64Array, isJunction: Uint8Array) {
    const { lineNodes, lineEnd } = lines;
    const edgeCount = countJunctions(lineNodes, isJunction) - lineEnd.length;
    const pointCount = lineNodes.length + edgeCount - lineEnd.length;
    this.lines = lines;
    this.nodeOsmIds = nodeOsmIds;
    this.isJunction = isJunction;
    this.nodeJunction = new Int32Array(isJunction.length).fill(-1);
    this.edges = {
      points: new Float64Array(2 * pointCount),
      pointOsmNodeId: new Float64Array(nodeOsmIds.length > 0 ? pointCount : 0),
      edgeFirstPoint: new Uint32Array(edgeCount + 1),
      edgeMeters: new Float64Array(edgeCount),
      edgeRoad: new Uint32Array(edgeCount),
      origin: new Uint32Array(2 * edgeCount),
    };
  }

  cutLine(line: number): void {
    const { lineNodes, lineEnd, lineRoad } = this.lines;
    const { points, edgeFirstPoint, edgeMeters, edgeRoad, origin } = this.edges;
    for (let at = lineStart(this.lines, line); at < lineEnd[line] - 1; ) {
      const edge = this.edge++;
      this.addPoint(lineNodes[at], lineNodes[at + 1]);
      origin[2 * edge] = this.junctionOf(lineNodes[at]);
      do {
        at++;
        this.addPoint(lineNodes[at], lineNodes[at - 1]);
        edgeMeters[edge] += metersBetween(points, this.point - 2, this.point - 1);
      } while (!this.isJunction[lineNodes[at]]);
      origin[2 * edge + 1] = this.junctionOf(lineNodes[at]);
      edgeRoad[edge] = lineRoad[line];
      edgeFirstPoint[edge + 1] = this.point;
    }
  }

  private addPoint(node: number, neighbour: number): void {
    const { nodeCoordinates } = this.lines;
    const { points, pointOsmNodeId } = this.edges;
    const point = this.point++;
    const lon = nodeCoordinates[2 * node];
    // A point on the antimeridian takes the side that its segment lies on.
    points[2 * point] = lon === 180 && nodeCoordinates[2 * neighbour] < 0 ? -180 : lon;
    points[2 * point + 1] = nodeCoordinates[2 * node + 1];
    if (pointOsmNodeId.length > 0) pointOsmNodeId[point] = this.nodeOsmIds[node];
  }

  private junctionOf(node: number): number {
    if (this.nodeJunction[node] < 0) this.nodeJunction[node] = this.junctionCount++;
    return this.nodeJunction[node];
  }
}

function countJunctions(lineNodes: Uint32Array, isJunction: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < lineNodes.length; at++) count += isJunction[lineNodes[at]];
  return count;
}

function markJunctions(lines: Lines, line: number, degree: Uint16Array, isJunction: Uint8Array): void {
  const first = lineStart(lines, line);
  const last = lines.lineEnd[line] - 1;
  for (let at = first; at <= last; at++) {
    const node = lines.lineNodes[at];
    const isEnd = at === first || at === last;
    degree[node] += isEnd ? 1 : 2;
    if (isEnd || degree[node] > 2) isJunction[node] = 1;
    if (degree[node] > MAX_JUNCTION_DEGREE) {
      const place = formatPosition(nodePosition(lines.nodeCoordinates, node));
      const advice = 'Check the file for repeated features or a placeholder coordinate.';
      throw new RoutingError('TooBig', `More than ${MAX_JUNCTION_DEGREE} lines meet at ${place}. ${advice}`);
    }
  }
}
