import { type } from '../options.ts';
import type { Router } from '../router.ts';
import type { Speeds } from '../traffic/speeds.ts';
import { readText } from './read-points.ts';

export const TRAFFIC_OPTIONS = {
  traffic: type<string>(
    'the path of a CSV file. For rows, use router.withSpeeds()',
    (value) => typeof value === 'string' && value !== '',
    'text',
  )({ help: "a CSV of speeds, or OSRM's segment speed file", argument: 'file' }),
};

/** Reads a file of speeds for the router's map. */
export async function readSpeeds({ engine }: Router, path: string): Promise<Speeds> {
  const { parseSpeeds } = await import('../traffic/csv.ts');
  return parseSpeeds(engine.network, readText(path), path);
}
