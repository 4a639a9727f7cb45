// Landmarks bound the cost between any two vertices by the triangle inequality. Raising weights or closing arcs only
// makes ways dearer, so the bounds stay true under closures.
import { strongComponents } from '../graph/components.ts';
import type { Graph } from '../graph/graph.ts';
import { NO_PARENT } from '../graph/labels.ts';
import type { Terminal } from '../graph/path.ts';
import { Random } from '../random.ts';
import type { Heuristic } from './heuristics.ts';
import { openPartOf } from './open-part.ts';
import { DONE, type Heading, ShortestPathTree } from './shortest-path-tree.ts';

const LANDMARK_COUNT = 24;
/** One for the costs to each landmark, and one for those from it. */
const COLUMNS = 2 * LANDMARK_COUNT;
/** A search reads only the columns that say most about its start. */
const ACTIVE_COLUMNS = 16;
/** No cost in the table is higher, but for `NO_WAY`. A bound above twice this proves that there is no way. */
const MAX_UNITS = 2 ** 26;
const NO_WAY = 2 ** 28;

export class Landmarks implements Heuristic {
  /**
   * For each vertex its costs to the landmarks and, negated, those from them. In any column, the value at a vertex
   * less the value at a target is then a lower bound.
   */
  private readonly table: Int32Array;
  /** The table counts whole multiples of this. Rounding the arcs down, and never the sums, keeps it consistent. */
  private readonly unit: number;
  /** Each column in use, and what the targets add to its values. */
  private readonly active = new Int32Array(2 * COLUMNS);
  private activeEnd = 0;

  constructor(graph: Graph, weight = graph.weight) {
    this.table = new Int32Array(graph.vertexCount * COLUMNS);
    const candidates = largestComponent(graph, weight);
    // A power of two divides exactly.
    this.unit = 2 ** Math.ceil(Math.log2(widthAround(graph, weight, candidates[0]) / MAX_UNITS || 1));
    const rounded = weight.map((value) => Math.floor(value / this.unit));
    const isCandidate = new Uint8Array(graph.vertexCount);
    for (const vertex of candidates) isCandidate[vertex] = 1;
    const random = new Random(1);
    const chosen: number[] = [];
    while (chosen.length < LANDMARK_COUNT && candidates.length > 0) {
      const landmark = this.worstServed(graph, rounded, random.pick(candidates), chosen, isCandidate);
      this.fillColumn(graph, rounded, landmark, 2 * chosen.length, 'inward');
      this.fillColumn(graph, rounded, landmark, 2 * chosen.length + 1, 'outward');
      chosen.push(landmark);
    }
  }

  /** Without sources, every column is read. */
  aim(targets: readonly Terminal[], sources: readonly Terminal[] = []): void {
    const { table, unit } = this;
    const choices: Array<{ column: number; offset: number; bound: number }> = [];
    for (let column = 0; column < COLUMNS; column++) {
      let offset = NO_WAY + MAX_UNITS;
      for (const { vertex, cost } of targets) {
        offset = Math.min(offset, Math.min(MAX_UNITS, Math.floor(cost / unit)) - table[vertex * COLUMNS + column]);
      }
      const bound = sources.length > 0 ? table[sources[0].vertex * COLUMNS + column] + offset : 0;
      choices.push({ column, offset, bound });
    }
    if (sources.length > 0) choices.sort((a, b) => b.bound - a.bound).length = ACTIVE_COLUMNS;
    this.activeEnd = 2 * choices.length;
    choices.forEach(({ column, offset }, i) => {
      this.active[2 * i] = column;
      this.active[2 * i + 1] = offset;
    });
  }

  estimate(vertex: number): number {
    const { table, active, activeEnd } = this;
    const row = vertex * COLUMNS;
    let best = 0;
    for (let at = 0; at < activeEnd; at += 2) {
      // The greater of the two, without a branch to mispredict.
      const gain = (table[row + active[at]] + active[at + 1] - best) | 0;
      best = (best + (gain & ~(gain >> 31))) | 0;
    }
    return best > 2 * MAX_UNITS ? Infinity : best * this.unit;
  }

  private fillColumn(graph: Graph, weight: Float64Array, landmark: number, column: number, heading: Heading): void {
    const tree = ShortestPathTree.of(graph, heading);
    tree.start([{ vertex: landmark, cost: 0 }], weight);
    while (tree.next() !== DONE);
    const sign = heading === 'inward' ? 1 : -1;
    for (let vertex = 0; vertex < graph.vertexCount; vertex++) {
      this.table[vertex * COLUMNS + column] = sign * Math.min(NO_WAY, tree.costOf(vertex));
    }
  }

  /**
   * Goldberg and Werneck's "avoid" rule: in the tree of cheapest ways to `root`, take the branch without a landmark
   * on which the bounds so far fall shortest, and follow it to its end.
   */
  private worstServed(
    graph: Graph,
    weight: Float64Array,
    root: number,
    chosen: number[],
    isCandidate: Uint8Array,
  ): number {
    this.aim([{ vertex: root, cost: 0 }]);
    const tree = ShortestPathTree.of(graph, 'inward');
    const order = new Uint32Array(graph.vertexCount);
    tree.start([{ vertex: root, cost: 0 }], weight);
    for (let vertex = tree.next(); vertex !== DONE; vertex = tree.next()) order[tree.settledCount - 1] = vertex;

    const shortfall = new Float64Array(graph.vertexCount);
    const worstChild = new Int32Array(graph.vertexCount).fill(NO_PARENT);
    for (const landmark of chosen) shortfall[landmark] = -Infinity;
    let worst = root;
    for (let i = tree.settledCount - 1; i > 0; i--) {
      const vertex = order[i];
      if (!isCandidate[vertex]) continue;
      shortfall[vertex] += tree.costOf(vertex) - this.estimate(vertex) / this.unit;
      const parent = tree.near[tree.arcAt(vertex)];
      shortfall[parent] += shortfall[vertex];
      if (worstChild[parent] === NO_PARENT || shortfall[vertex] > shortfall[worstChild[parent]]) {
        worstChild[parent] = vertex;
      }
      if (worst === root || shortfall[vertex] > shortfall[worst]) worst = vertex;
    }
    while (worstChild[worst] !== NO_PARENT) worst = worstChild[worst];
    return worst;
  }
}

/** No way to or from a vertex of `root`'s strongly connected part costs more than this. */
function widthAround(graph: Graph, weight: Float64Array, root: number | undefined): number {
  let width = 0;
  for (const heading of root === undefined ? [] : (['outward', 'inward'] as const)) {
    const tree = ShortestPathTree.of(graph, heading);
    tree.start([{ vertex: root as number, cost: 0 }], weight);
    let last = DONE;
    for (let vertex = tree.next(); vertex !== DONE; vertex = tree.next()) last = vertex;
    width += tree.costOf(last);
  }
  return width;
}

function largestComponent(graph: Graph, weight: Float64Array): number[] {
  const { count, component } = strongComponents(openPartOf(graph, weight).graph);
  const sizes = new Uint32Array(count);
  let largest = 0;
  for (const part of component) if (++sizes[part] > sizes[largest]) largest = part;
  const vertices: number[] = [];
  for (let vertex = 0; vertex < component.length; vertex++) if (component[vertex] === largest) vertices.push(vertex);
  return vertices;
}
