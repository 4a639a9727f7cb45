import type { Graph } from '../graph/graph.ts';
import { MinHeap } from '../graph/heap.ts';
import { Labels, NO_PARENT } from '../graph/labels.ts';
import { cheapestTerminalAt, type Terminal } from '../graph/path.ts';

export type Heading = 'outward' | 'inward';
export const DONE = -1;

const TREES = {
  outward: (graph: Graph): ShortestPathTree => new ShortestPathTree(graph, 'outward'),
  inward: (graph: Graph): ShortestPathTree => new ShortestPathTree(graph, 'inward'),
};

/**
 * Dijkstra's algorithm one vertex at a time, for callers that want a whole tree and know best when to stop. It grows
 * outward from its roots along the arcs, or against them to find the ways inward.
 */
export class ShortestPathTree {
  /** The vertices settled since the start. */
  settledCount = 0;
  /** The end of each arc that lies towards the roots. */
  readonly near: Uint32Array;
  private readonly far: Uint32Array;
  private readonly first: Uint32Array;
  private readonly arcs: Uint32Array | undefined;
  private readonly labels: Labels;
  private readonly queue = new MinHeap();
  private weight: Float64Array;
  private roots: readonly Terminal[] = [];

  /** The graph's one reusable tree with this heading. */
  static of(graph: Graph, heading: Heading): ShortestPathTree {
    return graph.cache.get(TREES[heading]);
  }

  constructor(graph: Graph, heading: Heading) {
    const isOutward = heading === 'outward';
    this.near = isOutward ? graph.tail : graph.head;
    this.far = isOutward ? graph.head : graph.tail;
    this.first = isOutward ? graph.firstArc : graph.incoming.first;
    this.arcs = isOutward ? undefined : graph.incoming.members;
    this.labels = new Labels(graph.vertexCount);
    this.weight = graph.weight;
  }

  start(roots: readonly Terminal[], weight: Float64Array): void {
    const { labels, queue } = this;
    this.weight = weight;
    this.roots = roots;
    this.settledCount = 0;
    labels.reset();
    queue.clear();
    for (const { vertex, cost } of roots) {
      if (!(cost < labels.cost(vertex))) continue;
      labels.open(vertex, cost, NO_PARENT);
      queue.push(vertex, cost);
    }
  }

  /** Settles the nearest open vertex and returns it; `DONE` if none costs `costLimit` or less. */
  next(costLimit = Infinity): number {
    const { labels, queue, first, far, arcs, weight } = this;
    while (queue.size > 0 && queue.leastKey() <= costLimit) {
      const vertex = queue.pop();
      if (labels.isSettled(vertex)) continue;
      labels.settle(vertex);
      this.settledCount++;
      const cost = labels.cost(vertex);
      for (let at = first[vertex], end = first[vertex + 1]; at < end; at++) {
        const arc = arcs === undefined ? at : arcs[at];
        const onward = cost + weight[arc];
        if (onward >= labels.cost(far[arc])) continue;
        labels.open(far[arc], onward, arc);
        queue.push(far[arc], onward);
      }
      return vertex;
    }
    return DONE;
  }

  /** Infinity until the vertex is settled. */
  costOf(vertex: number): number {
    return this.labels.isSettled(vertex) ? this.labels.cost(vertex) : Infinity;
  }

  /** The arc that joins a settled vertex to the tree; `NO_PARENT` at a root. */
  arcAt(vertex: number): number {
    return this.labels.parent(vertex);
  }

  /** Appends the arcs from `vertex` to its root, and returns that root's index. */
  trace(vertex: number, arcs: number[]): number {
    let at = vertex;
    for (let arc = this.arcAt(at); arc !== NO_PARENT; arc = this.arcAt(at)) {
      arcs.push(arc);
      at = this.near[arc];
    }
    return cheapestTerminalAt(this.roots, at);
  }
}
