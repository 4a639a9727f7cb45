// A coordinate system, however it is named, in the terms of proj4.
import { METERS_PER_DEGREE, RADIANS } from '../../geo/sphere.ts';
import { datumKey } from './datum-key.ts';
import { AMENDMENTS, COMPOUNDS, DATUMS } from './datums.ts';
import { epsgCodeOf, isLocal } from './names.ts';

export interface Definition {
  /** For messages. */
  name: string;
  /** A PROJ string or WKT. */
  text: string;
  /** The datum's shifts to WGS 84, unless `text` has its own or none is known. */
  shifts?: string;
  /** Turns a file's numbers into those that `text` takes: east and north, and degrees if they are angles. */
  toAxes?(x: number, y: number): [number, number];
}

/** What proj4 would misread, and how it takes it. The first few are of Esri's WKT, and the rest of coded systems. */
const RESPELLINGS: ReadonlyArray<[RegExp, string]> = [
  [/"Transverse_Mercator_South_Orientated"/, '"Transverse_Mercator"'],
  [/"Rectified_Skew_Orthomorphic_Natural_Origin"/, '"Hotine_Oblique_Mercator_Azimuth_Natural_Origin"'],
  [/"Rectified_Skew_Orthomorphic_Center"/, '"Hotine_Oblique_Mercator_Azimuth_Center"'],
  [/("Hotine_Oblique.*)"XY_Plane_Rotation"/s, '$1"rectified_grid_angle"'],
  [/"Longitude_Of_Origin"/i, '"Central_Meridian"'],
  [/"Stereographic_North_Pole"(.*)"Standard_Parallel_1"/s, '"Polar_Stereographic"$1"latitude_of_origin"'],
  [/\+lat_1=(\S+) \+lat_ts /, '+lat_ts=$1 '],
  [/(\+proj=labrd .*)\+alpha=(\S+) \+lonc=/, '$1+azi=$2 +lon_0='],
];
/** No real definition is near this long, and the patterns here are slow on text that is. */
const MAX_LENGTH = 10_000;

function respelt(text: string): string {
  return RESPELLINGS.reduce((done, [from, to]) => done.replace(from, to), text).replace(
    /("Mercator".*)"Standard_Parallel_1",([^\]]+)/s,
    (_, before, degrees) => `${before}"lat_ts",${degrees * RADIANS}`,
  );
}

const fromWestSouth = (west: number, south: number): [number, number] => [-west, -south];
const fromSouthWest = (south: number, west: number): [number, number] => [-west, -south];

export async function definitionOf(crs: string): Promise<Definition> {
  if (isLocal(crs)) return { name: 'local metres', text: `+proj=eqc +R=${METERS_PER_DEGREE / RADIANS}` };
  const text = horizontalPart(crs.trim().slice(0, MAX_LENGTH));
  const hasOwnShift = /towgs84|^BOUNDCRS/i.test(text);
  const ownCode = hasOwnShift ? undefined : /(?:AUTHORITY|ID)\["EPSG",\s*"?(\d+)"?\]\s*\]$/.exec(text)?.[1];
  const code = epsgCodeOf(crs) ?? ownCode;
  const coded = code === undefined ? undefined : await byCode(code);
  if (coded) return coded;
  const name = /^\w+\[\s*"([^"]+)"/.exec(text)?.[1] ?? (code ? `EPSG:${code}` : crs);
  const datum = datumKey(/(?:DATUM\[\s*"|\+datum=)([^"+]*)/.exec(text)?.[1] ?? '');
  const shifts = hasOwnShift ? undefined : DATUMS.find(([names]) => names.split(' ').includes(datum))?.[2];
  return { name, text: respelt(text), shifts, toAxes: axesOf(text) };
}

function axesOf(wkt: string): Definition['toAxes'] {
  if (wkt.includes('South_Orientated')) return fromWestSouth;
  if (/"Krovak".*"XY_Plane_Rotation",\s*0/s.test(wkt)) return fromSouthWest;
  const degreesPerUnit = Number(/^GEOGCS.*UNIT\["[^"]*",\s*([\d.]+)/s.exec(wkt)?.[1]) / RADIANS;
  return Math.abs(degreesPerUnit - 1) > 1e-6 ? (x, y) => [x * degreesPerUnit, y * degreesPerUnit] : undefined;
}

async function byCode(given: string): Promise<Definition | undefined> {
  const code = new RegExp(` ${given}:(\\d+)`).exec(COMPOUNDS)?.[1] ?? given;
  // @ts-expect-error Its type declarations name files that it does not ship.
  const { toProj4 } = await import('geotiff-geokeys-to-proj4');
  const { proj4, errors, conversionParameters: scale } = toProj4({ ProjectedCSTypeGeoKey: Number(code) });
  if (errors.CRSNotSupported !== undefined) return undefined;
  // Files hold east before north whatever order the system lays down, but keep its directions.
  const axes = /\+axis=(\w\w)/.exec(proj4)?.[1] ?? '';
  return {
    name: `EPSG:${given}`,
    text: `${respelt(proj4.replace(/\+(axis|towgs84)=\S+/g, ''))} ${AMENDMENTS[code] ?? ''}`,
    shifts: DATUMS.find(([, codes]) => codes.split(' ').includes(code))?.[2],
    toAxes: axes === 'ws' ? fromWestSouth : axes === 'sw' ? fromSouthWest : (x, y) => [x * scale.x, y * scale.y],
  };
}

/** WKT without its system of heights. Any other text stays as it is. */
function horizontalPart(wkt: string): string {
  const start = /^(?:COMPD_CS|COMPOUNDCRS)\[\s*"[^"]*",\s*|^(?=(?:PROJ|GEOG)CS\[)/.exec(wkt)?.[0].length;
  if (start === undefined) return wkt;
  let depth = 0;
  for (const { 0: mark, index } of wkt.slice(start).matchAll(/"[^"]*"|[[\]]/g)) {
    if (mark === '[') depth++;
    else if (mark === ']' && --depth === 0) return wkt.slice(start, start + index + 1);
  }
  return wkt;
}

/** The parameters of the best of a datum's shifts that holds at a place, or else of the nearest. */
export function shiftAt(shifts: string, [lon, lat]: readonly number[]): string {
  const degreesAway = ([west, south, east, north]: number[]): number => {
    const [width, along] = [(east - west + 360) % 360 || 360, (lon - west + 720) % 360];
    return Math.max(0, Math.min(along - width, 360 - along), south - lat, lat - north);
  };
  const all = shifts.split(' ').map((shift) => shift.split(',').map(Number));
  return all
    .reduce((best, shift) => (degreesAway(shift) < degreesAway(best) ? shift : best))
    .slice(4)
    .join();
}
