// Results as files, in the format that their name asks for.
import { once } from 'node:events';
import { extname } from 'node:path';
import type { Feature } from 'geojson';
import { invalidInput } from '../errors.ts';
import type { Features } from '../export/features.ts';
import { type Content, type FeatureFormat, WRITERS, writeGeoJson } from '../export/writers.ts';
import { writeAtomically } from '../node/files.ts';
import { note } from './output.ts';

const WRITE_LENGTH = 1 << 16;

export const FEATURE_FORMATS = Object.keys(WRITERS) as FeatureFormat[];
/** GPX has no areas, and no fields. */
export const LAYER_FORMATS = FEATURE_FORMATS.filter((format) => format !== 'gpx');

export const extensionsOf = (formats: readonly string[]): string =>
  formats
    .map((format) => `.${format}`)
    .join(', ')
    .replace(/, (?=[^,]*$)/, ' or ');

/** A command calls this before its work. A name without an extension, such as a pipe's, gets the first format. */
export function formatOf<Format extends string>(path: string | undefined, formats: readonly Format[]): Format {
  const extension = extname(path ?? '')
    .slice(1)
    .toLowerCase();
  const isFor = (name: string) => (format: Format) => format === name;
  const format =
    extension === '' ? formats[0] : (formats.find(isFor(extension)) ?? formats.find(isFor(`geo${extension}`)));
  if (format === undefined)
    throw invalidInput(`The output is ${path}; expected a name that ends in ${extensionsOf(formats)}.`);
  return format;
}

/** Without a path, to standard output. */
export async function write(path: string | undefined, content: Content): Promise<void> {
  const parts = content instanceof Uint8Array ? [content] : gathered(content);
  if (path !== undefined) {
    writeAtomically(path, parts);
    note(`Wrote ${path}`);
    return;
  }
  for (const piece of parts) {
    if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
  }
}

/** Joins small pieces of text into ones that are worth a call to write. */
function* gathered(pieces: Iterable<string>): Generator<string> {
  let text = '';
  for (const piece of pieces) {
    text += piece;
    if (text.length < WRITE_LENGTH) continue;
    yield text;
    text = '';
  }
  yield text;
}

/** `geojson` stands in for the plain collection, where a command's has another shape. */
export async function writeFeatures(
  path: string | undefined,
  format: FeatureFormat,
  features: Features | Feature[],
  geojson?: Content,
): Promise<void> {
  const source = Array.isArray(features) ? { each: () => features } : features;
  await write(path, format === 'geojson' && geojson ? geojson : await WRITERS[format](source));
}

/** Each gets an id of its own: GDAL would otherwise take the user's `id` for one, and refuse it where it repeats. */
export function numbered(features: Feature[], members?: object): Iterable<string> {
  return writeGeoJson({ each: () => features.map((feature, i) => ({ ...feature, id: i + 1 })) }, members);
}
