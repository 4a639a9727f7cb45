import type { Random } from '../../random.ts';
import { regrow } from './creation.ts';
import { segmentCrossover } from './crossover.ts';
import type { Problem, Steps } from './problem.ts';

const SHORTEST_SPAN = 3;
/** In lengths of the path. Spans may overhang its ends, so that these get their share of mutations. */
const LONGEST_SPAN = 1.5;
/** Only this share of spans may be longer than usual. On a long path they would take nearly all the work. */
const LONG_SHARE = 0.15;
const USUAL_SPAN = 120;
/** What each walk of a detour may expand: a base, and more for each step of the span. */
const BASE_BUDGET = 30;
const BUDGET_PER_STEP = 3.5;
/** How often part of the old span is blocked. Otherwise most detours would only find it again. */
const BLOCK_SHARE = 0.5;

/** Swaps a random span for a new piece, for better or worse. */
export function blindMutation(steps: Steps, problem: Problem, random: Random): Steps {
  return mutated(steps, problem, random, (_, detour) => detour);
}

/** Regrows a random span and crosses the new piece with the old, so the path never gets dearer. */
export function improvingMutation(steps: Steps, problem: Problem, random: Random): Steps {
  return mutated(steps, problem, random, (span, detour) => segmentCrossover(span, detour, problem));
}

function mutated(steps: Steps, problem: Problem, random: Random, merge: (span: Steps, detour: Steps) => Steps): Steps {
  const longest = Math.min(LONGEST_SPAN * steps.length, random.float() < LONG_SHARE ? Infinity : USUAL_SPAN);
  // Every scale up to that is as likely as any other.
  const length = Math.round(SHORTEST_SPAN * (longest / SHORTEST_SPAN) ** random.float());
  const offset = random.below(steps.length + 1) - (length >> 1);
  const [begin, end] = [Math.max(0, offset), offset + length];
  const span = steps.slice(begin, end);
  const detour = span.length > 1 ? detourFor(span, problem, random) : undefined;
  const piece = detour ? merge(span, detour) : span;
  return piece === span ? steps : problem.withoutLoops(steps.slice(0, begin).concat(piece, steps.slice(end)));
}

function detourFor(span: Steps, problem: Problem, random: Random): Steps | undefined {
  const { length } = span;
  const blocked: number[] = [];
  if (length > 2 && random.float() < BLOCK_SHARE) {
    const count = Math.floor((length - 2) ** random.float());
    const first = random.below(length - 1 - count);
    for (let i = first; i < first + count; i++) blocked.push(problem.headOf(span[i]));
  }
  const [from, to, aim] = [problem.tailOf(span[0]), problem.headOf(span[length - 1]), problem.tailOf(span[length - 1])];
  return regrow(problem, { from, to, aim, length, blocked, budget: BASE_BUDGET + BUDGET_PER_STEP * length }, random);
}
