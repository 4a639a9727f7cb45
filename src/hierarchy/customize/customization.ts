import { FORWARD, Hierarchy, lastAtMost } from '../hierarchy.ts';
import type { Topology } from './topology.ts';

/**
 * A topology under one set of weights, which answers every query as it is. It has no core, and finds the children of
 * shortcuts only as paths need them, so that making one writes nothing but the weights.
 */
export class Customization extends Hierarchy {
  readonly topology: Topology;
  /** The weights of the Graph's arcs. They are not copied, and must not change. */
  readonly inputWeight: Float64Array;
  /** By rank: scratch space for the list in hand. */
  private readonly costTo: Float64Array;
  private readonly arcTo: Int32Array;

  /** `weight` holds for a list once `customizeList` has seen it and all the lists below it. */
  constructor(topology: Topology, inputWeight: Float64Array, weight: Float64Array) {
    super(topology, weight, new Int32Array(2 * weight.length), 0);
    this.topology = topology;
    this.inputWeight = inputWeight;
    this.costTo = new Float64Array(topology.rank.length);
    this.arcTo = new Int32Array(topology.rank.length);
  }

  /** The topology is shared, and not counted. */
  override get byteLength(): number {
    return this.weight.byteLength + this.children.byteLength + this.costTo.byteLength + this.arcTo.byteLength;
  }

  override firstChild(arc: number): number {
    const { children, firstArc } = this;
    // No arc has the same child twice, so two zeros mean that they are not known yet.
    if (children[2 * arc] === children[2 * arc + 1]) this.findChildren(lastAtMost(firstArc, arc, 0, firstArc.length));
    return children[2 * arc];
  }

  /** Gives each arc of a list the least weight among the Graph's own arcs and its lower triangles. */
  customizeList(list: number): void {
    const { firstArc, upper, weight, inputWeight, costTo } = this;
    const { inputs, inputUpper, firstBelow, belowArc, belowList } = this.topology;
    const rank = list >> 1;
    const start = firstArc[list];
    const end = firstArc[list + 1];
    if (start === end) return;
    for (let arc = start; arc < end; arc++) costTo[upper[arc]] = Infinity;
    for (let at = inputs.first[list]; at < inputs.first[list + 1]; at++) {
      const input = inputs.members[at];
      if (inputWeight[input] < costTo[inputUpper[input]]) costTo[inputUpper[input]] = inputWeight[input];
    }
    for (let at = firstBelow[list], last = firstBelow[list + 1]; at < last; at++) {
      const down = weight[belowArc[at]];
      const lowest = firstArc[belowList[at]] | 0;
      for (let up = (firstArc[belowList[at] + 1] - 1) | 0; up >= lowest; up--) {
        const above = upper[up];
        if (above <= rank) break;
        const through = down + weight[up];
        if (through < costTo[above]) costTo[above] = through;
      }
    }
    for (let arc = start; arc < end; arc++) weight[arc] = costTo[upper[arc]];
  }

  /** Goes over the same candidates as `customizeList`. Of those that give an arc its weight, the last is taken. */
  findChildren(list: number): void {
    const { firstArc, upper, weight, children, inputWeight, costTo, arcTo } = this;
    const { inputs, inputUpper, firstBelow, belowArc, belowList } = this.topology;
    const rank = list >> 1;
    const downAt = (list & 1) === FORWARD ? 0 : 1;
    for (let arc = firstArc[list]; arc < firstArc[list + 1]; arc++) {
      costTo[upper[arc]] = weight[arc];
      arcTo[upper[arc]] = arc;
    }
    for (let at = firstBelow[list], last = firstBelow[list + 1]; at < last; at++) {
      const down = weight[belowArc[at]];
      const lowest = firstArc[belowList[at]] | 0;
      for (let up = (firstArc[belowList[at] + 1] - 1) | 0; up >= lowest; up--) {
        const above = upper[up];
        if (above <= rank) break;
        if (down + weight[up] !== costTo[above]) continue;
        children[2 * arcTo[above] + downAt] = belowArc[at];
        children[2 * arcTo[above] + 1 - downAt] = up;
      }
    }
    for (let at = inputs.first[list + 1] - 1; at >= inputs.first[list]; at--) {
      const input = inputs.members[at];
      if (inputWeight[input] === costTo[inputUpper[input]]) children[2 * arcTo[inputUpper[input]]] = ~input;
    }
  }
}

/** `inputWeight` has a whole number, zero or more, for each of the Graph's arcs; Infinity closes one. */
export function customize(topology: Topology, inputWeight: Float64Array): Customization {
  const customization = new Customization(topology, inputWeight, new Float64Array(topology.upper.length));
  for (let list = 0; list < 2 * topology.rank.length; list++) customization.customizeList(list);
  return customization;
}
