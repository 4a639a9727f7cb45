import type { NetworkBuilder } from '../../network/builder.ts';
import type { Tags } from '../../network/tags.ts';
import { type Columns, codeOf, type Row, textOf } from '../features/row.ts';

export type MutableTags = Record<string, string>;

/** What is known of a file once all of it has been read. */
export interface Source {
  columns: Columns;
  builder: NetworkBuilder;
  /** Some feature's id names an OSM way. */
  hasOsmIds: boolean;
  read(road: number): { row: Row };
  metersOf(road: number): number;
}

/** A feature whose vertices are the builder's nodes from `first` to `last`. */
export interface LineFeature {
  road: number;
  row: Row;
  tags: MutableTags;
  first: number;
  last: number;
  partCount: number;
}

/** How one kind of source describes its roads. */
export interface Schema {
  name: string;
  /** The feature's OSM tags; or, if it is no road, what to count it as. */
  tagsOf(row: Row, lengthMeters: () => number): MutableTags | string;
  /** The source says which lines meet, so ends that lie near each other are meant to be apart. */
  hasOwnTopology: boolean;
  /** The fields in which the schema reads the direction of travel; `all` if no other field can hold one. */
  directionKeys: readonly string[] | 'all';
  /** What the schema does not read from this file, and so may be in a field with a plain name. */
  lacks?: { class: boolean; speed: boolean; name: boolean };
  /** The two fields that name the junctions at a line's ends. */
  endIdKeys?: readonly string[];
  /** The two fields with the levels of a line's start and end. */
  endLevelKeys?: readonly string[];
  /** Whether the source may hold this road twice. */
  mayRepeat?(tags: Tags): boolean;
  /** Hands a feature to the builder in stretches. Returns false if it should be added whole. */
  addStretches?(feature: LineFeature): boolean;
  finish?(): void;
}

/** Gives the schema if the source is of its kind. */
export type Recogniser = (source: Source) => Schema | undefined;

/** The class of a road of which nothing more is known. Every profile may use it. */
export const ORDINARY_ROAD = 'unclassified';

/** What a field's value means by `meanings`. One that is not listed there is counted. */
export function lookUp<T>(
  { builder, columns }: Source,
  row: Row,
  key: string,
  meanings: Readonly<Record<string, T | undefined>>,
): T | undefined {
  if (!row.has(key)) return undefined;
  const meaning = meanings[codeOf(row.get(key))];
  if (meaning === undefined) builder.notUnderstood(columns.get(key)?.name ?? key, row.get(key));
  return meaning;
}

/** Copies the first of `keys` that has a value to the tag. */
export function copyText(tags: MutableTags, tag: string, row: Row, ...keys: string[]): void {
  const text = keys.map((key) => textOf(row.get(key))).find(Boolean);
  if (text) tags[tag] = text;
}

/** Sets the speed at which cars really travel, if it is one. */
export function setSpeed(tags: MutableTags, kmh: number, suffix = ''): void {
  if (kmh >= 0.001 && kmh < Infinity) tags[`wayloom:speed${suffix}`] = String(Math.round(kmh * 1000) / 1000);
}

/** Gives a line whose ends have levels the level between them. */
export function setLevel(tags: MutableTags, from: number, to = from): void {
  const level = ((from || 0) + (to || 0)) / 2;
  if (level !== 0 && Number.isFinite(level)) tags.layer = String(level);
}
