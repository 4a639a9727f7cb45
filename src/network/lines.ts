import type { LonLat } from '../geo/sphere.ts';
import { IndexList, reserve } from './index-list.ts';

/** Lines as chains of nodes, before they are cut into edges. Segment s runs from `lineNodes[s]` to the next node. */
export interface Lines {
  nodeCoordinates: Float64Array;
  /** Every line's nodes, one line after another; `lineEnd` says where each stops. */
  lineNodes: Uint32Array;
  lineEnd: Uint32Array;
  lineRoad: Uint32Array;
}

export function lineStart({ lineEnd }: Pick<Lines, 'lineEnd'>, line: number): number {
  return line === 0 ? 0 : lineEnd[line - 1];
}

export function nodePosition(nodeCoordinates: Float64Array, node: number): LonLat {
  return [nodeCoordinates[2 * node], nodeCoordinates[2 * node + 1]];
}

/** Writes lines node by node. */
export class LineWriter {
  private readonly nodes = new IndexList();
  private readonly ends = new IndexList();
  private readonly roads = new IndexList();
  private start = 0;

  reserve(nodeCount: number): void {
    reserve(this.nodes, nodeCount);
  }

  /** Adds a node, unless it repeats the one before. */
  add(node: number): void {
    if (this.nodes.length === this.start || this.nodes.items[this.nodes.length - 1] !== node) this.nodes.push(node);
  }

  /** `add` for a range of nodes. */
  addAll(source: ArrayLike<number>, start: number, end: number): void {
    const { nodes } = this;
    reserve(nodes, end - start);
    const { items } = nodes;
    let { length } = nodes;
    for (let at = start, previous = length > this.start ? items[length - 1] : -1; at < end; at++) {
      const node = source[at];
      if (node !== previous) items[length++] = node;
      previous = node;
    }
    nodes.length = length;
  }

  /** Adds a node even if it repeats, as the two of a directed graph's loop do. */
  addAlways(node: number): void {
    this.nodes.push(node);
  }

  /** Ends a line. One of fewer than two nodes is dropped, and the answer is false. */
  end(road: number): boolean {
    if (this.nodes.length - this.start < 2) {
      this.nodes.length = this.start;
      return false;
    }
    this.start = this.nodes.length;
    this.ends.push(this.start);
    this.roads.push(road);
    return true;
  }

  finish(nodeCoordinates: Float64Array): Lines {
    return { nodeCoordinates, lineNodes: this.nodes.view(), lineEnd: this.ends.view(), lineRoad: this.roads.view() };
  }
}

/** The node that stands for all those merged with `node`. A node that is its own parent stands for itself. */
export function rootOf(parent: Uint32Array, node: number): number {
  let root = node;
  while (parent[root] !== root) {
    parent[root] = parent[parent[root]];
    root = parent[root];
  }
  return root;
}
