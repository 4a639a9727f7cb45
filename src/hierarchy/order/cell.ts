import { groupBy } from '../../arrays.ts';

/**
 * A part of the junction graph: undirected, with no loops or parallel edges. Its nodes are numbered from 0, and it
 * refers to nothing outside itself, so that any thread could dissect it.
 */
export interface Cell {
  /** The junction that each node stands for. */
  junction: Uint32Array;
  /** Each edge is listed at both its ends. */
  firstEdge: Uint32Array;
  neighbour: Uint32Array;
  /** How many vertices cutting the edge puts in a separator: one for each way that it can be travelled. */
  capacity: Int32Array;
}

/** The cell whose edges join `from[i]` and `to[i]`. Loops are dropped, and parallel edges add their capacities. */
export function cellOf(junction: Uint32Array, from: Uint32Array, to: Uint32Array, capacities: Int32Array): Cell {
  const ends = new Uint32Array(2 * from.length);
  ends.set(from);
  ends.set(to, from.length);
  const { first, members } = groupBy(ends, junction.length);
  const firstEdge = new Uint32Array(junction.length + 1);
  const neighbour = new Uint32Array(ends.length);
  const capacity = new Int32Array(ends.length);
  const edgeTo = new Int32Array(junction.length).fill(-1);
  let count = 0;
  for (let node = 0; node < junction.length; firstEdge[++node] = count) {
    for (let at = first[node]; at < first[node + 1]; at++) {
      const i = members[at] < from.length ? members[at] : members[at] - from.length;
      const other = from[i] === node ? to[i] : from[i];
      if (other === node) continue;
      if (edgeTo[other] < firstEdge[node]) edgeTo[other] = count++;
      neighbour[edgeTo[other]] = other;
      capacity[edgeTo[other]] += capacities[i];
    }
  }
  return { junction, firstEdge, neighbour: neighbour.subarray(0, count), capacity: capacity.subarray(0, count) };
}

/**
 * The connected parts that are left once the edges between different sides are cut. Each is numbered breadth first,
 * and the first part starts with the cell's own first node.
 */
export function* partsOf(cell: Cell, side: Uint8Array): Generator<Cell> {
  const { length } = cell.junction;
  const renumbered = new Int32Array(length).fill(-1);
  const queue = new Uint32Array(length);
  for (let root = 0; root < length; root++) if (renumbered[root] < 0) yield partAt(root, cell, side, renumbered, queue);
}

function partAt(root: number, cell: Cell, side: Uint8Array, renumbered: Int32Array, queue: Uint32Array): Cell {
  const { firstEdge, neighbour } = cell;
  let nodeCount = 1;
  let edgeCount = 0;
  queue[0] = root;
  renumbered[root] = 0;
  for (let i = 0; i < nodeCount; i++) {
    for (let edge = firstEdge[queue[i]]; edge < firstEdge[queue[i] + 1]; edge++) {
      const other = neighbour[edge];
      if (side[other] !== side[root]) continue;
      edgeCount++;
      if (renumbered[other] >= 0) continue;
      renumbered[other] = nodeCount;
      queue[nodeCount++] = other;
    }
  }
  const part = {
    junction: new Uint32Array(nodeCount),
    firstEdge: new Uint32Array(nodeCount + 1),
    neighbour: new Uint32Array(edgeCount),
    capacity: new Int32Array(edgeCount),
  };
  for (let i = 0, count = 0; i < nodeCount; part.firstEdge[++i] = count) {
    part.junction[i] = cell.junction[queue[i]];
    for (let edge = firstEdge[queue[i]]; edge < firstEdge[queue[i] + 1]; edge++) {
      if (side[neighbour[edge]] !== side[root]) continue;
      part.neighbour[count] = renumbered[neighbour[edge]];
      part.capacity[count++] = cell.capacity[edge];
    }
  }
  return part;
}
