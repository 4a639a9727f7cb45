import { type Command, Option } from 'commander';
import { parseNumber } from '../parse.ts';
import { queueCommand } from './flags.ts';
import type { BatchFlags } from './run.ts';

export function addBatch(program: Command): void {
  queueCommand(program, 'batch')
    .description('route every row of a CSV of pairs; after a kill, the same command resumes')
    .requiredOption('--pairs <file>', 'a CSV, or .csv.gz, with from_lon, from_lat, to_lon and to_lat')
    .option('-o, --output <file>', 'a .csv, or .geojsonl with geometry (default: standard output)')
    .addOption(new Option('--format <name>', "the output's format (default: by its name)").choices(['csv', 'geojsonl']))
    .option('--max-snap-meters <meters>', 'how far from a road a point may lie (default: 5000)', parseNumber)
    .option('--queue <url>', 'have workers route, through redis://host:port')
    .option('--queue-chunks <count>', 'the most chunks in the queue at once', parseNumber, 64)
    .action(async (map: string, flags: BatchFlags) => (await import('./run.ts')).batch(map, flags));
}
