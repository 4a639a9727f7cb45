// Parents cross at the junctions that they share. On a turn graph they may arrive there at different vertices;
// changing over is then one more step, which exists only if the turn is legal.
import type { Random } from '../../random.ts';
import type { Problem, Steps } from './problem.ts';

/** Keeps rounding in sums of fractional weights from passing for a gain. */
const ROUNDING = 1 - 1e-12;

/** Pairs of a mother's and a father's index, flattened. The steps at both leave one junction; both indexes rise. */
function crossings(mother: Steps, father: Steps, problem: Problem): number[] {
  const { scratch } = problem;
  const { marks } = scratch;
  marks.clear();
  for (let m = mother.length - 1; m > 0; m--) marks.set(scratch.junctionOf(problem.tailOf(mother[m])), m);
  const pairs: number[] = [];
  for (let f = 1, last = 0; f < father.length; f++) {
    const m = marks.get(scratch.junctionOf(problem.tailOf(father[f])));
    if (m <= last) continue;
    pairs.push(m, f);
    last = m;
  }
  return pairs;
}

/** The step that takes one who would go on by `own` to where `other` leads. */
function changeOver(own: number, other: number, problem: Problem): number | undefined {
  const vertex = problem.tailOf(own);
  return vertex === problem.tailOf(other) ? other : problem.stepBetween(vertex, problem.headOf(other));
}

/** The mother's way to a random shared junction, then the father's. */
export function onePointCrossover(mother: Steps, father: Steps, problem: Problem, random: Random): Steps | undefined {
  const pairs = crossings(mother, father, problem);
  if (pairs.length === 0) return undefined;
  const at = 2 * random.below(pairs.length / 2);
  const [m, f] = [pairs[at], pairs[at + 1]];
  const step = changeOver(mother[m], father[f], problem);
  return step === undefined ? undefined : problem.withoutLoops(mother.slice(0, m).concat(step, father.slice(f + 1)));
}

/** A child's latest change from one parent to the other. */
interface Change {
  /** It left one parent before that parent's step `leave`, took `step`, and went on at the other's step `resume`. */
  leave: number;
  step: number;
  resume: number;
  earlier: Change | undefined;
}

/**
 * Between each two shared junctions, the piece of the parent that is cheaper there, turns included. The parents may
 * be pieces with the same ends. Returns the mother herself if the father has nothing better.
 */
export function segmentCrossover(mother: Steps, father: Steps, problem: Problem): Steps {
  const pairs = crossings(mother, father, problem);
  // Two children are carried along: the best that is now on the mother's path, and the best on the father's.
  let [onMother, onFather, motherAlone] = [0, 0, 0];
  let motherChange: Change | undefined;
  let fatherChange: Change | undefined;
  for (let at = 0, m = 0, f = 0; ; at += 2) {
    const isEnd = at === pairs.length;
    for (const end = isEnd ? mother.length : pairs[at]; m < end; m++) {
      const weight = problem.weightOf(mother[m]);
      onMother += weight;
      motherAlone += weight;
    }
    for (const end = isEnd ? father.length : pairs[at + 1]; f < end; f++) onFather += problem.weightOf(father[f]);
    if (isEnd) break;
    if (mother[m] === father[f] && onMother === onFather) continue;
    // Costs stand as before the next step, so a change pays the difference that it makes to that step.
    const toMother = changeOver(father[f], mother[m], problem);
    const toFather = changeOver(mother[m], father[f], problem);
    const viaFather =
      toMother === undefined ? Infinity : onFather + (problem.weightOf(toMother) - problem.weightOf(mother[m]));
    const viaMother =
      toFather === undefined ? Infinity : onMother + (problem.weightOf(toFather) - problem.weightOf(father[f]));
    const earlier = motherChange;
    if (viaFather < onMother) {
      onMother = viaFather;
      motherChange = { leave: f, step: toMother as number, resume: m + 1, earlier: fatherChange };
    }
    if (viaMother < onFather) {
      onFather = viaMother;
      fatherChange = { leave: m, step: toFather as number, resume: f + 1, earlier };
    }
  }
  if (Math.min(onMother, onFather) >= motherAlone * ROUNDING) return mother;
  const child = onMother <= onFather ? assemble(mother, father, motherChange) : assemble(father, mother, fatherChange);
  return problem.withoutLoops(child);
}

/** Follows the changes back from the end, which lies on `last`. */
function assemble(last: Steps, other: Steps, latest: Change | undefined): Steps {
  const reversed: number[] = [];
  let [parent, end] = [last, last.length];
  for (let change = latest; ; change = change.earlier) {
    for (let i = end - 1; i >= (change?.resume ?? 0); i--) reversed.push(parent[i]);
    if (!change) return reversed.reverse();
    reversed.push(change.step);
    parent = parent === last ? other : last;
    end = change.leave;
  }
}
