import type { Command } from 'commander';
import type { Avoidable, ClosureOptions } from '../engine/closures.ts';
import { invalidInput, messageOf } from '../errors.ts';
import { readText } from '../node/read-points.ts';
import { parseNumberTable } from './parse.ts';

export interface ClosureFlags {
  avoid?: string[];
  speedFactors?: Record<string, number>;
}

const GEOJSON_FILE = /\.(geo)?json$/i;

export function addClosureFlags(command: Command): Command {
  return command
    .optionsGroup('Closures:')
    .option(
      '--avoid <what,...>',
      'tolls, motorways, ferries, road ids, or .geojson files of polygons; may be repeated',
      (text: string, earlier: string[] = []) => [...earlier, ...text.split(',').map((item) => item.trim())],
    )
    .option(
      '--speed-factors <id=factor,...>',
      'slows roads, such as 4711=0.5; may be repeated',
      (text: string, earlier?: Record<string, number>) => ({ ...earlier, ...parseNumberTable(text) }),
    )
    .optionsGroup('Options:');
}

/** The files that the flags name, which an output must not replace. */
export function closureFiles({ avoid = [] }: ClosureFlags): string[] {
  return avoid.filter((item) => GEOJSON_FILE.test(item));
}

export function closuresOf({ avoid, speedFactors }: ClosureFlags): ClosureOptions {
  return { avoid: avoid?.map((item) => (GEOJSON_FILE.test(item) ? readAreas(item) : item)), speedFactors };
}

function readAreas(path: string): Avoidable {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalidInput(`${path} is not valid JSON: ${messageOf(error)}`);
  }
}
