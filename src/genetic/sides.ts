import type { Workshop } from './workshop.ts';

/** The graph as a walk in one direction sees it. Each slot is one arc, and a vertex's slots are consecutive. */
export interface Side {
  firstSlot: Uint32Array;
  arc: Uint32Array;
  next: Uint32Array;
  /** By arc: the vertex that the walk came from. */
  previous: Uint32Array;
  /** By slot: the rank by which it is judged. */
  rank: Uint8Array;
  /** By vertex: three coordinates of the place by which it is judged. */
  places: Float64Array;
}

export function forwardSide({ graph }: Workshop): Side {
  const { firstArc, head, tail, unitVectors, rank = new Uint8Array(graph.arcCount) } = graph;
  const arc = head.map((_, index) => index);
  return { firstSlot: firstArc, arc, next: head, previous: tail, rank, places: unitVectors };
}

/**
 * Where a vertex stands for a way of arriving, a step back to it also decides the road before it. It is judged by that
 * road, or all the choices at a junction would look alike.
 */
export function backwardSide(workshop: Workshop): Side {
  const { graph } = workshop;
  const { head, tail, incoming, unitVectors, rank = new Uint8Array(graph.arcCount) } = graph;
  const { first, members } = incoming;
  const places = unitVectors.slice();
  const judgedRank = rank.slice();
  for (let vertex = 0; vertex < graph.vertexCount; vertex++) {
    if (first[vertex] === first[vertex + 1]) continue;
    const [arc, lastArc] = [members[first[vertex]], members[first[vertex + 1] - 1]];
    if (workshop.junctionOf(tail[arc]) !== workshop.junctionOf(tail[lastArc])) continue;
    for (let axis = 0; axis < 3; axis++) places[3 * vertex + axis] = unitVectors[3 * tail[arc] + axis];
    for (let out = graph.firstArc[vertex]; out < graph.firstArc[vertex + 1]; out++) judgedRank[out] = rank[arc];
  }
  return {
    firstSlot: first,
    arc: members,
    next: members.map((arc) => tail[arc]),
    previous: head,
    rank: new Uint8Array(members.map((arc) => judgedRank[arc])),
    places,
  };
}
