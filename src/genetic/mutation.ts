import type { Random } from '../random.ts';
import type { Course, Steps } from './course.ts';
import { regrow } from './creation.ts';
import { segmentCrossover } from './crossover.ts';

const BASE_BUDGET = 30;
const BUDGET_PER_STEP = 8;
const LONGEST_SPAN = 1.5;
const SHORTEST_SPAN = 3;

interface Span {
  begin: number;
  end: number;
}

/** Every scale is as likely as any other. Spans may overhang, so that the ends get their share. */
function randomSpan(steps: Steps, longest: number, random: Random): Span {
  const least = SHORTEST_SPAN;
  const length = Math.round(least * Math.max(1, longest / least) ** random.float());
  const overhang = length >> 1;
  const begin = random.below(Math.max(1, steps.length - length + 2 * overhang + 1)) - overhang;
  return { begin: Math.max(0, begin), end: Math.min(steps.length, begin + length) };
}

function detourFor(piece: Steps, course: Course, random: Random): Steps | undefined {
  if (piece.length < 2) return undefined;
  const last = piece[piece.length - 1];
  const ends = { from: course.tailOf(piece[0]), to: course.headOf(last), aim: course.tailOf(last) };
  return regrow(course, ends, piece.length, BASE_BUDGET + BUDGET_PER_STEP * piece.length, random);
}

function spliced(steps: Steps, { begin, end }: Span, piece: Steps, course: Course): Steps {
  return course.withoutLoops(steps.slice(0, begin).concat(piece, steps.slice(end)));
}

/** Swaps a random span for a new piece, for better or worse. */
export function blindMutation(steps: Steps, course: Course, random: Random): Steps {
  const span = randomSpan(steps, 2 * steps.length, random);
  const detour = detourFor(steps.slice(span.begin, span.end), course, random);
  return detour ? spliced(steps, span, detour, course) : steps;
}

/** Regrows a random span and crosses the new piece with the old, so the path never gets dearer. */
export function improvingMutation(
  steps: Steps,
  course: Course,
  random: Random,
  longest = LONGEST_SPAN * steps.length,
): Steps {
  const span = randomSpan(steps, longest, random);
  const piece = steps.slice(span.begin, span.end);
  const detour = detourFor(piece, course, random);
  if (!detour) return steps;
  const better = segmentCrossover(piece, detour, course);
  return better === piece ? steps : spliced(steps, span, better, course);
}
