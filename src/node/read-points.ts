import { invalidInput } from '../errors.ts';
import type { NamedPoint } from '../table/points.ts';
import { readBytes } from './files.ts';

export function readText(path: string): string {
  const bytes = readBytes(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw invalidInput(`${path} is not UTF-8 text. Save it as UTF-8; in a spreadsheet, choose "CSV UTF-8".`);
  }
}

/** Reads points, with their ids and other columns, from a CSV or GeoJSON file. */
export async function readPoints(path: string): Promise<NamedPoint[]> {
  const { parsePoints } = await import('../table/points.ts');
  return parsePoints(readText(path), path);
}
