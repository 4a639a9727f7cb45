import { toGpx } from '../export/gpx.ts';
import { formatMeters } from '../geo/sphere.ts';
import { writeAtomically } from '../node/files.ts';
import { formatDuration, printable } from '../report/text.ts';
import type { Route } from '../services/route/index.ts';

/** A result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

/** Progress or a warning, on standard error. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function summarize({ properties }: Route): string {
  return `${formatMeters(properties.distanceMeters)}, ${formatDuration(properties.durationSeconds)}`;
}

/** One route as a Feature, several as a FeatureCollection. */
export function asGeoJSON(routes: readonly Route[]): unknown {
  return routes.length === 1 ? routes[0] : { type: 'FeatureCollection', features: routes };
}

/** Writes GPX if the name ends in `.gpx`, and otherwise GeoJSON. */
export function writeRoutes(path: string, routes: readonly Route[], geojson = asGeoJSON(routes)): void {
  writeAtomically(path, /\.gpx$/i.test(path) ? toGpx(routes) : `${JSON.stringify(geojson)}\n`);
  note(`Wrote ${path}`);
}
