// Formats that people bring and wayloom does not read, each with the way to convert it.
import { invalidInput, type RoutingError } from '../errors.ts';

export function needsOgr2ogr(format: string, input: string): RoutingError {
  const command = `ogr2ogr -f GeoJSON -t_srs EPSG:4326 roads.geojson ${input} LAYER`;
  const advice = `Convert its road layer with GDAL: ${command} (ogrinfo ${input} lists the layers).`;
  return invalidInput(`The map is ${format}, which wayloom does not read. ${advice}`);
}

/** The refusal for a file that starts with this text, if it is of a kind that is known and not read. */
export function unreadable(start: string): RoutingError | undefined {
  if (start.startsWith('BZh')) return invalidInput('The map is compressed with bzip2. Unpack it first, with bunzip2.');
  if (start.startsWith('version https://git-lfs')) {
    return invalidInput('The file is only a Git LFS pointer to the map. Fetch the map with: git lfs pull');
  }
  return undefined;
}
