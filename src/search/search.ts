import type { Graph } from '../graph/graph.ts';
import { MinHeap } from '../graph/heap.ts';
import { Labels, NO_PARENT } from '../graph/labels.ts';
import { cheapestTerminalAt, type Path, type Terminal } from '../graph/path.ts';
import type { Heuristic } from './heuristics.ts';

export interface SearchOptions {
  /** With one the search is A*, without one it is Dijkstra's. */
  heuristic?: Heuristic;
  /** Multiplies the heuristic. Above 1 the search is faster and its path at most this factor too dear. */
  heuristicWeight?: number;
  /** Reopens a settled vertex when a cheaper way to it turns up, which an inconsistent heuristic can cause. */
  reopen?: boolean;
  /** Stops when a target is first seen rather than when it is settled. Inexact. */
  stopAtFirstSight?: boolean;
  /** A* runs straight through vertices that offer no choice. This makes it queue each one, as the textbook does. */
  queuesEveryVertex?: boolean;
  /** Stands in for the graph's weights. Infinity closes an arc. */
  weight?: Float64Array;
  /** Only paths cheaper than this are looked for. */
  costLimit?: number;
}

/** Dijkstra's algorithm and A*, from any of several sources to any of several targets. Reuse one for many searches. */
export class Search {
  readonly graph: Graph;
  /** How many times the last search settled a vertex. */
  settledCount = 0;
  private readonly labels: Labels;
  private readonly queue = new MinHeap();
  private readonly isTarget: Uint8Array;
  private readonly settledOrder: Uint32Array;

  constructor(graph: Graph) {
    this.graph = graph;
    this.labels = new Labels(graph.vertexCount);
    this.isTarget = new Uint8Array(graph.vertexCount);
    this.settledOrder = new Uint32Array(graph.vertexCount);
  }

  /** The cheapest path, if there is one. With no targets it settles all that lies within the cost limit. */
  run(sources: readonly Terminal[], targets: readonly Terminal[], options: SearchOptions = {}): Path | undefined {
    const { labels, queue, isTarget } = this;
    const { heuristicWeight = 1 } = options;
    const heuristic = heuristicWeight > 0 ? options.heuristic : undefined;
    heuristic?.aim(targets, sources);
    labels.reset();
    queue.clear();
    for (const { vertex, cost } of sources) {
      if (cost >= labels.cost(vertex)) continue;
      labels.open(vertex, cost, NO_PARENT);
      queue.push(vertex, heuristic ? cost + heuristicWeight * heuristic.estimate(vertex) : cost);
    }
    for (const { vertex } of targets) isTarget[vertex] = 1;
    try {
      const target = this.expand(targets, heuristic, heuristicWeight, options);
      return target < 0 ? undefined : this.pathTo(target, sources, targets, options.weight ?? this.graph.weight);
    } finally {
      for (const { vertex } of targets) isTarget[vertex] = 0;
    }
  }

  /** The vertices that the last search settled, in order. The next search overwrites them. */
  settled(): Uint32Array {
    return this.settledOrder.subarray(0, this.settledCount);
  }

  /** Returns the index of the best target, or -1. */
  private expand(
    targets: readonly Terminal[],
    heuristic: Heuristic | undefined,
    heuristicWeight: number,
    {
      weight = this.graph.weight,
      reopen = false,
      stopAtFirstSight = false,
      queuesEveryVertex,
      costLimit = Infinity,
    }: SearchOptions,
  ): number {
    const { labels, queue, isTarget, settledOrder } = this;
    const { firstArc, head } = this.graph;
    const runsThrough = heuristic !== undefined && !queuesEveryVertex;
    let bestCost = costLimit;
    let bestTarget = -1;
    let settledCount = 0;
    // The best successor of the last vertex is held back from the queue: with a good bound it mostly comes next.
    let held = 0;
    let heldKey = Infinity;
    search: for (;;) {
      const queuedKey = queue.leastKey();
      if (heldKey >= bestCost && queuedKey >= bestCost) break;
      const vertex = heldKey <= queuedKey ? held : queue.exchange(held, heldKey);
      heldKey = Infinity;
      if (labels.isSettled(vertex)) continue;
      labels.settle(vertex);
      if (settledCount < settledOrder.length) settledOrder[settledCount] = vertex;
      settledCount++;
      const cost = labels.cost(vertex);
      if (isTarget[vertex]) {
        const target = cheapestTerminalAt(targets, vertex);
        if (cost + targets[target].cost < bestCost) {
          bestCost = cost + targets[target].cost;
          bestTarget = target;
        }
      }
      for (let arc = firstArc[vertex], end = firstArc[vertex + 1]; arc < end; arc++) {
        let from = vertex;
        let nextCost = cost;
        for (let step = arc; step >= 0; ) {
          const next = head[step];
          nextCost += weight[step];
          if (nextCost >= labels.cost(next) || (!reopen && labels.isSettled(next))) break;
          labels.open(next, nextCost, step);
          if (stopAtFirstSight && isTarget[next]) {
            bestTarget = cheapestTerminalAt(targets, next);
            break search;
          }
          step = runsThrough && !isTarget[next] ? onlyWayOn(firstArc, head, from, next) : CHOICE;
          from = next;
          if (step !== CHOICE) continue;
          const key = heuristic ? nextCost + heuristicWeight * heuristic.estimate(next) : nextCost;
          const isBest = key < heldKey;
          const dearerKey = isBest ? heldKey : key;
          if (dearerKey < bestCost) queue.push(isBest ? held : next, dearerKey);
          if (!isBest) continue;
          held = next;
          heldKey = key;
        }
      }
    }
    this.settledCount = settledCount;
    return bestTarget;
  }

  private pathTo(
    target: number,
    sources: readonly Terminal[],
    targets: readonly Terminal[],
    weight: Float64Array,
  ): Path {
    const { tail } = this.graph;
    const arcs: number[] = [];
    let { vertex } = targets[target];
    for (let arc = this.labels.parent(vertex); arc !== NO_PARENT; arc = this.labels.parent(vertex)) {
      arcs.push(arc);
      vertex = tail[arc];
    }
    arcs.reverse();
    const source = cheapestTerminalAt(sources, vertex);
    // Reopening can make a vertex cheaper after its successors were labelled, so the labels are not trusted here.
    let { cost } = sources[source];
    for (const arc of arcs) cost += weight[arc];
    return { cost: cost + targets[target].cost, arcs, source, target };
  }
}

const CHOICE = -1;

/** The one arc out of `vertex` worth following by a traveller who came from `from`, or `CHOICE`. */
function onlyWayOn(firstArc: Uint32Array, head: Uint32Array, from: number, vertex: number): number {
  const first = firstArc[vertex] | 0;
  const count = firstArc[vertex + 1] - first;
  if (count === 1) return first;
  if (count !== 2) return CHOICE;
  if (head[first] === from) return first + 1;
  return head[first + 1] === from ? first : CHOICE;
}
