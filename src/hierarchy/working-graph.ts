import { grown } from '../arrays.ts';
import type { Graph } from '../graph/graph.ts';
import { BACKWARD, FORWARD } from './hierarchy.ts';
import { ORIGINAL } from './shortcuts.ts';

const SPARE_ENTRIES = 2;

/**
 * The vertices that are not contracted yet, with the cheapest arc between each pair. List `2 * v + side` holds the
 * arcs out of v (forward) or into it (backward). All lists share one pool; a full one moves to the pool's end.
 */
export class WorkingGraph {
  readonly start: Int32Array;
  readonly end: Int32Array;
  neighbour: Int32Array;
  weight: Float64Array;
  /** Two for each entry: the hierarchy's arcs that it joins up. */
  halves: Int32Array;
  private readonly limit: Int32Array;
  private used = 0;

  constructor(graph: Graph) {
    const { vertexCount, head, tail, weight } = graph;
    const degree = new Int32Array(2 * vertexCount);
    for (let arc = 0; arc < graph.arcCount; arc++) {
      degree[2 * tail[arc] + FORWARD]++;
      degree[2 * head[arc] + BACKWARD]++;
    }
    this.start = new Int32Array(degree.length);
    this.limit = new Int32Array(degree.length);
    for (let list = 0; list < degree.length; list++) {
      this.start[list] = this.used;
      this.used += degree[list] + SPARE_ENTRIES;
      this.limit[list] = this.used;
    }
    this.end = this.start.slice();
    // Untouched pages cost no memory, so generous room is cheaper than copying the pool when it fills.
    this.neighbour = new Int32Array(3 * this.used);
    this.weight = new Float64Array(this.neighbour.length);
    this.halves = new Int32Array(2 * this.neighbour.length);
    for (let arc = 0; arc < graph.arcCount; arc++) {
      if (tail[arc] !== head[arc] && weight[arc] < Infinity)
        this.addArc(tail[arc], head[arc], weight[arc], arc, ORIGINAL);
    }
  }

  /** Adds an arc, unless one at least as cheap joins the same vertices. */
  addArc(tail: number, head: number, weight: number, firstHalf: number, secondHalf: number): void {
    for (let side = 0; side < 2; side++) {
      const list = 2 * (side === FORWARD ? tail : head) + side;
      const other = side === FORWARD ? head : tail;
      let entry = this.find(list, other);
      if (entry < 0) entry = this.append(list);
      else if (this.weight[entry] <= weight) return;
      this.neighbour[entry] = other;
      this.weight[entry] = weight;
      this.halves[2 * entry] = firstHalf;
      this.halves[2 * entry + 1] = secondHalf;
    }
  }

  /** Takes a vertex out of its neighbours' lists. Its own lists stay readable. */
  detach(vertex: number): void {
    for (let side = 0; side < 2; side++) {
      for (let entry = this.start[2 * vertex + side]; entry < this.end[2 * vertex + side]; entry++) {
        const list = 2 * this.neighbour[entry] + 1 - side;
        const gap = this.find(list, vertex);
        this.copy(--this.end[list], gap);
      }
    }
  }

  private find(list: number, other: number): number {
    for (let entry = this.start[list]; entry < this.end[list]; entry++) {
      if (this.neighbour[entry] === other) return entry;
    }
    return -1;
  }

  private append(list: number): number {
    if (this.end[list] === this.limit[list]) {
      const length = this.end[list] - this.start[list];
      const limit = this.used + 2 * length;
      if (limit > this.neighbour.length) {
        this.neighbour = grown(this.neighbour, limit);
        this.weight = grown(this.weight, this.neighbour.length);
        this.halves = grown(this.halves, 2 * this.neighbour.length);
      }
      for (let i = 0; i < length; i++) this.copy(this.start[list] + i, this.used + i);
      this.start[list] = this.used;
      this.end[list] = this.used + length;
      this.limit[list] = this.used = limit;
    }
    return this.end[list]++;
  }

  private copy(from: number, to: number): void {
    this.neighbour[to] = this.neighbour[from];
    this.weight[to] = this.weight[from];
    this.halves[2 * to] = this.halves[2 * from];
    this.halves[2 * to + 1] = this.halves[2 * from + 1];
  }
}
