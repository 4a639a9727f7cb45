import { NumberList } from '../arrays.ts';
import type { Graph } from '../graph/graph.ts';
import { MinHeap } from '../graph/heap.ts';
import { coreTable } from './core.ts';
import { BACKWARD, FORWARD, type Hierarchy } from './hierarchy.ts';
import { renumbered } from './renumber.ts';
import { layOutShortcuts } from './shortcuts.ts';
import { WitnessSearch } from './witness.ts';
import { WorkingGraph } from './working-graph.ts';

/** How much it counts against a vertex that removing it adds arcs, beside its level. */
const GROWTH_WEIGHT = 4;
const PROGRESS_STEP = 4096;

/** Builds a contraction hierarchy: removes vertices, least important first, and bridges each with shortcuts. */
export function contract(graph: Graph, onProgress?: (fraction: number) => void): Hierarchy {
  const { vertexCount } = graph;
  const contractor = new Contractor(graph);
  const queue = new MinHeap();
  for (let vertex = 0; vertex < vertexCount; vertex++) queue.push(vertex, contractor.priorityOf(vertex));
  while (queue.size > 0) {
    // Priorities are brought up to date lazily, when a vertex reaches the front.
    const vertex = queue.pop();
    const priority = contractor.priorityOf(vertex);
    if (priority > queue.leastKey()) {
      queue.push(vertex, priority);
      continue;
    }
    contractor.remove(vertex);
    if (queue.size % PROGRESS_STEP === 0) onProgress?.(1 - queue.size / vertexCount);
  }
  return contractor.finish();
}

class Contractor {
  private readonly graph: WorkingGraph;
  private readonly witness: WitnessSearch;
  /** One more than the highest level among removed neighbours. Favouring low levels keeps the hierarchy flat. */
  private readonly level: Int32Array;
  private readonly rank: Uint32Array;
  private readonly firstArc: Uint32Array;
  private readonly upper = new NumberList();
  private readonly weight = new NumberList();
  private readonly firstHalf = new NumberList();
  private readonly secondHalf = new NumberList();
  private removedCount = 0;

  constructor(graph: Graph) {
    this.graph = new WorkingGraph(graph);
    this.witness = new WitnessSearch(this.graph, graph.vertexCount);
    this.level = new Int32Array(graph.vertexCount);
    this.rank = new Uint32Array(graph.vertexCount);
    this.firstArc = new Uint32Array(2 * graph.vertexCount + 1);
  }

  /** The priority of a vertex: lower is removed sooner. */
  priorityOf(vertex: number): number {
    this.witness.findShortcuts(vertex);
    const { start, end } = this.graph;
    const removedArcs = end[2 * vertex] - start[2 * vertex] + end[2 * vertex + 1] - start[2 * vertex + 1];
    const addedArcs = this.witness.shortcuts.length / 2;
    return this.level[vertex] + (GROWTH_WEIGHT * (addedArcs + 1)) / (removedArcs + 1);
  }

  /** Removes the vertex whose priority was found last, whose shortcuts are still at hand. */
  remove(vertex: number): void {
    const { graph } = this;
    const rank = this.removedCount++;
    this.rank[vertex] = rank;
    const outOffset = this.emit(vertex, rank, FORWARD);
    const inOffset = this.emit(vertex, rank, BACKWARD);
    graph.detach(vertex);
    const { shortcuts } = this.witness;
    for (let i = 0; i < shortcuts.length; i += 2) {
      const { neighbour, weight } = graph;
      const entryIn = shortcuts[i];
      const entryOut = shortcuts[i + 1];
      const sum = weight[entryIn] + weight[entryOut];
      graph.addArc(neighbour[entryIn], neighbour[entryOut], sum, entryIn + inOffset, entryOut + outOffset);
    }
  }

  finish(): Hierarchy {
    const { rank, firstArc } = this;
    firstArc[firstArc.length - 1] = this.upper.length;
    const upper = new Uint32Array(this.upper.view()).map((vertex) => rank[vertex]);
    const { shortcut, children } = layOutShortcuts(this.firstHalf.view(), this.secondHalf.view());
    const arcs = renumbered({ rank, firstArc, upper, weight: this.weight.view(), shortcut });
    return { ...arcs, children, ...coreTable(arcs) };
  }

  /** Moves one list into the hierarchy. Returns what to add to an entry of the list to get its arc there. */
  private emit(vertex: number, rank: number, side: number): number {
    const { start, end, neighbour, weight, halves } = this.graph;
    const list = 2 * vertex + side;
    const first = this.upper.length;
    this.firstArc[2 * rank + side] = first;
    for (let entry = start[list]; entry < end[list]; entry++) {
      this.upper.push(neighbour[entry]);
      this.weight.push(weight[entry]);
      this.firstHalf.push(halves[2 * entry]);
      this.secondHalf.push(halves[2 * entry + 1]);
      this.level[neighbour[entry]] = Math.max(this.level[neighbour[entry]], this.level[vertex] + 1);
    }
    return first - start[list];
  }
}
