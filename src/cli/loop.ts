import { type Command, InvalidArgumentError } from 'commander';
import { formatMeters, type LonLat } from '../geo/sphere.ts';
import { refuseOverwrite } from '../node/files.ts';
import { formatDirections } from '../report/directions.ts';
import type { LoopOptions } from '../services/loop/index.ts';
import { addClosureFlags, type ClosureFlags, closureFiles, closuresOf } from './closure-flags.ts';
import { addEvolutionFlags } from './genetic-flags.ts';
import { type MapFlags, mapCommand, openMap } from './map.ts';
import { print, printJson, summarize, writeRoutes } from './output.ts';
import { parseNumber, parsePosition } from './parse.ts';

interface LoopFlags extends MapFlags, ClosureFlags, Omit<LoopOptions, keyof ClosureFlags> {
  from: LonLat;
  json?: boolean;
  output?: string;
}

const METERS_PER_UNIT: Record<string, number> = { '': 1, m: 1, km: 1000, mi: 1609.344 };

export function addLoop(program: Command): void {
  const command = mapCommand(program, 'loop')
    .description('find a round trip of a given length; use --profile foot or bike for a run or a ride')
    .requiredOption('--from <lon,lat>', 'the start and end', parsePosition)
    .requiredOption('--distance, --distance-meters <length>', 'the length, such as 5000, 5km or 3mi', parseLength)
    .option('--max-snap-meters <meters>', 'how far from a road the start may lie (default: 5000)', parseNumber)
    .option('--steps', 'give turn-by-turn directions')
    .option('--json', 'print the loop as GeoJSON')
    .option('-o, --output <file>', 'write the loop as .geojson or .gpx');
  addEvolutionFlags(addClosureFlags(command)).action(async (map: string, flags: LoopFlags) => {
    refuseOverwrite(flags.output, map, ...closureFiles(flags));
    const router = await openMap(map, flags);
    const loop = router.loop(flags.from, { ...flags, ...closuresOf(flags), profile: undefined });
    if (flags.output) writeRoutes(flags.output, [loop]);
    if (flags.json) printJson(loop);
    else {
      print(`${summarize(loop)}, ${formatMeters(loop.properties.repeatedMeters)} of it repeated (${router.profile})`);
      if (flags.steps) print(formatDirections(loop));
    }
  });
}

function parseLength(text: string): number {
  const [, amount, unit] = /^\s*(\d*\.?\d+)\s*(m|km|mi|)\s*$/.exec(text.toLowerCase()) ?? [];
  if (amount === undefined) throw new InvalidArgumentError('Expected a length such as 5000, 7.5km or 3mi.');
  return Number(amount) * METERS_PER_UNIT[unit];
}
