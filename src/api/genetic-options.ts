import type { GeneticOptions } from '../genetic/path/evolution.ts';
import { LIMITS } from './limits.ts';
import type { Options } from './options.ts';

export function geneticOptionsOf(options: Options): GeneticOptions {
  return {
    preset: options.text('preset') as GeneticOptions['preset'],
    seed: options.number('seed'),
    populationSize: options.number('population_size', 2, LIMITS.populationSize),
    maxGenerations: options.number('max_generations', 0, LIMITS.generations),
  };
}
