import { MinHeap } from '../graph/heap.ts';
import { Labels, NO_PARENT } from '../graph/labels.ts';
import { BACKWARD } from './hierarchy.ts';
import type { WorkingGraph } from './working-graph.ts';

/** Giving up early only adds a shortcut that was not needed; it never makes a route wrong. */
const MAX_SETTLED = 200;

/** Finds the shortcuts that removing a vertex calls for: those with no witness, a way round that is as cheap. */
export class WitnessSearch {
  /** Pairs of entries, the arc in and the arc out, for each shortcut that the last call found. */
  readonly shortcuts: number[] = [];
  private readonly graph: WorkingGraph;
  private readonly labels: Labels;
  private readonly queue = new MinHeap();
  /** For a head that still lacks a witness, its entry in the removed vertex's list, plus one. */
  private readonly waiting: Int32Array;

  constructor(graph: WorkingGraph, vertexCount: number) {
    this.graph = graph;
    this.labels = new Labels(vertexCount);
    this.waiting = new Int32Array(vertexCount);
  }

  findShortcuts(vertex: number): void {
    const { start, end, neighbour } = this.graph;
    const { waiting, shortcuts } = this;
    shortcuts.length = 0;
    for (let entryIn = start[2 * vertex + BACKWARD]; entryIn < end[2 * vertex + BACKWARD]; entryIn++) {
      for (let entry = start[2 * vertex]; entry < end[2 * vertex]; entry++) {
        const head = neighbour[entry];
        if (head === neighbour[entryIn]) continue;
        // No search is needed where the removed vertex is the only way in.
        if (end[2 * head + BACKWARD] - start[2 * head + BACKWARD] === 1) shortcuts.push(entryIn, entry);
        else waiting[head] = entry + 1;
      }
      this.searchAround(vertex, entryIn);
      for (let entry = start[2 * vertex]; entry < end[2 * vertex]; entry++) {
        if (waiting[neighbour[entry]] !== 0) shortcuts.push(entryIn, entry);
        waiting[neighbour[entry]] = 0;
      }
    }
  }

  private searchAround(removed: number, entryIn: number): void {
    const { start, end, neighbour, weight } = this.graph;
    const { labels, queue, waiting } = this;
    const weightIn = weight[entryIn];
    let limit = weightIn + this.dearestWaiting(removed);
    if (limit < 0) return;
    labels.reset();
    queue.clear();
    labels.open(removed, -1, NO_PARENT);
    labels.open(neighbour[entryIn], 0, NO_PARENT);
    queue.push(neighbour[entryIn], 0);
    for (let settled = 0; settled < MAX_SETTLED && queue.leastKey() <= limit; ) {
      const vertex = queue.pop();
      if (labels.isSettled(vertex)) continue;
      labels.settle(vertex);
      settled++;
      const cost = labels.cost(vertex);
      for (let entry = start[2 * vertex], last = end[2 * vertex]; entry < last; entry++) {
        const next = neighbour[entry];
        const nextCost = cost + weight[entry];
        if (nextCost > limit || nextCost >= labels.cost(next)) continue;
        labels.open(next, nextCost, NO_PARENT);
        queue.push(next, nextCost);
        if (waiting[next] !== 0 && nextCost <= weightIn + weight[waiting[next] - 1]) {
          waiting[next] = 0;
          limit = weightIn + this.dearestWaiting(removed);
        }
      }
    }
  }

  private dearestWaiting(removed: number): number {
    const { start, end, neighbour, weight } = this.graph;
    let dearest = -Infinity;
    for (let entry = start[2 * removed]; entry < end[2 * removed]; entry++) {
      if (this.waiting[neighbour[entry]] !== 0 && weight[entry] > dearest) dearest = weight[entry];
    }
    return dearest;
  }
}
