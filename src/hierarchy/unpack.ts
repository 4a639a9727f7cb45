import type { Graph } from '../graph/graph.ts';
import { coreSizeFor } from './core.ts';
import { Hierarchy, lastAtMost, NONE } from './hierarchy.ts';
import { BLOCK_RANKS, type PackedHierarchy, unzigzag } from './pack.ts';

/** `graph` must have the weights that the hierarchy was made for. */
export function unpackHierarchy(packed: PackedHierarchy, graph: Pick<Graph, 'weight'>): Hierarchy {
  return new PartialHierarchy(packed, graph).whole();
}

/**
 * A stored hierarchy that is unpacked only as far as searches reach, which for one route is a small part. Call
 * `restoreAbove` for each vertex before a search starts from it or asks about it.
 */
export class PartialHierarchy extends Hierarchy {
  private readonly packed: PackedHierarchy;
  private readonly inputWeight: Float64Array;
  private readonly isDecoded: Uint8Array;
  private readonly isRestored: Uint8Array;
  private nextCode = 0;

  constructor(packed: PackedHierarchy, graph: Pick<Graph, 'weight'>) {
    const { rank, blockFirstArc, blockFirstCode, coreUpper, coreWeight } = packed;
    const arcCount = blockFirstArc[blockFirstCode.length];
    const [parent, firstArc] = [new Int32Array(rank.length), new Uint32Array(2 * rank.length + 1)];
    const arcs = { rank, parent, firstArc, upper: new Uint32Array(arcCount) };
    super(arcs, new Float64Array(arcCount), new Int32Array(2 * arcCount), coreSizeFor(rank.length));
    this.packed = packed;
    this.inputWeight = graph.weight;
    this.isDecoded = new Uint8Array(blockFirstCode.length);
    this.isRestored = new Uint8Array(rank.length);
    this.upper.set(coreUpper, arcCount - coreUpper.length);
    this.weight.set(coreWeight, arcCount - coreWeight.length);
    // The core's table is filled from all its lists.
    for (let own = rank.length - this.coreSize; own < rank.length; own++) this.decode(Math.floor(own / BLOCK_RANKS));
  }

  restoreAbove(vertex: number): void {
    const { parent, firstArc, isRestored } = this;
    const boundary = this.rank.length - this.coreSize;
    for (let own = this.rank[vertex]; own !== NONE && own < boundary && !isRestored[own]; own = parent[own]) {
      isRestored[own] = 1;
      this.decode(Math.floor(own / BLOCK_RANKS));
      for (let arc = firstArc[2 * own]; arc < firstArc[2 * own + 2]; arc++) this.restore(arc);
    }
  }

  override firstChild(arc: number): number {
    const { blockFirstArc } = this.packed;
    this.decode(lastAtMost(blockFirstArc, arc, 0, this.isDecoded.length));
    return this.children[2 * arc];
  }

  whole(): Hierarchy {
    for (let block = 0; block < this.isDecoded.length; block++) this.restoreInOrder(block);
    return new Hierarchy(this, this.weight, this.children, this.coreSize);
  }

  /** Children come before their shortcuts. */
  private restoreInOrder(block: number): void {
    const { blockFirstArc } = this.packed;
    this.decode(block);
    for (let arc = blockFirstArc[block], end = blockFirstArc[block + 1]; arc < end; arc++) {
      if (this.upper[arc] === 0) this.addChildren(arc);
    }
  }

  /** No arc leads up to rank 0, so that marks a shortcut whose end and weight are not known yet. */
  private restore(arc: number): void {
    if (this.upper[arc] !== 0) return;
    const first = this.firstChild(arc);
    if (first < 0) return;
    this.restore(first);
    this.restore(this.children[2 * arc + 1]);
    this.addChildren(arc);
  }

  private addChildren(shortcut: number): void {
    const { upper, weight, children } = this;
    const first = children[2 * shortcut];
    const second = children[2 * shortcut + 1];
    upper[shortcut] = Math.max(upper[first], upper[second]);
    weight[shortcut] = weight[first] + weight[second];
  }

  /** Fills in all of a block but the ends and weights of its shortcuts. */
  private decode(block: number): void {
    if (this.isDecoded[block]) return;
    this.isDecoded[block] = 1;
    const { parent, firstArc, upper, weight, children, inputWeight } = this;
    this.nextCode = this.packed.blockFirstCode[block];
    let arc = this.packed.blockFirstArc[block];
    let input = 0;
    const start = block * BLOCK_RANKS;
    firstArc[2 * start] = arc;
    for (let own = start, end = Math.min(start + BLOCK_RANKS, parent.length); own < end; own++) {
      const toParent = this.read();
      parent[own] = toParent === 0 ? NONE : own + toParent;
      for (let side = 0; side < 2; side++) {
        for (const listEnd = arc + this.read(); arc < listEnd; arc++) {
          const code = this.read();
          const step = unzigzag(this.read());
          if (code & 1) {
            input += step;
            upper[arc] = own + (code >> 1);
            weight[arc] = inputWeight[input];
            children[2 * arc] = ~input;
          } else {
            children[2 * arc] = arc - (code >> 1);
            children[2 * arc + 1] = arc - (code >> 1) + step;
          }
        }
        firstArc[2 * own + side + 1] = arc;
      }
    }
  }

  private read(): number {
    const { codes } = this.packed;
    let at = this.nextCode;
    let value = codes[at] & 127;
    for (let shift = 7; codes[at++] > 127; shift += 7) value |= (codes[at] & 127) << shift;
    this.nextCode = at;
    return value;
  }
}
