// A compiled graph knows no date. What depends on one is compiled at its most open and listed; this lays a day over it.
import { edgeOf, isBackward } from '../network/directed-edge.ts';
import type { Network } from '../network/network.ts';
import type { Tags } from '../network/tags.ts';
import { ConditionalTags, type Judge } from './conditions/conditional-tags.ts';
import type { LocalDay } from './conditions/local-day.ts';
import { penaltiesAt, penaltyWeight } from './penalties.ts';
import { settingOf } from './profile.ts';
import { DatedBy, PUSHED, type RoadGraph, type RoadGraphArrays, TIMED, TIMED_WEIGHT_FACTOR } from './road-graph.ts';
import { restrictionValuesOf, turnJudge } from './rules/bans.ts';
import { nodePassageOf } from './rules/barriers.ts';
import { flagsOf, type Passage } from './rules/passage.ts';
import { type WayAccess, wayAccessOf } from './rules/way-access.ts';

/** Whether any road, gate or turn depends on the date. */
export function isDated({ arrays: { datedEdges, datedArcs } }: RoadGraph): boolean {
  return datedEdges.length + datedArcs.length > 0;
}

/**
 * The arrays for one day. Weights only ever rise, so bounds that hold for the
 * compiled graph still do. It returns `roads.arrays` itself if nothing changes.
 */
export function arraysOnDay(network: Network, roads: RoadGraph, day: LocalDay): RoadGraphArrays {
  const base = roads.arrays;
  const { datedEdges, datedArcs } = base;
  const today = new Day(network, roads, day);
  let arrays = base;
  const changed = (): RoadGraphArrays => {
    if (arrays === base) {
      const { weight, edgeWeight, edgeSeconds, edgeFlags } = base;
      arrays = {
        ...base,
        weight: weight.slice(),
        edgeWeight: edgeWeight.slice(),
        edgeSeconds: edgeSeconds.slice(),
        edgeFlags: edgeFlags.slice(),
      };
    }
    return arrays;
  };
  // Closing a road or a turn can cut others off from the main part.
  const close = (weights: 'weight' | 'edgeWeight', index: number): void => {
    changed()[weights][index] = Infinity;
    arrays.edgeReachability = new Uint8Array();
  };

  const { minimize } = roads.profile;
  for (const directedEdge of datedEdges) {
    const { wayAccess, slowdown } = today.road(directedEdge);
    if (!wayAccess) {
      close('edgeWeight', directedEdge);
      continue;
    }
    const added = (flagsOf(wayAccess) | (wayAccess.isPushed ? PUSHED : 0)) & ~base.edgeFlags[directedEdge];
    if (added === 0 && slowdown === 1) continue;
    const { edgeWeight, edgeSeconds, edgeFlags } = changed();
    const factor = (minimize === 'time' ? slowdown : 1) * (added & TIMED ? TIMED_WEIGHT_FACTOR : 1);
    edgeWeight[directedEdge] = Math.ceil(edgeWeight[directedEdge] * factor);
    edgeSeconds[directedEdge] *= slowdown;
    edgeFlags[directedEdge] |= added;
  }

  const penalties = new Map<number, number | undefined>();
  for (let at = 0; at < datedArcs.length; at += 3) {
    const [arc, cause, index] = [datedArcs[at], datedArcs[at + 1], datedArcs[at + 2]];
    const sofar = penalties.has(arc) ? penalties.get(arc) : penaltiesAt(roads, base, arc);
    const { edgeFlags, arcEdge } = arrays;
    const more = cause === DatedBy.road ? edgeFlags[arcEdge[arc]] & ~edgeFlags[index] : today.turn(cause, index);
    penalties.set(arc, sofar === undefined || more === undefined ? undefined : sofar | more);
  }
  for (const [arc, flags] of penalties) {
    if (flags === undefined) {
      close('weight', arc);
      continue;
    }
    const directedEdge = base.arcEdge[arc];
    const forTurn = penaltyWeight(flags, minimize) - penaltyWeight(penaltiesAt(roads, base, arc), minimize);
    const forEdge = arrays.edgeWeight[directedEdge] - base.edgeWeight[directedEdge];
    if (forTurn + forEdge > 0) changed().weight[arc] += forTurn + forEdge;
  }
  return arrays;
}

/** Judges the listed roads, gates and turns for one day. Many share their tags, and so their answer. */
class Day {
  private readonly network: Network;
  private readonly setting;
  private readonly day;
  private readonly roads = new Map<string, { wayAccess: WayAccess | undefined; slowdown: number }>();
  private readonly turns = new Map<string, number | undefined>();

  constructor(network: Network, { profile }: RoadGraph, day: LocalDay) {
    this.network = network;
    this.setting = settingOf(network, profile);
    this.day = day;
  }

  /** `slowdown` is how many times as long as compiled the road takes, as when a bike must be pushed. */
  road(directedEdge: number): { wayAccess: WayAccess | undefined; slowdown: number } {
    const { arrays, tagSets } = this.network;
    const tagSet = arrays.roadTags[arrays.edgeRoad[edgeOf(directedEdge)]];
    const direction = isBackward(directedEdge) ? 'backward' : 'forward';
    const key = `${tagSet} ${direction}`;
    let answer = this.roads.get(key);
    if (!answer) {
      const judge = (tags: Tags): WayAccess | undefined => wayAccessOf(this.setting.vehicle, tags, direction);
      const conditional = ConditionalTags.of(tagSets.parse(tagSet), this.setting);
      const wayAccess = conditional?.on(this.day, judge);
      const fastestKmh = Math.max(...(conditional?.forms ?? []).map((tags) => judge(tags)?.speedKmh ?? 0));
      const compiledKmh = wayAccess && wayAccess.speedKmh < fastestKmh && conditional?.undated(judge).passage?.speedKmh;
      answer = { wayAccess, slowdown: wayAccess && compiledKmh ? Math.max(1, compiledKmh / wayAccess.speedKmh) : 1 };
      this.roads.set(key, answer);
    }
    return answer;
  }

  /** The penalties of a gate or a turn restriction, as flags; undefined if it is closed. */
  turn(cause: number, index: number): number | undefined {
    const key = `${cause} ${index}`;
    if (!this.turns.has(key)) {
      const { network, setting } = this;
      const isGate = cause === DatedBy.gate;
      const tags = isGate ? network.tagSets.parse(index) : network.restrictions.parse(index).tags;
      const judge: Judge<Passage> = isGate
        ? (form) => nodePassageOf(setting.vehicle, form)
        : turnJudge(setting.vehicle, restrictionValuesOf(tags, setting)[cause - DatedBy.restriction]);
      const passage = ConditionalTags.of(tags, setting)?.on(this.day, judge);
      this.turns.set(key, passage && flagsOf(passage));
    }
    return this.turns.get(key);
  }
}
