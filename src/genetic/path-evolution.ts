import { checkChoice, checkNumber } from '../errors.ts';
import type { Graph } from '../graph/graph.ts';
import type { Path, Terminal } from '../graph/path.ts';
import type { Random } from '../random.ts';
import { Course, type Steps } from './course.ts';
import { type EvolutionSettings, evolve, type Generation, mapGeneration, type Species, settingsOf } from './evolve.ts';
import { type Operators, PRESETS, type Preset, RECIPES, type Recipe, WHOLE_PATH } from './presets.ts';
import { Workshop } from './workshop.ts';

export type { Preset };

export interface GeneticOptions extends Partial<EvolutionSettings> {
  preset?: Preset;
  /** Mutations that a child undergoes for each arc of its length. */
  mutationRate?: number;
}

export interface PathEvolutionOptions extends GeneticOptions {
  /** Stands in for the graph's weights. Infinity closes an arc. */
  weight?: Float64Array;
  /** Judges a whole path in place of its cost; lower is fitter. A generation's costs are then these figures. */
  fitness?: (path: Path) => number;
  /** Replace the preset's own. */
  operators?: Partial<Operators>;
  /** Gets a 1 for each vertex that is expanded. */
  trail?: Uint8Array;
  onGeneration?: (generation: Generation<Path>) => void;
}

interface Chromosome {
  cost: number;
  steps: Steps;
}

const MAX_MUTATION_RATE = 100;

/** The genetic algorithm over paths. Reuse one for many searches on a graph. */
export class PathEvolution {
  /** How many vertices the last run expanded. */
  expandedCount = 0;
  private readonly workshop: Workshop;

  constructor(graph: Graph) {
    this.workshop = new Workshop(graph);
  }

  /** The fittest path found, or nothing if no target can be reached. Its cost is always the sum of its weights. */
  run(
    sources: readonly Terminal[],
    targets: readonly Terminal[],
    options: PathEvolutionOptions = {},
  ): Path | undefined {
    const { workshop } = this;
    const { onGeneration } = options;
    const course = new Course(workshop, sources, targets, options.weight ?? workshop.graph.weight);
    const pathOf = ({ cost, steps }: Chromosome): Path => ({ ...course.pathOf(steps), cost });
    workshop.expandedCount = 0;
    workshop.trail = options.trail;
    const evolution = evolve(
      speciesOf(course, options),
      settingsOf(options, recipeOf(options)),
      onGeneration && ((generation) => onGeneration(mapGeneration(generation, pathOf))),
    );
    this.expandedCount = workshop.expandedCount;
    return evolution && course.pathOf(evolution.best.steps);
  }
}

function recipeOf({ preset = 'default' }: GeneticOptions): Recipe {
  return RECIPES[checkChoice('preset', preset, PRESETS)];
}

function speciesOf(course: Course, options: PathEvolutionOptions): Species<Chromosome> {
  const { fitness } = options;
  const recipe = recipeOf(options);
  const rate = checkNumber('mutationRate', options.mutationRate ?? recipe.mutationRate, 0, MAX_MUTATION_RATE);
  const { create, crossover, mutate } = { ...recipe.operators, ...(fitness && WHOLE_PATH), ...options.operators };
  const judged = (steps: Steps): Chromosome => ({
    cost: fitness ? fitness(course.pathOf(steps)) : course.costOf(steps),
    steps,
  });
  let isUnreachable = course.sourceVertices.length === 0 || course.targetVertices.length === 0;
  return {
    create(random: Random) {
      const steps = isUnreachable ? undefined : create(course, random);
      isUnreachable = !steps;
      return steps && judged(steps);
    },
    breed(parents: readonly Chromosome[], random: Random) {
      let steps = crossover(random.pick(parents).steps, random.pick(parents).steps, course, random);
      if (!steps) return undefined;
      for (let count = Math.ceil(rate * steps.length); count > 0; count--) steps = mutate(steps, course, random);
      return judged(steps);
    },
  };
}
