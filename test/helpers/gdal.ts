// GDAL, as the judge of what is read and written.
import { execFileSync } from 'node:child_process';

export const ogr2ogr = (...args) =>
  execFileSync('ogr2ogr', args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });

/** The features that GDAL finds in a file, in degrees. */
export const featuresByGdal = (path, ...args) =>
  JSON.parse(ogr2ogr('-f', 'GeoJSON', '/vsistdout/', path, ...args)).features;
