import type { Cell } from './cell.ts';

const SOURCE = 1;
const SINK = 2;
const UNREACHED = -1;

/** Dinic's algorithm between two growing sets of a cell's nodes. */
export class MaxFlow {
  value = 0;
  /** After `maximize`: how many nodes lie on the sinks' side of the least cut. */
  sinkSideCount = 0;
  private readonly cell: Cell;
  /** The same edge, as listed at its other end. */
  private readonly twin: Int32Array;
  private readonly residual: Int32Array;
  private readonly role: Uint8Array;
  /** To the nearest sink, in edges that have room. */
  private readonly distance: Int32Array;
  private readonly nextEdge: Int32Array;
  /** The queue of the breadth-first search, and then the edges of the depth-first one. */
  private readonly trail: Int32Array;
  /** The sources that the last breadth-first search reached, nearest first. */
  private readonly sources: number[] = [];

  constructor(cell: Cell) {
    const { length } = cell.junction;
    this.cell = cell;
    this.twin = twinsOf(cell);
    this.residual = new Int32Array(cell.neighbour.length);
    this.role = new Uint8Array(length);
    this.distance = new Int32Array(length);
    this.nextEdge = new Int32Array(length);
    this.trail = new Int32Array(length);
  }

  reset(): void {
    this.value = 0;
    this.residual.set(this.cell.capacity);
    this.role.fill(0);
  }

  addTerminals(source: number, sink: number): void {
    this.role[source] = SOURCE;
    this.role[sink] = SINK;
  }

  /** Gives up, and returns false, once the flow reaches `limit`. */
  maximize(limit: number): boolean {
    while (this.value < limit) {
      this.measureDistances();
      if (this.sources.length === 0) return true;
      // Taking the farther sources too, and not only the nearest, saves most of the phases.
      for (const source of this.sources) while (this.augment(source));
    }
    return false;
  }

  writeSides(side: Uint8Array): void {
    for (let node = 0; node < side.length; node++) side[node] = +(this.distance[node] !== UNREACHED);
  }

  private measureDistances(): void {
    const { twin, residual, role, distance, nextEdge, trail, sources } = this;
    const { firstEdge, neighbour } = this.cell;
    let count = 0;
    sources.length = 0;
    for (let node = 0; node < role.length; node++) {
      distance[node] = role[node] === SINK ? 0 : UNREACHED;
      if (role[node] === SINK) trail[count++] = node;
    }
    for (let i = 0; i < count; i++) {
      const node = trail[i];
      for (let edge = firstEdge[node], end = firstEdge[node + 1]; edge < end; edge++) {
        const other = neighbour[edge];
        if (distance[other] !== UNREACHED || residual[twin[edge]] === 0) continue;
        distance[other] = distance[node] + 1;
        nextEdge[other] = firstEdge[other];
        if (role[other] === SOURCE) sources.push(other);
        else trail[count++] = other;
      }
    }
    this.sinkSideCount = count;
  }

  /** Sends flow along one shortest path to a sink, if one is left. */
  private augment(source: number): boolean {
    const { twin, residual, distance, nextEdge, trail } = this;
    const { firstEdge, neighbour } = this.cell;
    let length = 0;
    for (let node = source; distance[node] !== 0; ) {
      const end = firstEdge[node + 1];
      let edge = nextEdge[node];
      while (edge < end && (residual[edge] === 0 || distance[neighbour[edge]] !== distance[node] - 1)) edge++;
      nextEdge[node] = edge;
      if (edge < end) {
        trail[length++] = edge;
        node = neighbour[edge];
      } else {
        distance[node] = UNREACHED;
        if (length === 0) return false;
        node = neighbour[twin[trail[--length]]];
      }
    }
    let amount = residual[trail[0]];
    for (let i = 1; i < length; i++) amount = Math.min(amount, residual[trail[i]]);
    for (let i = 0; i < length; i++) {
      residual[trail[i]] -= amount;
      residual[twin[trail[i]]] += amount;
    }
    this.value += amount;
    return true;
  }
}

function twinsOf({ junction, firstEdge, neighbour }: Cell): Int32Array {
  const twin = new Int32Array(neighbour.length);
  for (let node = 0; node < junction.length; node++) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      let back = firstEdge[neighbour[edge]];
      while (neighbour[back] !== node) back++;
      twin[edge] = back;
    }
  }
  return twin;
}
