import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const ROOT = dirname(createRequire(import.meta.url).resolve('wayloom/package.json'));

/** A path inside this package, from `src/` and from `dist/` alike. */
export function packageFile(...parts: string[]): string {
  return join(ROOT, ...parts);
}

/** The path of the sample map: central Gothenburg, © OpenStreetMap contributors, ODbL. */
export const SAMPLE_MAP: string = packageFile('data', 'gothenburg.geojson.gz');
