import { accumulate, type Groups, groupBy, grown } from '../../arrays.ts';
import { RoutingError } from '../../errors.ts';
import type { Graph } from '../../graph/graph.ts';
import { listBetween, NONE, type Order, type UpwardArcs } from '../hierarchy.ts';

/** Twice an arc's number must fit a signed 32-bit word. */
const MAX_ARCS = 2 ** 30;

/**
 * The arcs that an order needs under any weights: contracting a rank joins each higher rank that leads to it with each
 * that it leads to. Directions that no weights could open are left out. It takes 12 bytes an arc, and none a triangle.
 */
export class Topology implements UpwardArcs {
  readonly rank: Uint32Array;
  readonly parent: Int32Array;
  readonly firstArc: Uint32Array;
  readonly upper: Uint32Array;
  /** For each of the Graph's arcs: its list, which for a loop is past the last, and the rank of its higher end. */
  readonly inputList: Uint32Array;
  readonly inputUpper: Uint32Array;
  /** The Graph's arcs, grouped by list. */
  readonly inputs: Groups;
  /**
   * The lower triangles of each list. An entry is an arc between the list's rank and a lower one, and a list of that
   * lower rank: the arc and any of that list's arcs that lead higher are the children of one of this list's.
   */
  readonly firstBelow: Uint32Array;
  readonly belowArc: Uint32Array;
  readonly belowList: Uint32Array;

  constructor({ tail, head }: Graph, { rank, parent }: Order) {
    const listCount = 2 * rank.length;
    this.rank = rank;
    this.parent = parent;
    this.inputList = new Uint32Array(head.length);
    this.inputUpper = new Uint32Array(head.length);
    for (let arc = 0; arc < head.length; arc++) {
      this.inputList[arc] = tail[arc] === head[arc] ? listCount : listBetween(rank[tail[arc]], rank[head[arc]]);
      this.inputUpper[arc] = Math.max(rank[tail[arc]], rank[head[arc]]);
    }
    this.inputs = groupBy(this.inputList, listCount + 1);
    this.firstArc = new Uint32Array(listCount + 1);
    this.upper = contract(this.inputs, this.inputUpper, this.firstArc);
    this.firstBelow = new Uint32Array(listCount + 2);
    this.belowArc = new Uint32Array(this.upper.length);
    this.belowList = new Uint32Array(this.upper.length);
    this.countBelow();
    this.placeBelow();
  }

  get byteLength(): number {
    const { firstArc, upper, inputList, inputUpper, inputs, firstBelow, belowArc, belowList } = this;
    const arrays = [
      firstArc,
      upper,
      inputList,
      inputUpper,
      inputs.first,
      inputs.members,
      firstBelow,
      belowArc,
      belowList,
    ];
    return arrays.reduce((sum, { byteLength }) => sum + byteLength, 0);
  }

  /** Counted two places on, as in `groupBy`, which would need an array of keys as long as all the arcs. */
  private countBelow(): void {
    const { firstArc, upper, firstBelow } = this;
    for (let list = 0, arc = 0; list < firstArc.length - 1; list++) {
      for (const end = firstArc[list + 1]; arc < end; arc++) firstBelow[2 * upper[arc] + (~list & 1) + 2]++;
    }
    accumulate(firstBelow);
  }

  private placeBelow(): void {
    const { firstArc, upper, firstBelow, belowArc, belowList } = this;
    for (let list = 0, arc = 0; list < firstArc.length - 1; list++) {
      for (const end = firstArc[list + 1]; arc < end; arc++) {
        const at = firstBelow[2 * upper[arc] + (~list & 1) + 1]++;
        belowArc[at] = arc;
        belowList[at] = list ^ 1;
      }
    }
  }
}

/**
 * Fills `firstArc` and returns `upper`. A finished list is handed to each rank of its opposite list in turn, but only
 * as far as the first rank that is in both, which passes it on as part of its own (Eisenstat and Liu 1992).
 */
function contract(inputs: Groups, inputUpper: Uint32Array, firstArc: Uint32Array): Uint32Array {
  const listCount = firstArc.length - 1;
  let upper = new Uint32Array(4 * inputUpper.length + listCount);
  let count = 0;
  const listedIn = new Int32Array(listCount / 2).fill(NONE);
  // The lists that wait for each list are linked, and each knows the arc of its opposite that brought it there.
  const firstWaiting = new Int32Array(listCount).fill(NONE);
  const nextWaiting = new Int32Array(listCount);
  const handedBy = new Uint32Array(listCount);
  const handOn = (list: number, arc: number): void => {
    if (arc === firstArc[(list ^ 1) + 1]) return;
    const receiver = 2 * upper[arc] + (list & 1);
    handedBy[list] = arc;
    nextWaiting[list] = firstWaiting[receiver];
    firstWaiting[receiver] = list;
  };

  for (let list = 0; list < listCount; list++) {
    const rank = list >> 1;
    const start = count;
    if (count + listedIn.length > upper.length) upper = grown(upper, 0);
    for (let at = inputs.first[list]; at < inputs.first[list + 1]; at++) {
      const above = inputUpper[inputs.members[at]];
      if (listedIn[above] !== list) upper[count++] = above;
      listedIn[above] = list;
    }
    for (let low = firstWaiting[list], next = NONE; low !== NONE; low = next) {
      next = nextWaiting[low];
      let arc = firstArc[low];
      const end = firstArc[low + 1];
      while (arc < end && upper[arc] < rank) arc++;
      if (arc < end && upper[arc] === rank) arc++;
      else if (arc < end) handOn(low, handedBy[low] + 1);
      for (; arc < end; arc++) {
        if (listedIn[upper[arc]] !== list) upper[count++] = upper[arc];
        listedIn[upper[arc]] = list;
      }
    }
    sortRange(upper, start, count);
    firstArc[list + 1] = count;
    if (count > MAX_ARCS) {
      throw new RoutingError('TooBig', `The hierarchy needs more than ${MAX_ARCS} arcs. Cut the map down with bbox.`);
    }
    if (list & 1) {
      handOn(list - 1, firstArc[list]);
      handOn(list, firstArc[list - 1]);
    }
  }
  return upper.slice(0, count);
}

/** By insertion: lists are short, and made of a few runs that are in order already. */
function sortRange(items: Uint32Array, start: number, end: number): void {
  for (let i = start + 1; i < end; i++) {
    const item = items[i];
    let at = i;
    for (; at > start && items[at - 1] > item; at--) items[at] = items[at - 1];
    items[at] = item;
  }
}
