export {
  type Evolution,
  type EvolutionSettings,
  evolve,
  type Generation,
  type Individual,
  type Species,
} from './evolve.ts';
export type { GeneticOptions } from './options.ts';
export { PathEvolution, type PathEvolutionOptions } from './path/evolution.ts';
export type { Operators, Preset } from './path/presets.ts';
export type { PathProblem, Steps } from './path/problem.ts';
