// What the writers of features share.
import type { Feature, Geometry, Position } from 'geojson';

/** What is to be written. */
export interface Features {
  /** A writer may go through them more than once, so a long list need never be held. */
  each(): Iterable<Feature>;
  /** What the lines are, as the name of their layer. */
  lineLayer?: string;
}

export type FieldType = 'boolean' | 'integer' | 'real' | 'text';

function typeOf(value: unknown): FieldType {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? 'integer' : 'real';
  return typeof value === 'boolean' ? 'boolean' : 'text';
}

/** Each property, with the narrowest type that holds all its values. */
export function fieldsOf(features: Iterable<Feature>): Array<{ name: string; type: FieldType }> {
  const types = new Map<string, FieldType | undefined>();
  for (const { properties } of features) {
    for (const name in properties) {
      const known = types.get(name);
      const own = cellOf(properties, name) === null ? known : typeOf(properties[name]);
      const areNumbers = [known, own].every((type) => type === 'integer' || type === 'real');
      types.set(name, known === undefined || known === own ? own : areNumbers ? 'real' : 'text');
    }
  }
  return Array.from(types, ([name, type = 'text']) => ({ name, type }));
}

/** A property as a flat format can hold it: lists and objects are JSON. */
export function cellOf(properties: Feature['properties'], name: string): string | number | boolean | null {
  const value = properties && Object.hasOwn(properties, name) ? properties[name] : null;
  if (value === null || value === undefined || (typeof value === 'number' && !Number.isFinite(value))) return null;
  return typeof value === 'object' ? JSON.stringify(value) : value;
}

/** What to show beside a feature. */
export function labelOf({ properties }: Feature): string | undefined {
  const key = Object.keys(properties ?? {}).find((name) => name.toLowerCase() === 'name');
  const label = (key && cellOf(properties, key)) || cellOf(properties, 'id');
  return label === null ? undefined : String(label);
}

/** The rings of each polygon; none for a geometry of another kind. */
export function polygonsOf(geometry: Geometry): Position[][][] {
  return geometry.type === 'MultiPolygon'
    ? geometry.coordinates
    : geometry.type === 'Polygon'
      ? [geometry.coordinates]
      : [];
}

export function wktOf(geometry: Geometry): string {
  const line = (positions: Position[]): string => `(${positions.map(([x, y]) => `${x} ${y}`).join(', ')})`;
  if (geometry.type === 'Point') return `POINT ${line([geometry.coordinates])}`;
  if (geometry.type === 'LineString') return `LINESTRING ${line(geometry.coordinates)}`;
  const polygons = polygonsOf(geometry).map((rings) => `(${rings.map(line).join(', ')})`);
  return polygons.length > 0 ? `MULTIPOLYGON (${polygons.join(', ')})` : 'MULTIPOLYGON EMPTY';
}

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** For text or an attribute. XML has no way at all to write most control characters. */
export function escaped(value: unknown): string {
  return String(value)
    .replace(/[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, '\uFFFD')
    .replace(/[<>&"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
