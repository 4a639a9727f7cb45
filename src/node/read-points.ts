import type { NamedPoint } from '../table/points.ts';
import { fileError, readBytes } from './files.ts';

export function readText(path: string): string {
  const bytes = readBytes(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    throw fileError('read', path, error);
  }
}

/** Reads points, with their ids and other columns, from a CSV or GeoJSON file. */
export async function readPoints(path: string): Promise<NamedPoint[]> {
  const { parsePoints } = await import('../table/points.ts');
  return parsePoints(readText(path), path);
}
