// The conditional tags at one moment, for requests that know the time. `calendar.ts` is for those that know only the day.
import { backwardOf, forwardOf, reverseOf } from '../network/directed-edge.ts';
import type { Network } from '../network/network.ts';
import type { Tags } from '../network/tags.ts';
import type { Setting } from './conditions/condition.ts';
import { ConditionalTags, type Judge, undated } from './conditions/conditional-tags.ts';
import type { LocalDay } from './conditions/local-day.ts';
import { penaltiesAt, penaltyWeight } from './penalties.ts';
import { settingOf } from './profile.ts';
import {
  DatedBy,
  DESTINATION_ONLY,
  PUSHED,
  type RoadGraph,
  type RoadGraphArrays,
  TIMED,
  TIMED_WEIGHT_FACTOR,
} from './road-graph.ts';
import { restrictionValuesOf, turnJudge } from './rules/bans.ts';
import { nodePassageOf } from './rules/barriers.ts';
import { flagsOf, type Passage } from './rules/passage.ts';
import { type WayAccess, wayAccessOf } from './rules/way-access.ts';

/** A road, gate or turn with conditional tags. Many share one. */
interface Subject<T extends Passage = Passage> {
  conditional: ConditionalTags;
  judge: Judge<T>;
}

interface Road extends Subject<WayAccess> {
  compiledKmh: number;
  highestFactor: number;
}

/** An arc whose penalties depend on the time, or which may be banned. */
interface Turn {
  /** The directed edge that it comes from; `ANY_EDGE` where the graph does not tell. */
  from: number;
  /** The gate and the turn restrictions that it passes. */
  subjects: Subject[];
  /** What a gate without conditions adds, as flags. */
  penalties: number;
}

const ANY_EDGE = -1;
const UNSEEN = -2;
const PENALTIES = DESTINATION_ONLY | TIMED;

/** All that depends on the time in one compiled graph. */
export class TimedRules {
  /** The compiled arrays, without what they add for conditions. */
  readonly arrays: RoadGraphArrays;
  /** By directed edge. */
  readonly roads = new Map<number, Road>();
  /** By arc. */
  readonly turns = new Map<number, Turn>();
  /** The minutes of a day at which anything can change. */
  readonly changes = new Set<number>();
  private readonly network: Network;
  private readonly setting: Setting;

  constructor(network: Network, compiled: RoadGraph) {
    const base = compiled.arrays;
    this.network = network;
    this.setting = settingOf(network, compiled.profile);
    const [weight, edgeWeight, edgeFlags] = [base.weight.slice(), base.edgeWeight.slice(), base.edgeFlags.slice()];
    this.arrays = { ...base, weight, edgeWeight, edgeFlags };
    if (network.arrays.roadFixedWeight.length > 0) return;
    this.findRoads();
    this.findTurns();
    for (const directedEdge of this.roads.keys()) {
      if (edgeFlags[directedEdge] & TIMED)
        edgeWeight[directedEdge] = Math.ceil(edgeWeight[directedEdge] / TIMED_WEIGHT_FACTOR);
      edgeFlags[directedEdge] &= ~TIMED;
    }
    for (const arc of this.turns.keys()) {
      const paid = penaltyWeight(penaltiesAt(compiled, base, arc), compiled.profile.minimize);
      weight[arc] += edgeWeight[base.arcEdge[arc]] - base.edgeWeight[base.arcEdge[arc]] - paid;
    }
  }

  private conditionalOf(tags: Tags): ConditionalTags | undefined {
    const conditional = ConditionalTags.of(tags, this.setting, true);
    for (const minute of conditional?.changes ?? []) this.changes.add(minute);
    return conditional;
  }

  private findRoads(): void {
    const { network, setting } = this;
    const byTagSet = network.tagSets.map((tags) => {
      const conditional = this.conditionalOf(tags);
      if (!conditional) return undefined;
      return (['forward', 'backward'] as const).map((direction): Road | undefined => {
        const judge = (form: Tags): WayAccess | undefined => wayAccessOf(setting.vehicle, form, direction);
        const compiledKmh = undated(tags, setting, judge).passage?.speedKmh;
        // What the tags always close is open only if the user's function says so.
        if (!compiledKmh) return undefined;
        const highestFactor = Math.max(...conditional.forms.map((form) => factorOf(judge(form), compiledKmh)));
        return { conditional, judge, compiledKmh, highestFactor };
      });
    });
    const { roadTags, edgeRoad } = network.arrays;
    for (let edge = 0; edge < network.edgeCount; edge++) {
      byTagSet[roadTags[edgeRoad[edge]]]?.forEach((road, side) => {
        const directedEdge = side === 0 ? forwardOf(edge) : backwardOf(edge);
        if (road && this.arrays.edgeWeight[directedEdge] < Infinity) this.roads.set(directedEdge, road);
      });
    }
  }

  private findTurns(): void {
    const { network, setting, roads } = this;
    const { firstArc, arcEdge, junction, datedArcs } = this.arrays;
    const bans = new Map<number, Subject[]>();
    for (let at = 0; at < datedArcs.length; at += 3) {
      const [arc, cause, index] = datedArcs.subarray(at, at + 3);
      if (cause < DatedBy.restriction) continue;
      const { tags } = network.restrictions.parse(index);
      const judge = turnJudge(setting.vehicle, restrictionValuesOf(tags, setting)[cause - DatedBy.restriction]);
      bans.set(arc, [...(bans.get(arc) ?? []), { conditional: this.conditionalOf(tags) as ConditionalTags, judge }]);
    }
    const judge: Judge<Passage> = (tags) => nodePassageOf(setting.vehicle, tags);
    const arrivals = this.arrivals();
    for (let vertex = 0; vertex < arrivals.length; vertex++) {
      const from = Math.max(ANY_EDGE, arrivals[vertex]);
      const tagSet = network.arrays.junctionTags[junction[vertex]];
      const tags = tagSet === 0 ? undefined : network.tagSets.get(tagSet);
      const conditional = tags && this.conditionalOf(tags);
      for (let arc = firstArc[vertex]; arc < firstArc[vertex + 1]; arc++) {
        if (!conditional && !bans.has(arc) && !roads.has(from) && !roads.has(arcEdge[arc])) continue;
        const turn = { from, subjects: bans.get(arc) ?? [], penalties: 0 };
        this.turns.set(arc, turn);
        // Turning round at a gate does not pass it.
        if (!tags || arcEdge[arc] === reverseOf(from)) continue;
        if (conditional) turn.subjects.push({ conditional, judge });
        else if (judge(tags)?.isDestinationOnly) turn.penalties = DESTINATION_ONLY;
      }
    }
  }

  /** The directed edge by which each vertex is reached. */
  private arrivals(): Int32Array {
    const { head, arcEdge, edgeEntryVertex, edgeWeight, junction } = this.arrays;
    const arrivals = new Int32Array(junction.length).fill(UNSEEN);
    const note = (vertex: number, edge: number): void => {
      arrivals[vertex] = arrivals[vertex] === UNSEEN || arrivals[vertex] === edge ? edge : ANY_EDGE;
    };
    for (let arc = 0; arc < head.length; arc++) note(head[arc], arcEdge[arc]);
    for (let edge = 0; edge < edgeWeight.length; edge++)
      if (edgeWeight[edge] < Infinity) note(edgeEntryVertex[edge], edge);
    return arrivals;
  }
}

/** A tagged time for the whole road holds whatever its speed. */
function factorOf(wayAccess: WayAccess | undefined, compiledKmh: number): number {
  return !wayAccess ? 0 : wayAccess.roadSeconds === undefined ? wayAccess.speedKmh / compiledKmh : 1;
}

/** The rules at one moment. Each is judged when first asked about. */
export class RulesInForce {
  private readonly rules: TimedRules;
  private readonly day: LocalDay;
  private readonly minute: number;
  private readonly passages = new Map<Subject, Passage | undefined>();

  constructor(rules: TimedRules, day: LocalDay, minute: number) {
    this.rules = rules;
    this.day = day;
    this.minute = minute;
  }

  /** Of the compiled speed; 0 if the edge is closed. */
  speedFactorOf(directedEdge: number): number {
    const road = this.rules.roads.get(directedEdge);
    return road ? factorOf(this.passageOf(road), road.compiledKmh) : 1;
  }

  /** `TIMED` is left on what may be closed for a cause that no clock tells, such as snow or a holiday. */
  edgeFlagsOf(directedEdge: number): number {
    const compiled = this.rules.arrays.edgeFlags[directedEdge];
    const road = this.rules.roads.get(directedEdge);
    const wayAccess = road && this.passageOf(road);
    if (!wayAccess) return compiled;
    return (compiled & ~(PENALTIES | PUSHED)) | flagsOf(wayAccess) | (wayAccess.isPushed ? PUSHED : 0);
  }

  /** What one of the rules' turns pays, as flags; undefined if it is banned. */
  penaltiesOf(arc: number): number | undefined {
    const { from, subjects, penalties } = this.rules.turns.get(arc) as Turn;
    const entered = from === ANY_EDGE ? 0 : this.edgeFlagsOf(this.rules.arrays.arcEdge[arc]) & ~this.edgeFlagsOf(from);
    let flags = penalties | (entered & PENALTIES);
    for (const subject of subjects) {
      const passage = this.passageOf(subject);
      if (!passage) return undefined;
      flags |= flagsOf(passage);
    }
    return flags;
  }

  private passageOf<T extends Passage>(subject: Subject<T>): T | undefined {
    const { passages } = this;
    if (!passages.has(subject)) passages.set(subject, subject.conditional.on(this.day, subject.judge, this.minute));
    return passages.get(subject) as T | undefined;
  }
}
