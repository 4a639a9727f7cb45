// The operators that make new paths and pieces. None of them looks at a weight, beyond whether an arc is closed.
import type { Random } from '../../random.ts';
import { GreedyWalk, type Grown } from './greedy-walk.ts';
import { UNMARKED } from './marks.ts';
import type { Problem, Steps } from './problem.ts';
import type { ScratchSpace } from './scratch-space.ts';
import { ViaPicker } from './via-picker.ts';

/** How often the classic walk takes the arc that leads closest to the goal. */
const GREED = 0.7;
/** How often a new piece passes a via point. */
const VIA_SHARE = 0.5;
const FIRST_BUDGET_PER_STEP = 20;

const greedyWalkOf = (scratch: ScratchSpace): GreedyWalk => new GreedyWalk(scratch);
const viaPickerOf = ({ graph }: ScratchSpace): ViaPicker => new ViaPicker(graph);

/** The classic first path: a self-avoiding walk that leans towards the goal and backtracks out of dead ends. */
export function biasedWalk(problem: Problem, random: Random): Steps | undefined {
  const { scratch, graph, sourceVertices, targetVertices } = problem;
  const { marks } = scratch;
  const goal = random.pick(targetVertices);
  const isTarget = new Set(targetVertices);
  const distance = (arc: number): number => scratch.distance(graph.head[arc], goal);
  const firstSource = random.below(sourceVertices.length);
  marks.clear();
  for (let i = 0; i < sourceVertices.length; i++) {
    const source = sourceVertices[(firstSource + i) % sourceVertices.length];
    const steps = [problem.stepBetween(problem.start, source) as number];
    while (steps.length > 0) {
      const vertex = problem.headOf(steps[steps.length - 1]);
      if (isTarget.has(vertex)) return [...steps, problem.stepBetween(vertex, problem.finish) as number];
      if (marks.get(vertex) === UNMARKED) scratch.expand(vertex);
      marks.set(vertex, 0);
      const open: number[] = [];
      for (let arc = graph.firstArc[vertex]; arc < graph.firstArc[vertex + 1]; arc++) {
        if (marks.get(graph.head[arc]) === UNMARKED && problem.isOpen(arc)) open.push(arc);
      }
      if (open.length === 0) steps.pop();
      else if (random.float() >= GREED) steps.push(random.pick(open));
      else steps.push(open.reduce((best, arc) => (distance(arc) < distance(best) ? arc : best)));
    }
  }
  return undefined;
}

/** A greedy walk from any source to any target. It fails only if there is no path. */
function directPath(problem: Problem, random: Random): Steps | undefined {
  const { sourceVertices: origins, targetVertices: goals } = problem;
  const growth = { isBackward: false, origins, goals, aim: goals[0], budget: Infinity };
  const grown = problem.scratch.cache.get(greedyWalkOf).grow(problem, growth, random);
  return grown && withTerminals(problem, problem.start, grown, problem.finish);
}

/** A first path, most often by way of a random major road. */
export function grownPath(problem: Problem, random: Random): Steps | undefined {
  const { start: from, finish: to, graph, targetVertices } = problem;
  // No path is known yet, so its length is guessed from the size of the graph.
  const length = Math.ceil(Math.sqrt(graph.vertexCount));
  const gap = { from, to, aim: targetVertices[0], length, blocked: [], budget: FIRST_BUDGET_PER_STEP * length };
  return regrow(problem, gap, random) ?? directPath(problem, random);
}

/** What a new piece has to bridge. */
export interface Gap {
  /** Either may be one of the problem's made-up vertices. */
  from: number;
  to: number;
  /** A real vertex at the place from which `to` is entered. */
  aim: number;
  /** About how many steps apart the ends lie. */
  length: number;
  blocked: readonly number[];
  /** The vertices that each walk may expand. */
  budget: number;
}

export function regrow(problem: Problem, gap: Gap, random: Random): Steps | undefined {
  const { blocked, budget } = gap;
  const { cache } = problem.scratch;
  const starts = gap.from === problem.start ? someOf(problem.sourceVertices, random) : [gap.from];
  const stops = gap.to === problem.finish ? someOf(problem.targetVertices, random) : [gap.to];
  const home = random.pick(starts);
  const away = gap.to === problem.finish ? random.pick(stops) : gap.aim;
  const walk = (origins: readonly number[], isBackward: boolean): Grown | undefined => {
    const [goals, aim] = isBackward ? [starts, home] : [stops, away];
    return cache.get(greedyWalkOf).grow(problem, { isBackward, origins, goals, aim, budget, blocked }, random);
  };

  if (random.float() >= VIA_SHARE) {
    const grown = random.float() < 0.5 ? walk(starts, false) : walk(stops, true);
    return grown && withTerminals(problem, gap.from, grown, gap.to);
  }
  // Growing outwards from the via point finds the ramps of a motorway, which a walk towards it would miss.
  const via = [cache.get(viaPickerOf).pick(home, away, gap.length, random)];
  const before = walk(via, true);
  const after = before && walk(via, false);
  if (!after) return undefined;
  const grown = { arcs: before.arcs.concat(after.arcs), from: before.from, to: after.to };
  return problem.withoutLoops(withTerminals(problem, gap.from, grown, gap.to));
}

/** All terminals, or now and then just one, so that a near and dear one cannot hide the others. */
function someOf(vertices: readonly number[], random: Random): readonly number[] {
  return random.float() < 0.75 ? vertices : [random.pick(vertices)];
}

function withTerminals(problem: Problem, from: number, grown: Grown, to: number): Steps {
  if (from === problem.start) grown.arcs.unshift(problem.stepBetween(from, grown.from) as number);
  if (to === problem.finish) grown.arcs.push(problem.stepBetween(grown.to, to) as number);
  return grown.arcs;
}
