import proj4, { type Converter } from 'proj4';
import { invalidInput, mention, quote, say } from '../errors.ts';
import type { NetworkBuilder } from '../network/builder.ts';
import { epsgCodeOf } from './geojson.ts';

/** A map that spans less than this in a projection's metres or feet is in degrees after all. */
const LEAST_PROJECTED_SPAN = 5;
/** Far finer than any survey, and coarse enough to hide the last digits, in which JavaScript engines differ. */
const STEPS_PER_DEGREE = 1e10;

/** Converts the builder's coordinates from `crs` to longitude and latitude, in place. */
export async function reproject({ nodeCoordinates, report }: NetworkBuilder, crs: string): Promise<void> {
  const code = epsgCodeOf(crs);
  const name = code ? `EPSG:${code}` : (/^\w+\[\s*"([^"]+)"/.exec(crs)?.[1] ?? crs);
  const definition = code ? ((await import('proj4-list')).default[name]?.[1] ?? name) : crs;
  let converter: Converter;
  let isInDegrees: boolean;
  try {
    converter = proj4(definition, 'EPSG:4326');
    isInDegrees = new proj4.Proj(definition).names.includes('longlat');
  } catch {
    const remedy = say`Give it with ${mention('crs')} as an EPSG code, a PROJ string or WKT, or convert with ogr2ogr -t_srs EPSG:4326.`;
    throw invalidInput(`The projection ${quote(name)} is not known.`, {}, remedy);
  }
  const xy = nodeCoordinates.view();
  if (!isInDegrees && looksLikeDegrees(xy)) {
    const found = `The map's projection is given as ${name}, but its coordinates, such as ${xy[0]},${xy[1]}, look like degrees`;
    throw invalidInput(`${found}.`, {}, say`If they are, pass ${mention('crs', 'EPSG:4326')}.`);
  }
  for (let at = 0; at < xy.length; at += 2) {
    const [lon, lat] = convert(converter, xy[at], xy[at + 1]);
    if (!(Math.abs(lon) <= 360 && Math.abs(lat) <= 90)) {
      throw invalidInput(
        `The position ${xy[at]},${xy[at + 1]} lies outside ${name}.`,
        {},
        say`Give the right projection with ${mention('crs')}.`,
      );
    }
    xy[at] = Math.round(lon * STEPS_PER_DEGREE) / STEPS_PER_DEGREE;
    xy[at + 1] = Math.round(lat * STEPS_PER_DEGREE) / STEPS_PER_DEGREE;
  }
  report.crs = name;
}

/** For a point that it cannot convert, proj4 may throw, return null or return NaN. */
function convert(converter: Converter, x: number, y: number): number[] {
  try {
    return converter.forward([x, y]) ?? [];
  } catch {
    return [];
  }
}

function looksLikeDegrees(xy: Float64Array): boolean {
  const isNearFirst = (value: number, at: number): boolean => Math.abs(value - xy[at % 2]) < LEAST_PROJECTED_SPAN;
  return Math.abs(xy[0]) <= 180 && Math.abs(xy[1]) <= 90 && xy.every(isNearFirst);
}
