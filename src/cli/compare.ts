import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import { flagOf, invalidInput } from '../errors.ts';
import { boolean, parseValue, text } from '../options.ts';
import { COMPARE_OPTIONS, SWEEPABLE, type Sweep } from '../services/compare/index.ts';
import { addFlags, file } from './flags.ts';
import { mapCommand } from './map.ts';
import { noteAll, print, printJson } from './output.ts';
import { withProgress } from './progress.ts';
import { write } from './write.ts';

const FLAGS = {
  sweep: text({ help: 'try values of a genetic option, such as population-size=8,16,32', argument: 'option=list' }),
  html: file('write a report with maps and charts'),
  csv: file('write one row for each pair and algorithm'),
  json: boolean({ help: 'print all figures as JSON' }),
};

export function addCompare(program: Command): void {
  const { command, open } = mapCommand(
    program,
    'compare',
    'run Dijkstra, A*, the hierarchy and the genetic algorithm on the same pairs',
  );
  const [readOptions, readFlags] = [addFlags(command, COMPARE_OPTIONS), addFlags(command, FLAGS)];
  command.action(async (map: string) => {
    const [flags, { options }] = [readFlags().settings, readOptions()];
    if (flags.html && flags.csv && resolve(flags.html) === resolve(flags.csv)) {
      throw invalidInput(`--html and --csv both name ${flags.html}, so one would be lost. Give each its own file.`);
    }
    const sweep = flags.sweep === undefined ? undefined : parseSweep(flags.sweep);
    const router = await open(map);
    const comparison = await withProgress('Comparing', (onProgress) =>
      router.compare({ ...options, sweep, onProgress }),
    );
    noteAll(comparison.notices);
    const { avoid, speedFactors } = options;
    const { comparisonCsv, comparisonHtml, formatComparison } = await import('../report/index.ts');
    if (flags.json) printJson(comparison);
    else print(formatComparison(comparison));
    if (flags.csv) await write(flags.csv, [comparisonCsv(comparison)]);
    if (flags.html)
      await write(flags.html, [comparisonHtml(router, comparison, { avoid, speedFactors, title: basename(map) })]);
  });
}

function parseSweep(written: string): Sweep {
  const [name, values] = written.split('=');
  const option = SWEEPABLE.find((known) => flagOf(known) === flagOf(name.trim()));
  if (option && values) return { option, values: parseValue('numbers', values) as number[] };
  const names = SWEEPABLE.map((known) => flagOf(known).slice(2)).join(', ');
  throw invalidInput(`--sweep is ${written}; expected option=value,value with one of ${names}.`);
}
