import { UNMARKED } from './marks.ts';
import type { Problem, Steps } from './problem.ts';

/** A path is novel if this share of it, and a few steps more, lies off every fitter survivor. */
const NOVEL_SHARE = 0.2;
const NOVEL_STEPS = 2;

/** The classic rule: the worst are dropped. */
export function fittest<T>(population: readonly T[], count: number): T[] {
  return population.slice(0, count);
}

/**
 * The fittest of each corridor first, then the fittest of the rest. A corridor that is still rough so lives long
 * enough to be refined, where the plain rule would fill the population with copies of the best.
 */
export function fittestOfEachCorridor<T extends { steps: Steps }>(
  population: readonly T[],
  count: number,
  problem: Problem,
): T[] {
  const { marks } = problem.scratch;
  const novel: T[] = [];
  const others: T[] = [];
  marks.clear();
  for (const individual of population) {
    const { steps } = individual;
    let newCount = 0;
    for (const step of steps) if (marks.get(problem.headOf(step)) === UNMARKED) newCount++;
    if (novel.length > 0 && newCount < NOVEL_SHARE * steps.length + NOVEL_STEPS) others.push(individual);
    else {
      novel.push(individual);
      for (const step of steps) marks.set(problem.headOf(step), 0);
    }
  }
  return novel.concat(others).slice(0, count);
}
