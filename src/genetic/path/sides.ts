import type { ScratchSpace } from './scratch-space.ts';

/** The graph as a walk in one direction sees it. Each slot is one arc, and a vertex's slots are consecutive. */
export interface Side {
  firstSlot: Uint32Array;
  arc: Uint32Array;
  next: Uint32Array;
  /** By arc: the vertex that the walk came from. */
  previous: Uint32Array;
  /** By slot: the road class level by which it is judged. */
  importance: Uint8Array;
  /** By vertex: three coordinates of the place by which it is judged. */
  places: Float64Array;
}

export function forwardSide({ graph }: ScratchSpace): Side {
  const { firstArc, head, tail, unitVectors, importance = new Uint8Array(graph.arcCount) } = graph;
  const arc = head.map((_, index) => index);
  return { firstSlot: firstArc, arc, next: head, previous: tail, importance, places: unitVectors };
}

/**
 * Where a vertex stands for a way of arriving, a step back to it also decides the road before it. It is judged by that
 * road, or all the choices at a junction would look alike.
 */
export function backwardSide(scratch: ScratchSpace): Side {
  const { graph } = scratch;
  const { head, tail, incoming, unitVectors, importance = new Uint8Array(graph.arcCount) } = graph;
  const { first, members } = incoming;
  const places = unitVectors.slice();
  const judgedImportance = importance.slice();
  for (let vertex = 0; vertex < graph.vertexCount; vertex++) {
    if (first[vertex] === first[vertex + 1]) continue;
    const [arc, lastArc] = [members[first[vertex]], members[first[vertex + 1] - 1]];
    if (scratch.junctionOf(tail[arc]) !== scratch.junctionOf(tail[lastArc])) continue;
    for (let axis = 0; axis < 3; axis++) places[3 * vertex + axis] = unitVectors[3 * tail[arc] + axis];
    for (let out = graph.firstArc[vertex]; out < graph.firstArc[vertex + 1]; out++)
      judgedImportance[out] = importance[arc];
  }
  return {
    firstSlot: first,
    arc: members,
    next: members.map((arc) => tail[arc]),
    previous: head,
    importance: new Uint8Array(members.map((arc) => judgedImportance[arc])),
    places,
  };
}
