import { MinHeap } from '../graph/heap.ts';
import type { Random } from '../random.ts';
import type { Course } from './course.ts';
import { UNMARKED } from './marks.ts';
import type { Workshop } from './workshop.ts';

export interface Growth {
  /** Against the arcs, from the path's end to its start. */
  isBackward: boolean;
  origins: readonly number[];
  /** The walk ends on sight of any of these. */
  goals: readonly number[];
  /** The vertex whose place it heads for. */
  aim: number;
  /** It gives up after this many expansions. */
  budget: number;
}

/** The arcs as seen in one direction. Each slot is one arc, and a vertex's slots are consecutive. */
interface Side {
  firstSlot: Uint32Array;
  arc: Uint32Array;
  next: Uint32Array;
  /** The vertex whose place, and the rank, by which the slot is judged. */
  place: Uint32Array;
  rank: Uint8Array;
}

const GOAL = -2;
const ORIGIN = -3;
const TOP_RANK = 7;
const CLASS_BIAS = 0.15;
const CLASS_SKEW = 2;
const LINE_BIAS = 0.7;
const NOISE = 0.1;

/**
 * Grows a path by a greedy walk that always goes on from the most promising vertex seen. Promise is a matter of
 * place, road class and chance. Nothing is added up along the way, and a vertex keeps the arc that first led to it.
 */
export class Grower {
  private readonly workshop: Workshop;
  private readonly queue = new MinHeap();
  private readonly forward: Side;
  private readonly backward: Side;

  constructor(workshop: Workshop) {
    const { firstArc, head, tail, incoming, arcCount, rank = new Uint8Array(arcCount) } = workshop.graph;
    const { first, members } = incoming;
    this.workshop = workshop;
    this.forward = { firstSlot: firstArc, arc: head.map((_, arc) => arc), next: head, place: head, rank };
    // Where a vertex stands for a way of arriving, a step back to it also decides the road before it.
    const judged = members.map((arc) => {
      const [begin, end] = [first[tail[arc]], first[tail[arc] + 1]];
      if (begin === end) return arc;
      const hasOneWayIn = workshop.junctionOf(tail[members[begin]]) === workshop.junctionOf(tail[members[end - 1]]);
      return hasOneWayIn ? members[begin] : arc;
    });
    this.backward = {
      firstSlot: first,
      arc: members,
      next: members.map((arc) => tail[arc]),
      place: judged.map((arc) => tail[arc]),
      rank: new Uint8Array(judged.map((arc) => rank[arc])),
    };
  }

  /** The arcs in travelling order, and the vertices at which they begin and end. */
  grow(course: Course, growth: Growth, random: Random): { arcs: number[]; from: number; to: number } | undefined {
    const { marks, graph } = this.workshop;
    marks.clear();
    this.queue.clear();
    for (const goal of growth.goals) marks.set(goal, GOAL);
    for (const origin of growth.origins) {
      if (marks.get(origin) === GOAL) return { arcs: [], from: origin, to: origin };
      marks.set(origin, ORIGIN);
      this.queue.push(origin, 0);
    }
    const last = this.walk(course, growth, random);
    if (last < 0) return undefined;
    const { head, tail } = graph;
    const behind = growth.isBackward ? head : tail;
    const arcs: number[] = [];
    for (let arc = last; arc !== ORIGIN; arc = marks.get(behind[arc])) arcs.push(arc);
    if (!growth.isBackward) arcs.reverse();
    return { arcs, from: tail[arcs[0]], to: head[arcs[arcs.length - 1]] };
  }

  /** Returns the arc that reached a goal, or -1. */
  private walk(course: Course, { isBackward, origins, aim, budget }: Growth, random: Random): number {
    const { workshop, queue } = this;
    const { marks, trail } = workshop;
    const places = workshop.graph.unitVectors;
    const { firstSlot, arc: arcOf, next: nextOf, place, rank } = isBackward ? this.backward : this.forward;
    const aimX = places[3 * aim];
    const aimY = places[3 * aim + 1];
    const aimZ = places[3 * aim + 2];
    const homeX = places[3 * origins[0]];
    const homeY = places[3 * origins[0] + 1];
    const homeZ = places[3 * origins[0] + 2];
    // Each walk has a temper of its own: how it prizes major roads and the straight line, and how erratic it is.
    const classBias = CLASS_BIAS * random.float() ** CLASS_SKEW;
    const lineBias = LINE_BIAS * random.float();
    const noise = NOISE * random.float() ** 2;
    const salt = random.below(2 ** 30);
    let found = -1;
    let expanded = 0;
    walk: while (queue.size > 0 && expanded < budget) {
      const vertex = queue.pop();
      expanded++;
      if (trail) trail[vertex] = 1;
      const begin = firstSlot[vertex];
      const count = firstSlot[vertex + 1] - begin;
      // Starting anywhere among the slots gives each of several parallel arcs its chance.
      for (let i = 0, turn = ((salt & 255) * count) >> 8; i < count; i++, turn++) {
        const slot = begin + (turn < count ? turn : turn - count);
        const next = nextOf[slot];
        const mark = marks.get(next);
        if ((mark !== UNMARKED && mark !== GOAL) || !course.isOpen(arcOf[slot])) continue;
        if (mark === GOAL) {
          found = arcOf[slot];
          break walk;
        }
        marks.set(next, arcOf[slot]);
        const at = 3 * place[slot];
        const x = places[at];
        const y = places[at + 1];
        const z = places[at + 2];
        const ahead = Math.sqrt((x - aimX) ** 2 + (y - aimY) ** 2 + (z - aimZ) ** 2);
        const behind = Math.sqrt((x - homeX) ** 2 + (y - homeY) ** 2 + (z - homeZ) ** 2);
        const chance = (Math.imul(next ^ salt, 0x9e3779b1) >>> 8) / 2 ** 24;
        queue.push(next, ahead * (1 + classBias * (TOP_RANK - rank[slot]) + noise * chance) + lineBias * behind);
      }
    }
    workshop.expandedCount += expanded;
    return found;
  }
}
