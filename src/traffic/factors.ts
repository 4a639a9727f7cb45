// Speed factors: how a feed becomes one for each directed edge, and how they become weights.
import { edgeOf } from '../network/directed-edge.ts';
import type { Network } from '../network/network.ts';
import { type Minimize, type Profile, vehicleOf } from '../profile/profile.ts';
import type { RoadGraphArrays } from '../profile/road-graph.ts';
import { ABSENT, NO_RULE, Rule, type Speeds } from './speeds.ts';

/** The speed factor that closes an edge. */
export const CLOSED = 0;

export function weightAtFactor(weight: number, factor: number, minimize: Minimize): number {
  return factor === CLOSED ? Infinity : minimize === 'time' ? Math.ceil(weight / factor) : weight;
}

/** A copy of the arrays in which each of `directedEdges` is travelled at its factor. What is closed stays so. */
export function withFactors(
  network: Network,
  base: RoadGraphArrays,
  minimize: Minimize,
  directedEdges: Iterable<number>,
  factorOf: (directedEdge: number) => number,
): RoadGraphArrays {
  const { junctionFirstVertex, firstArc, arcEdge } = base;
  const [weight, edgeWeight, edgeSeconds] = [base.weight.slice(), base.edgeWeight.slice(), base.edgeSeconds.slice()];
  let { edgeReachability } = base;
  for (const directedEdge of directedEdges) {
    const before = base.edgeWeight[directedEdge];
    if (before === Infinity) continue;
    const factor = factorOf(directedEdge);
    edgeWeight[directedEdge] = weightAtFactor(before, factor, minimize);
    if (factor !== CLOSED) edgeSeconds[directedEdge] = base.edgeSeconds[directedEdge] / factor;
    // Closing a road can cut others off from the main part.
    else if (edgeReachability.length > 0) edgeReachability = new Uint8Array();
    const junction = network.arrays.origin[directedEdge];
    const end = firstArc[junctionFirstVertex[junction + 1]];
    for (let arc = firstArc[junctionFirstVertex[junction]]; arc < end; arc++) {
      if (arcEdge[arc] === directedEdge) weight[arc] = base.weight[arc] - before + edgeWeight[directedEdge];
    }
  }
  return { ...base, weight, edgeWeight, edgeSeconds, edgeReachability };
}

/** A feed as it holds for one profile. `usualSeconds` is what an edge takes without the feed. */
export class FeedFactors {
  private readonly network: Network;
  private readonly firstRule: Uint32Array;
  private readonly rules: Float64Array;
  private readonly topKmh: number;
  /** The speed of the traffic holds walkers and cyclists up, and never speeds them on. */
  private readonly keepsUp: boolean;

  constructor(network: Network, profile: Profile, { firstRule, rules }: Speeds) {
    const { kind, maxSpeedKmh } = vehicleOf(profile);
    this.network = network;
    this.firstRule = firstRule;
    this.rules = rules;
    this.topKmh = maxSpeedKmh;
    this.keepsUp = kind === 'motor' || kind === 'any';
  }

  /** The directed edges that some row names. */
  edges(): number[] {
    const { firstRule } = this;
    const edges: number[] = [];
    for (let edge = 0, { length } = firstRule; edge < length; edge++) if (firstRule[edge] !== NO_RULE) edges.push(edge);
    return edges;
  }

  /** `isInForce` says which of the feed's hours hold; without it none do. Stretches count by their length. */
  factorOf(directedEdge: number, usualSeconds: number, isInForce?: Uint8Array): number {
    const { rules } = this;
    const { edgeFirstPoint } = this.network.arrays;
    const edge = edgeOf(directedEdge);
    let segmentsLeft = edgeFirstPoint[edge + 1] - edgeFirstPoint[edge] - 1;
    let shareLeft = 1;
    let slowdown = 0;
    const ruled: number[] = [];
    for (
      let rule = this.firstRule[directedEdge];
      rule !== NO_RULE && segmentsLeft > 0;
      rule = rules[rule + Rule.next]
    ) {
      const hours = rules[rule + Rule.hours];
      const segment = rules[rule + Rule.segment];
      if ((hours !== ABSENT && !isInForce?.[hours]) || ruled.includes(segment)) continue;
      const factor = this.factorBy(rule, edge, usualSeconds);
      if (factor === CLOSED || (segment === ABSENT && shareLeft === 1)) return factor;
      if (segment === ABSENT) return 1 / (slowdown + shareLeft / factor);
      ruled.push(segment);
      segmentsLeft--;
      shareLeft -= rules[rule + Rule.share];
      slowdown += rules[rule + Rule.share] / factor;
    }
    return 1 / (slowdown + shareLeft);
  }

  /** Whether the edge's factor depends on the time. */
  hasHours(directedEdge: number): boolean {
    const { rules } = this;
    for (let rule = this.firstRule[directedEdge]; rule !== NO_RULE; rule = rules[rule + Rule.next]) {
      if (rules[rule + Rule.hours] !== ABSENT) return true;
      if (rules[rule + Rule.segment] === ABSENT) break;
    }
    return false;
  }

  /** At no time is the edge's factor higher. */
  highestFactorOf(directedEdge: number, usualSeconds: number): number {
    if (!this.hasHours(directedEdge)) return this.factorOf(directedEdge, usualSeconds);
    const { rules } = this;
    let highest = CLOSED;
    for (let rule = this.firstRule[directedEdge]; rule !== NO_RULE; rule = rules[rule + Rule.next]) {
      highest = Math.max(highest, this.factorBy(rule, edgeOf(directedEdge), usualSeconds));
      if (rules[rule + Rule.hours] === ABSENT && rules[rule + Rule.segment] === ABSENT) return highest;
    }
    return Math.max(highest, 1);
  }

  private factorBy(rule: number, edge: number, usualSeconds: number): number {
    const kmh = this.rules[rule + Rule.kmh];
    const factor = this.rules[rule + Rule.factor];
    if (kmh === 0 || factor === 0) return CLOSED;
    const usualKmh = (3.6 * this.network.arrays.edgeMeters[edge]) / usualSeconds;
    if (!(usualKmh > 0 && usualKmh < Infinity)) return 1;
    const highest = kmh === ABSENT || this.keepsUp ? Math.max(1, this.topKmh / usualKmh) : 1;
    return Math.min(highest, kmh === ABSENT ? factor : kmh / usualKmh);
  }
}
