import { type Command, Option } from 'commander';
import { PRESETS } from '../genetic/path/presets.ts';
import { parseNumber } from './parse.ts';

/** The settings of the evolution loop, whatever it evolves, under the same names as in the library. */
export function addEvolutionFlags(command: Command): Command {
  return command
    .optionsGroup('Genetic algorithm:')
    .option('--seed <n>', 'fixes the random choices (default: 1)', parseNumber)
    .option('--population-size <n>', 'how many candidates live at once', parseNumber)
    .option('--cull <n>', 'how many are replaced in each generation (default: half)', parseNumber)
    .option('--stall-generations <n>', 'stop after this many generations without gain', parseNumber)
    .option('--max-generations <n>', 'stop after this many generations in all', parseNumber)
    .option('--time-budget-ms <ms>', 'stop after this long', parseNumber)
    .optionsGroup('Options:');
}

/** Those, and the options of the genetic algorithm over paths. */
export function addGeneticFlags(command: Command): Command {
  command
    .optionsGroup('Genetic algorithm:')
    .addOption(new Option('--preset <name>', 'the operators and settings to start from').choices(PRESETS))
    .option('--crossover-rate <share>', 'the share of children that have two parents', parseNumber)
    .option('--mutation-rate <share>', "a child's mutations, as a share of the area explored", parseNumber);
  return addEvolutionFlags(command);
}
