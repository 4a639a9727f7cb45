import type { Command } from 'commander';
import { parseNumber } from './parse.ts';

/** The genetic algorithm's options, under the same names as in the library. */
export function addGeneticFlags(command: Command): Command {
  return command
    .optionsGroup('Genetic algorithm:')
    .option('--preset <name>', 'classic')
    .option('--seed <n>', 'fixes the random choices (default: 1)', parseNumber)
    .optionsGroup('Options:');
}
