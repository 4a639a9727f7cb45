import { checkChoice, checkNumber, invalidInput, quote } from '../errors.ts';
import type { BuildOptions } from '../network/builder.ts';

export const DIRECTIONS = ['forward', 'backward', 'both', 'closed'] as const;
export type TravelDirection = (typeof DIRECTIONS)[number];

/** Says which of a file's own fields hold what. Field names and values match in any letter case. */
export interface FieldOptions {
  classField?: string;
  /** The OSM `highway` class for each value of `classField`, or `none` to leave those lines out. */
  classValues?: Record<string, string>;
  directionField?: string;
  /** What each value of `directionField` means. Forward is the direction in which the line is drawn. */
  directionValues?: Record<string, TravelDirection>;
  /** Goes ahead although a field looks like a direction and is not mapped. */
  ignoreDirection?: boolean;
  /** The speed at which cars travel. */
  speedField?: string;
  /** Default: `mph` if the field's name says so, and otherwise `km/h`. */
  speedUnit?: 'km/h' | 'mph';
  nameField?: string;
  /** The level of a line, 0 being the ground; or two fields, `from,to`, with the levels of its ends. */
  levelField?: string;
}

export interface ImportOptions extends BuildOptions, FieldOptions {
  /** The projection of GeoJSON or a shapefile, as `EPSG:27700`, a PROJ string or WKT. It beats the file's own. */
  crs?: string;
  /** Which shapefile or map to read from a zip archive that holds several. */
  layer?: string;
  /** The bytes of a DIMACS graph's `.co` file, plain or gzipped. `open` finds it beside the `.gr` file by itself. */
  coordinates?: Uint8Array | ArrayBufferLike;
  /** Called now and then with the share of the file that has been read. */
  onProgress?: (fraction: number) => void;
}

const TEXT_OPTIONS = ['crs', 'classField', 'directionField', 'speedField', 'nameField', 'levelField'] as const;
/** The options that mean something only for GeoJSON and shapefiles. */
export const FEATURE_OPTIONS = [...TEXT_OPTIONS, 'classValues', 'directionValues', 'speedUnit'] as const;
export const JOIN_OPTIONS = ['joinMeters', 'joinCrossings'] as const;
/** The options that change what an import makes. */
export const IMPORT_OPTIONS = [...FEATURE_OPTIONS, ...JOIN_OPTIONS, 'bbox', 'layer'] as const;

const MAX_JOIN_METERS = 1000;
const NEEDS = { classValues: 'classField', directionValues: 'directionField', speedUnit: 'speedField' } as const;

/** An option as a message names it, for users of the command and of the library alike. */
export function optionName(name: keyof ImportOptions): string {
  const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  return flag === `--${name}` ? flag : `${flag} (${name})`;
}

export function checkImportOptions(options: ImportOptions): void {
  const { bbox, joinMeters, speedUnit } = options;
  const check = (name: keyof ImportOptions, isValid: (value: unknown) => boolean, expected: string): void => {
    if (options[name] === undefined || isValid(options[name])) return;
    throw invalidInput(`${optionName(name)} is ${quote(options[name])}; expected ${expected}.`);
  };
  for (const name of [...TEXT_OPTIONS, 'layer'] as const) check(name, (value) => typeof value === 'string', 'text');
  for (const name of ['joinCrossings', 'ignoreDirection'] as const) {
    check(name, (value) => typeof value === 'boolean', 'true or false');
  }
  for (const name of ['classValues', 'directionValues'] as const) {
    check(name, (value) => typeof value === 'object' && value !== null && !Array.isArray(value), 'an object');
  }
  check('coordinates', (value) => typeof (value as Uint8Array)?.byteLength === 'number', 'the bytes of a .co file');
  check('bbox', () => isBox(bbox), 'west,south,east,north in degrees, with south below north');
  if (joinMeters !== undefined) checkNumber(optionName('joinMeters'), joinMeters, 0, MAX_JOIN_METERS);
  if (speedUnit !== undefined) checkChoice(optionName('speedUnit'), speedUnit, ['km/h', 'mph']);
  for (const [name, field] of Object.entries(NEEDS) as Array<[keyof typeof NEEDS, keyof ImportOptions]>) {
    if (options[name] === undefined || options[field] !== undefined) continue;
    throw invalidInput(`${optionName(name)} needs ${optionName(field)}, which names the field.`);
  }
}

function isBox(box: ImportOptions['bbox']): boolean {
  if (!Array.isArray(box) || box.length !== 4 || !box.every(Number.isFinite)) return false;
  const [west, south, east, north] = box;
  // West lies beyond east only in a box that spans the antimeridian.
  const isOrdered = south < north && (west < east || (west > 0 && east < 0));
  return isOrdered && Math.max(Math.abs(west), Math.abs(east)) <= 360 && south >= -90 && north <= 90;
}

/** An option that cannot take effect must not pass as if it had. */
export function refuseOptions(options: ImportOptions, names: ReadonlyArray<keyof ImportOptions>, map: string): void {
  const given = names.find((name) => options[name] !== undefined && options[name] !== false);
  if (given) throw invalidInput(`${optionName(given)} does not apply to ${map}. Leave it out.`);
}
