// A feature's properties, made plain: however a file spells its keys and values, schemas see one form.
import { invalidInput, mention, quote, say } from '../../errors.ts';
import type { Properties } from '../../network/network.ts';

/** Properties by their key in lower case, without the empty ones, and with packed OSM tags spread out. */
export type Row = ReadonlyMap<string, unknown>;

/** Where ogr2ogr, osmtogeojson and others pack OSM tags into one property. */
const PACKED_KEYS = ['other_tags', 'all_tags', 'tags'];
const HSTORE_PAIR = /"((?:[^"\\]|\\.){0,999})"\s*=>\s*"((?:[^"\\]|\\.){0,9999})"/g;
const EMPTY_TEXT = /^\s*(null|nan|<null>)?\s*$/i;

export function rowOf(properties: Properties): Row {
  const row = new Map<string, unknown>();
  let isPacked = false;
  for (const key in properties) {
    const name = key.trim().toLowerCase();
    const value = properties[key];
    // Of two keys that differ only in case, OSM's is the one in lower case.
    if (!isEmpty(value) && (name === key || !row.has(name))) row.set(name, value);
    isPacked ||= PACKED_KEYS.includes(name);
  }
  if (isPacked) spreadPacked(row);
  return row;
}

function spreadPacked(row: Map<string, unknown>): void {
  for (const packedKey of PACKED_KEYS) {
    if (!row.has(packedKey)) continue;
    for (const [key, value] of unpack(row.get(packedKey))) {
      if (!isEmpty(value) && !row.has(key.toLowerCase())) row.set(key.toLowerCase(), value);
    }
    row.set(packedKey, {});
  }
}

function isEmpty(value: unknown): boolean {
  if (typeof value === 'string') return value.length < 256 && EMPTY_TEXT.test(value);
  return value === null || value === undefined || Number.isNaN(value);
}

function unpack(packed: unknown): Array<[string, unknown]> {
  const value = structured(packed);
  if (typeof value !== 'string') return isObject(value) ? Object.entries(value) : [];
  const unescaped = (text: string): string => text.replace(/\\(.)/g, '$1');
  return Array.from(value.matchAll(HSTORE_PAIR), ([, key, text]) => [unescaped(key), unescaped(text)]);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A list or object, also where a flat format has written it as JSON text. */
export function structured(value: unknown): unknown {
  if (typeof value !== 'string' || !/^[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** A member of an object, whose `key` may be written in any letter case. */
export function member(object: unknown, key: string): unknown {
  if (!isObject(object)) return undefined;
  const value = object[key];
  if (value !== undefined) return value;
  for (const other in object) if (other.length === key.length && other.toLowerCase() === key) return object[other];
  return undefined;
}

/** A plain value as trimmed text; empty for anything else. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return value.trim();
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
}

/** A coded value in one spelling: lower case, and `1` for `1.0` or `+1`. */
export function codeOf(value: unknown): string {
  const text = textOf(value).toLowerCase();
  return /^[+-]?\d{1,15}(\.0*)?$/.test(text) ? String(Number(text)) : text;
}

/** NaN unless the value is a number, or text that holds one. */
export function numberOf(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() !== '' ? Number(value) : Number.NaN;
}

export interface Column {
  /** As the file first spelt it. */
  name: string;
  /** Its first few distinct codes. */
  codes: Set<string>;
}

const MAX_CODES = 40;
const MAX_CODE_LENGTH = 40;
const MAX_COLUMNS = 100_000;

/** The fields that a file's lines have values in, by their name in lower case. */
export class Columns extends Map<string, Column> {
  /** Fields that are there but may never hold a value. */
  readonly declared = new Set<string>();

  note(properties: Properties, row: Row): void {
    if (this.size === 0) for (const key in properties) this.declared.add(key.trim().toLowerCase());
    row.forEach((value, key) => {
      const codes = (this.get(key) ?? this.addColumn(key, properties))?.codes;
      if (!codes || codes.size >= MAX_CODES || codes.has(value as string)) return;
      codes.add(codeOf(value).slice(0, MAX_CODE_LENGTH));
    });
  }

  private addColumn(key: string, properties: Properties): Column | undefined {
    if (this.size >= MAX_COLUMNS) return undefined;
    const spellings = Object.keys(properties).slice(0, 1000);
    const name = spellings.find((other) => other.toLowerCase() === key) ?? key;
    return this.set(key, { name, codes: new Set() }).get(key);
  }

  /** The key of the field that the user names in an option. */
  keyOf(option: string, name: string): string {
    const key = name.trim().toLowerCase();
    if (this.has(key) || this.declared.has(key)) return key;
    const names = [...this.values()].slice(0, 60).map((column) => column.name);
    throw invalidInput(say`${mention(option)} is ${quote(name)}; the map's fields are: ${names.join(', ') || 'none'}.`);
  }

  /** The first of these fields that the file has. */
  first(...keys: string[]): string | undefined {
    return keys.find((key) => this.has(key));
  }

  codesOf(key: string | undefined): string[] {
    return [...(this.get(key ?? '')?.codes ?? [])];
  }
}
