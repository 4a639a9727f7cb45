import { checkChoice, checkNumber } from '../errors.ts';
import type { Graph } from '../graph/graph.ts';
import type { Path, Terminal } from '../graph/path.ts';
import { Course, type Steps } from './course.ts';
import { type EvolutionSettings, evolve, type Generation, mapGeneration, type Species, settingsOf } from './evolve.ts';
import { type Operators, PRESETS, type Preset, RECIPES, type Recipe, WHOLE_PATH } from './presets.ts';
import { Workshop } from './workshop.ts';

export type { Preset };

export interface GeneticOptions extends Partial<EvolutionSettings> {
  preset?: Preset;
  /** The share of children that have two parents. The others start as copies of one. */
  crossoverRate?: number;
  /** What the mutations of each child may expand, as a share of the area explored so far. Hard pairs so get more. */
  mutationRate?: number;
}

export interface PathEvolutionOptions extends GeneticOptions {
  /** Stands in for the graph's weights. Infinity closes an arc. */
  weight?: Float64Array;
  /** Judges a whole path in place of its cost; lower is fitter. A generation's costs are then these figures. */
  fitness?: (path: Path) => number;
  /** Replace the preset's own. */
  operators?: Partial<Operators>;
  onGeneration?: (generation: Generation<Path>) => void;
}

interface Chromosome {
  cost: number;
  steps: Steps;
}

const MAX_MUTATION_RATE = 100;
/** Bounds on the area that sets the effort: the smallest problems get some mutations, and the largest end in time. */
const LEAST_AREA = 100;
const MOST_AREA = 50_000;
/** What a mutation costs beyond its walks, in expansions. */
const MUTATION_OVERHEAD = 10;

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
    workshop.forgetWork();
    const evolution = evolve(
      speciesOf(course, options),
      settingsOf(options, recipeOf(options)),
      onGeneration && ((generation) => onGeneration(mapGeneration(generation, pathOf))),
    );
    this.expandedCount = workshop.expandedCount;
    return evolution && course.pathOf(evolution.best.steps);
  }

  /** Whether the last run expanded a vertex. */
  hasExpanded(vertex: number): boolean {
    return this.workshop.hasExpanded(vertex);
  }
}

function recipeOf({ preset = 'default' }: GeneticOptions): Recipe {
  return RECIPES[checkChoice('preset', preset, PRESETS)];
}

function speciesOf(course: Course, options: PathEvolutionOptions): Species<Chromosome> {
  const { workshop } = course;
  const { fitness } = options;
  const recipe = recipeOf(options);
  const crossoverRate = checkNumber('crossoverRate', options.crossoverRate ?? recipe.crossoverRate, 0, 1);
  const mutationRate = checkNumber('mutationRate', options.mutationRate ?? recipe.mutationRate, 0, MAX_MUTATION_RATE);
  const operators = { ...recipe.operators, ...(fitness && WHOLE_PATH), ...options.operators };
  const judged = (steps: Steps): Chromosome => ({
    cost: fitness ? fitness(course.pathOf(steps)) : course.costOf(steps),
    steps,
  });
  let isUnreachable = course.sourceVertices.length === 0 || course.targetVertices.length === 0;
  // One long mutation can overspend, which the next child then makes up for.
  let allowance = 0;
  return {
    create(random) {
      const steps = isUnreachable ? undefined : operators.create(course, random);
      isUnreachable = !steps;
      return steps && judged(steps);
    },
    breed(parents, random) {
      const mother = random.pick(parents);
      const isCrossed = random.float() < crossoverRate;
      const steps = isCrossed
        ? operators.crossover(mother.steps, random.pick(parents).steps, course, random)
        : mother.steps;
      if (!steps) return undefined;
      let child = steps === mother.steps ? mother : judged(steps);
      allowance += mutationRate * Math.min(LEAST_AREA + workshop.exploredCount, MOST_AREA);
      while (allowance > 0) {
        const expandedBefore = workshop.expandedCount;
        const changed = operators.mutate(child.steps, course, random);
        const mutant = changed === child.steps ? child : judged(changed);
        if (mutant.cost <= child.cost) child = mutant;
        allowance -= workshop.expandedCount - expandedBefore + MUTATION_OVERHEAD;
      }
      return child;
    },
    survivors: (population, count) => operators.select(population, count, course),
  };
}
