import type { Random } from '../random.ts';
import type { Course, Steps } from './course.ts';
import { biasedWalk, grownPath } from './creation.ts';
import { onePointCrossover, segmentCrossover } from './crossover.ts';
import { blindMutation, improvingMutation } from './mutation.ts';

/** The replaceable parts of the path GA. Each returns a whole path, or nothing if this attempt failed. */
export interface Operators {
  /** Must fail only where no path exists. */
  create(course: Course, random: Random): Steps | undefined;
  crossover(mother: Steps, father: Steps, course: Course, random: Random): Steps | undefined;
  mutate(steps: Steps, course: Course, random: Random): Steps;
}

export const PRESETS = ['classic', 'default', 'thorough'] as const;
export type Preset = (typeof PRESETS)[number];

export interface Recipe {
  populationSize: number;
  stallGenerations: number;
  maxGenerations: number;
  /** Mutations that a child undergoes for each arc of its length. */
  mutationRate: number;
  operators: Operators;
}

const CLASSIC: Operators = { create: biasedWalk, crossover: onePointCrossover, mutate: blindMutation };
const IMPROVING: Operators = { create: grownPath, crossover: segmentCrossover, mutate: improvingMutation };

/** A fitness that is no sum over arcs cannot judge a piece, so these leave the judging to selection. */
export const WHOLE_PATH: Omit<Operators, 'create'> = {
  crossover: (mother, father, course, random) =>
    random.float() < 0.5 ? mother : (onePointCrossover(mother, father, course, random) ?? mother),
  // Most such fitnesses still prefer the cheaper of two like routes.
  mutate: (steps, course, random) =>
    random.float() < 0.5 ? blindMutation(steps, course, random) : improvingMutation(steps, course, random),
};

export const RECIPES: Record<Preset, Recipe> = {
  classic: { populationSize: 50, stallGenerations: 10, maxGenerations: 50, mutationRate: 0, operators: CLASSIC },
  default: { populationSize: 32, stallGenerations: 12, maxGenerations: 60, mutationRate: 0.08, operators: IMPROVING },
  thorough: { populationSize: 96, stallGenerations: 20, maxGenerations: 100, mutationRate: 0.08, operators: IMPROVING },
};
