import { NumberList } from '../arrays.ts';
import type { Graph } from '../graph/graph.ts';
import { MinHeap } from '../graph/heap.ts';
import { BACKWARD, FORWARD, type Hierarchy } from './hierarchy.ts';
import { WitnessSearch } from './witness.ts';
import { FIELDS, FIRST_HALF, HOPS, SECOND_HALF, WorkingGraph } from './working-graph.ts';

const PROGRESS_STEP = 4096;

/** Builds a contraction hierarchy: removes vertices, least important first, and bridges each with shortcuts. */
export function contract(graph: Graph, onProgress?: (fraction: number) => void): Hierarchy {
  const { vertexCount } = graph;
  const contractor = new Contractor(graph);
  const queue = new MinHeap();
  for (let vertex = 0; vertex < vertexCount; vertex++) queue.push(vertex, contractor.appraise(vertex));
  while (queue.size > 0) {
    // Priorities are brought up to date lazily, when a vertex reaches the front.
    const vertex = queue.pop();
    const priority = contractor.appraise(vertex);
    if (priority > queue.leastKey()) {
      queue.push(vertex, priority);
      continue;
    }
    contractor.removeAppraised(vertex);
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
  appraise(vertex: number): number {
    this.witness.findShortcuts(vertex);
    const { shortcuts } = this.witness;
    const { start, end, fields } = this.graph;
    let [removedArcs, removedHops, addedHops] = [1, 1, 1];
    for (let list = 2 * vertex; list < 2 * vertex + 2; list++) {
      removedArcs += end[list] - start[list];
      for (let entry = start[list]; entry < end[list]; entry++) removedHops += fields[FIELDS * entry + HOPS];
    }
    for (const entry of shortcuts) addedHops += fields[FIELDS * entry + HOPS];
    return this.level[vertex] + (2 * (1 + shortcuts.length / 2)) / removedArcs + addedHops / removedHops;
  }

  /** Removes the vertex that was appraised last, whose shortcuts are still at hand. */
  removeAppraised(vertex: number): void {
    const { graph } = this;
    const rank = this.removedCount++;
    this.rank[vertex] = rank;
    const outOffset = this.emit(vertex, rank, FORWARD);
    const inOffset = this.emit(vertex, rank, BACKWARD);
    graph.detach(vertex);
    const { shortcuts } = this.witness;
    for (let i = 0; i < shortcuts.length; i += 2) {
      const { neighbour, weight, fields } = graph;
      const entryIn = shortcuts[i];
      const entryOut = shortcuts[i + 1];
      const hops = fields[FIELDS * entryIn + HOPS] + fields[FIELDS * entryOut + HOPS];
      const sum = weight[entryIn] + weight[entryOut];
      graph.addArc(neighbour[entryIn], neighbour[entryOut], sum, hops, entryIn + inOffset, entryOut + outOffset);
    }
  }

  finish(): Hierarchy {
    const { rank, firstArc } = this;
    firstArc[firstArc.length - 1] = this.upper.length;
    return {
      rank,
      firstArc,
      upper: new Uint32Array(this.upper.view()).map((vertex) => rank[vertex]),
      weight: this.weight.view().slice(),
      firstHalf: new Int32Array(this.firstHalf.view()),
      secondHalf: new Int32Array(this.secondHalf.view()),
    };
  }

  /** Moves one list into the hierarchy. Returns what to add to an entry of the list to get its arc there. */
  private emit(vertex: number, rank: number, side: number): number {
    const { start, end, neighbour, weight, fields } = this.graph;
    const list = 2 * vertex + side;
    const first = this.upper.length;
    this.firstArc[2 * rank + side] = first;
    for (let entry = start[list]; entry < end[list]; entry++) {
      this.upper.push(neighbour[entry]);
      this.weight.push(weight[entry]);
      this.firstHalf.push(fields[FIELDS * entry + FIRST_HALF]);
      this.secondHalf.push(fields[FIELDS * entry + SECOND_HALF]);
      this.level[neighbour[entry]] = Math.max(this.level[neighbour[entry]], this.level[vertex] + 1);
    }
    return first - start[list];
  }
}
