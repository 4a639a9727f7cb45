// What the commands that take many points share.
import { once } from 'node:events';
import type { Feature, Point } from 'geojson';
import type { Notice } from '../engine/notice.ts';
import { invalidInput, quote, RoutingError, say } from '../errors.ts';
import type { LonLat } from '../geo/sphere.ts';
import { writeAtomically } from '../node/files.ts';
import { readPoints } from '../node/read-points.ts';
import type { NamedPoint } from '../table/points.ts';
import { note } from './output.ts';

const CHUNK_LENGTH = 1 << 16;
const MAX_FILE_BYTES = 2 ** 31 - 1;

/** The points of `--points`, or those typed with the flag `typedWith`. */
export async function pointsOf(
  file: string | undefined,
  typed: LonLat[] | undefined,
  typedWith: string,
): Promise<NamedPoint[]> {
  if (file !== undefined && !typed) return readPoints(file);
  if (file === undefined && typed) return typed.map((position, i) => ({ position, id: i + 1, properties: {} }));
  throw invalidInput(`Give the points either as --points <file> or with ${typedWith} <lon,lat>.`);
}

/** The names of the user's columns, in the order in which they first turn up. */
export function columnsOf(points: readonly NamedPoint[]): string[] {
  return [...new Set(points.flatMap(({ properties }) => Object.keys(properties)))];
}

export function cellsOf(properties: NamedPoint['properties'], columns: readonly string[]): unknown[] {
  return columns.map((name) => (Object.hasOwn(properties, name) ? properties[name] : undefined));
}

/** A name for a result that stands beside the user's columns, which keep theirs. */
export function besides(columns: readonly string[], name: string): string {
  return columns.includes(name) ? besides(columns, `wayloom_${name}`) : name;
}

/** The point's id and properties, then `results`. */
export function propertiesWith({ id, properties }: NamedPoint, results: object): Record<string, unknown> {
  const columns = Object.keys(properties);
  const added = Object.entries(results).map(([name, value]) => [besides(columns, name), value]);
  return { [besides(columns, 'id')]: id, ...properties, ...Object.fromEntries(added) };
}

export function pointFeature(point: NamedPoint, results: object): Feature<Point> {
  const geometry: Point = { type: 'Point', coordinates: point.position };
  return { type: 'Feature', properties: propertiesWith(point, results), geometry };
}

/** Runs `job`, and adds the user's id to an error that is about one of the points. */
export function namingPoints<T>(points: readonly NamedPoint[], job: () => T): T {
  try {
    return job();
  } catch (error) {
    if (!(error instanceof RoutingError) || error.details.point === undefined) throw error;
    const { point } = error.details;
    if (points[point].id === point + 1) throw error;
    const message = say`${error.fault} Point ${point + 1} has the id ${quote(points[point].id)}.`;
    throw new RoutingError(error.code, message, error.details, error.remedy);
  }
}

/** The notice, with the user's id for the point that it is about. */
export function withId(points: readonly NamedPoint[], notice: Notice): Notice {
  const id = notice.point === undefined ? undefined : points[notice.point].id;
  if (id === undefined || id === (notice.point as number) + 1) return notice;
  return { ...notice, message: notice.message.replace(/^Point \d+/, (name) => `${name} (id ${quote(id)})`) };
}

/** Writes text that may be too long for one string to a file, or without one to standard output. */
export async function writePieces(path: string | undefined, pieces: Iterable<string>): Promise<void> {
  const chunks: Buffer[] = [];
  let size = 0;
  for (const text of gathered(pieces)) {
    if (path === undefined) {
      if (!process.stdout.write(text)) await once(process.stdout, 'drain');
      continue;
    }
    size += chunks[chunks.push(Buffer.from(text)) - 1].length;
    if (size > MAX_FILE_BYTES) {
      throw new RoutingError('TooBig', `${path} would pass 2 GB. Leave out -o and redirect standard output.`);
    }
  }
  if (path === undefined) return;
  writeAtomically(path, Buffer.concat(chunks));
  note(`Wrote ${path}`);
}

function* gathered(pieces: Iterable<string>): Generator<string> {
  let text = '';
  for (const piece of pieces) {
    text += piece;
    if (text.length < CHUNK_LENGTH) continue;
    yield text;
    text = '';
  }
  yield text;
}
