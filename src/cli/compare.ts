import { basename, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { invalidInput } from '../errors.ts';
import { refuseOverwrite, writeAtomically } from '../node/files.ts';
import { SWEEPABLE, type Sweep } from '../services/compare/algorithms.ts';
import type { CompareOptions } from '../services/compare/index.ts';
import { addClosureFlags, type ClosureFlags, closureFiles, closuresOf } from './closure-flags.ts';
import { addGeneticFlags } from './genetic-flags.ts';
import { type MapFlags, mapCommand, openMap } from './map.ts';
import { note, print, printJson } from './output.ts';
import { parseNumber, parseNumbers, parsePosition } from './parse.ts';
import { withProgress } from './progress.ts';

interface CompareFlags extends MapFlags, ClosureFlags, CompareOptions {
  html?: string;
  csv?: string;
  json?: boolean;
}

export function addCompare(program: Command): void {
  const command = mapCommand(program, 'compare')
    .description('run Dijkstra, A*, the hierarchy and the genetic algorithm on the same pairs')
    .option('--pairs <n>', 'how many random pairs, drawn by --seed (default: 20)', parseNumber)
    .option('--from <lon,lat>', 'the start of one pair of your own', parsePosition)
    .option('--to <lon,lat>', 'its end', parsePosition)
    .option('--max-snap-meters <meters>', 'how far from a road they may lie (default: 5000)', parseNumber)
    .option('--heuristic-weights <list>', 'the weighted runs of A* (default: 1.5,2,3)', parseNumbers)
    .option('--sweep <option=list>', 'try values of a genetic option, such as population-size=8,16,32', parseSweep)
    .option('--html <file>', 'write a report with maps and charts')
    .option('--csv <file>', 'write one row for each pair and algorithm')
    .option('--json', 'print all figures as JSON');
  addGeneticFlags(addClosureFlags(command)).action(async (map: string, flags: CompareFlags) => {
    for (const output of [flags.html, flags.csv]) refuseOverwrite(output, map, flags.profile, ...closureFiles(flags));
    if (flags.html && flags.csv && resolve(flags.html) === resolve(flags.csv)) {
      throw invalidInput(`--html and --csv both name ${flags.html}, so one would be lost. Give each its own file.`);
    }
    const closures = closuresOf(flags);
    const router = await openMap(map, flags);
    const comparison = await withProgress('Comparing', (onProgress) =>
      router.compare({ ...flags, ...closures, profile: undefined, onProgress }),
    );
    const { comparisonCsv, comparisonHtml, formatComparison } = await import('../report/index.ts');
    if (flags.json) printJson(comparison);
    else print(formatComparison(comparison));
    if (flags.csv) write(flags.csv, comparisonCsv(comparison));
    if (flags.html) write(flags.html, comparisonHtml(router, comparison, { ...closures, title: basename(map) }));
  });
}

function write(path: string, text: string): void {
  writeAtomically(path, text);
  note(`Wrote ${path}`);
}

function parseSweep(text: string): Sweep {
  const [name, values] = text.split('=');
  const flagOf = (option: string): string => option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const option = SWEEPABLE.find((known) => flagOf(known) === flagOf(name.trim()));
  if (option && values) return { option, values: parseNumbers(values) };
  throw new InvalidArgumentError(`Expected option=value,value with one of ${SWEEPABLE.map(flagOf).join(', ')}.`);
}
