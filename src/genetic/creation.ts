// The operators that make new paths and pieces. None of them looks at a weight, beyond whether an arc is closed.
import type { Random } from '../random.ts';
import type { Course, Steps } from './course.ts';
import { UNMARKED } from './marks.ts';

/** How often the classic walk takes the arc that leads closest to the goal. */
const GREED = 0.7;
const VIA_SHARE = 0.6;

/** The classic first path: a self-avoiding walk that leans towards the goal and backtracks out of dead ends. */
export function biasedWalk(course: Course, random: Random): Steps | undefined {
  const { workshop, graph, sourceVertices, targetVertices } = course;
  const { marks } = workshop;
  const goal = random.pick(targetVertices);
  const isTarget = new Set(targetVertices);
  const distance = (arc: number): number => workshop.distance(graph.head[arc], goal);
  const firstSource = random.below(sourceVertices.length);
  marks.clear();
  for (let i = 0; i < sourceVertices.length; i++) {
    const source = sourceVertices[(firstSource + i) % sourceVertices.length];
    const steps = [course.stepBetween(course.start, source) as number];
    while (steps.length > 0) {
      const vertex = course.headOf(steps[steps.length - 1]);
      if (isTarget.has(vertex)) return [...steps, course.stepBetween(vertex, course.finish) as number];
      if (marks.get(vertex) === UNMARKED) workshop.expandedCount++;
      if (workshop.trail) workshop.trail[vertex] = 1;
      marks.set(vertex, 0);
      const open: number[] = [];
      for (let arc = graph.firstArc[vertex]; arc < graph.firstArc[vertex + 1]; arc++) {
        if (marks.get(graph.head[arc]) === UNMARKED && course.isOpen(arc)) open.push(arc);
      }
      if (open.length === 0) steps.pop();
      else if (random.float() >= GREED) steps.push(random.pick(open));
      else steps.push(open.reduce((best, arc) => (distance(arc) < distance(best) ? arc : best)));
    }
  }
  return undefined;
}

/** A greedy walk from any source to any target. It fails only if there is no path. */
export function directPath(course: Course, random: Random): Steps | undefined {
  const { sourceVertices: origins, targetVertices: goals } = course;
  const growth = { isBackward: false, origins, goals, aim: goals[0], budget: Infinity };
  const grown = course.workshop.grower.grow(course, growth, random);
  return grown && withTerminals(course, course.start, grown, course.finish);
}

/** A first path, most often by way of a random major road. */
export function grownPath(course: Course, random: Random): Steps | undefined {
  const length = Math.ceil(Math.sqrt(course.graph.vertexCount));
  const ends = { from: course.start, to: course.finish, aim: random.pick(course.targetVertices) };
  return regrow(course, ends, length, Infinity, random) ?? directPath(course, random);
}

export interface Ends {
  /** Either may be one of the course's made-up vertices. */
  from: number;
  to: number;
  /** A real vertex at the place from which `to` is entered. */
  aim: number;
}

/** A new piece between two vertices that lie about `length` steps apart. Each walk may expand `budget` vertices. */
export function regrow(course: Course, ends: Ends, length: number, budget: number, random: Random): Steps | undefined {
  const { grower, viaPicker } = course.workshop;
  const starts = ends.from === course.start ? someOf(course.sourceVertices, random) : [ends.from];
  const stops = ends.to === course.finish ? someOf(course.targetVertices, random) : [ends.to];
  const home = random.pick(starts);
  const aim = ends.to === course.finish ? random.pick(stops) : ends.aim;
  const walk = (origins: readonly number[], isBackward: boolean) =>
    grower.grow(
      course,
      { isBackward, origins, goals: isBackward ? starts : stops, aim: isBackward ? home : aim, budget },
      random,
    );

  if (random.float() >= VIA_SHARE) {
    const grown = random.float() < 0.5 ? walk(starts, false) : walk(stops, true);
    return grown && withTerminals(course, ends.from, grown, ends.to);
  }
  // Growing outwards from the via point finds the ramps of a motorway, which a walk towards it would miss.
  const via = [viaPicker.pick(home, aim, length, random)];
  const before = walk(via, true);
  const after = before && walk(via, false);
  if (!after) return undefined;
  const grown = { arcs: before.arcs.concat(after.arcs), from: before.from, to: after.to };
  return course.withoutLoops(withTerminals(course, ends.from, grown, ends.to));
}

/** All terminals, or now and then just one, so that a near and dear one cannot hide the others. */
function someOf(vertices: readonly number[], random: Random): readonly number[] {
  return random.float() < 0.75 ? vertices : [random.pick(vertices)];
}

function withTerminals(
  course: Course,
  from: number,
  grown: { arcs: number[]; from: number; to: number },
  to: number,
): Steps {
  if (from === course.start) grown.arcs.unshift(course.stepBetween(from, grown.from) as number);
  if (to === course.finish) grown.arcs.push(course.stepBetween(grown.to, to) as number);
  return grown.arcs;
}
