// The stored form of a pruned hierarchy, some four bytes an arc. A shortcut is stored as its two children, which give
// its upper end and its weight; all numbers are differences, seven bits to a byte.
import { grown } from '../arrays.ts';
import type { Graph } from '../graph/graph.ts';
import { coreSizeFor } from './core.ts';
import { Hierarchy, NONE } from './hierarchy.ts';

export type PackedHierarchy = {
  rank: Uint32Array;
  /** The number of arcs; each rank's parent; then each list's length and two numbers for each of its arcs. */
  stream: Uint8Array;
};

const MOST_BYTES_A_NUMBER = 5;
const zigzag = (signed: number): number => (signed << 1) ^ (signed >> 31);
const unzigzag = (code: number): number => (code >>> 1) ^ -(code & 1);

export function packHierarchy({ rank, parent, firstArc, upper, children }: Hierarchy): PackedHierarchy {
  const writer = new Writer();
  writer.write(upper.length);
  for (let low = 0; low < parent.length; low++) writer.write(parent[low] === NONE ? 0 : parent[low] - low);
  for (let list = 0, arc = 0, input = 0; list < firstArc.length - 1; list++) {
    writer.write(firstArc[list + 1] - arc);
    for (; arc < firstArc[list + 1]; arc++) {
      if (children[2 * arc] < 0) {
        writer.write(2 * (upper[arc] - (list >> 1)) + 1);
        writer.write(zigzag(~children[2 * arc] - input));
        input = ~children[2 * arc];
      } else {
        // Both are arcs of the middle rank, so they lie close together. The far one has the shortcut's upper end.
        const near = children[2 * arc + (list & 1)];
        const far = children[2 * arc + 1 - (list & 1)];
        writer.write(2 * (arc - near));
        writer.write(zigzag(far - near));
      }
    }
  }
  return { rank, stream: writer.bytes.slice(0, writer.length) };
}

/** `graph` must have the weights that the hierarchy was made for. */
export function unpackHierarchy({ rank, stream }: PackedHierarchy, graph: Pick<Graph, 'weight'>): Hierarchy {
  const reader = new Reader(stream);
  const arcCount = reader.read();
  const parent = new Int32Array(rank.length);
  for (let low = 0; low < parent.length; low++) {
    const step = reader.read();
    parent[low] = step === 0 ? NONE : low + step;
  }
  const arcs = { rank, parent, firstArc: new Uint32Array(2 * rank.length + 1), upper: new Uint32Array(arcCount) };
  const children = new Int32Array(2 * arcCount);
  const hierarchy = new Hierarchy(arcs, new Float64Array(arcCount), children, coreSizeFor(rank.length));
  readArcs(reader, graph.weight, hierarchy);
  return hierarchy;
}

function readArcs(reader: Reader, inputWeight: Float64Array, { firstArc, upper, weight, children }: Hierarchy): void {
  for (let list = 0, arc = 0, input = 0; list < firstArc.length - 1; firstArc[++list] = arc) {
    for (const end = arc + reader.read(); arc < end; arc++) {
      const code = reader.read();
      const step = unzigzag(reader.read());
      if (code & 1) {
        input += step;
        upper[arc] = (list >> 1) + (code >> 1);
        weight[arc] = inputWeight[input];
        children[2 * arc] = ~input;
      } else {
        const near = arc - (code >> 1);
        upper[arc] = upper[near + step];
        weight[arc] = weight[near] + weight[near + step];
        children[2 * arc + (list & 1)] = near;
        children[2 * arc + 1 - (list & 1)] = near + step;
      }
    }
  }
}

class Writer {
  bytes = new Uint8Array(1024);
  length = 0;

  /** From 0 to below 2^31. */
  write(value: number): void {
    if (this.length + MOST_BYTES_A_NUMBER > this.bytes.length) this.bytes = grown(this.bytes, 0);
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.bytes[this.length++] = rest | 128;
    this.bytes[this.length++] = rest;
  }
}

class Reader {
  private readonly bytes: Uint8Array;
  private at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  read(): number {
    let byte = this.bytes[this.at++];
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = this.bytes[this.at++];
      value |= (byte & 127) << shift;
    }
    return value;
  }
}
