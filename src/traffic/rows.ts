// One statement of a traffic feed.
import { invalidInput, quote } from '../errors.ts';
import type { SourceId } from '../network/network.ts';
import { choice, integer, isRecord, type Option, type, unknownOption } from '../options.ts';

/** It names roads by `id`, by two OSM nodes or by class, and gives `speedKmh` or `factor`. 0 closes the road. */
export interface SpeedRow {
  /** As in a route's `sourceIds`. */
  id?: SourceId;
  /** With `toNode`: the stretch of one road from this OSM node to that, in that direction alone. */
  fromNode?: number;
  toNode?: number;
  /** A class of road, such as `primary`. */
  highway?: string;
  speedKmh?: number;
  /** Multiplies the profile's own speed. */
  factor?: number;
  /** `forward` is as the road is drawn. Default: `both`. */
  direction?: 'forward' | 'backward' | 'both';
  /** Hours as OSM writes them, such as `Mo-Fr 07:00-09:00`. The row then counts only with `departAt`. */
  when?: string;
}

const name = type('a name', (value) => typeof value === 'string' && value !== '');
/** The least values keep every duration within bounds. */
const zeroOr = (least: number, most: number): Option =>
  type(
    `a number from ${least} to ${most}, or 0 to close the road`,
    (value) => value === 0 || (typeof value === 'number' && value >= least && value <= most),
  )();
const node = { ...integer(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)(), expected: "an OSM node's id" };

const FIELDS = new Map<string, Option>(
  Object.entries({
    id: type("a road's id", (value) => typeof value === 'string' || Number.isFinite(value))(),
    fromNode: node,
    toNode: node,
    highway: name(),
    speedKmh: zeroOr(0.01, 1000),
    factor: zeroOr(0.001, 100),
    direction: choice(['forward', 'backward', 'both'])(),
    when: { ...name(), expected: 'hours such as "Mo-Fr 07:00-09:00"' },
  } satisfies Record<keyof SpeedRow, Option>),
);

/** Throws `InvalidInput` with the cause; the caller adds which row it is. */
export function checkRow(row: unknown): SpeedRow {
  if (!isRecord(row)) throw invalidInput(`it is ${quote(row)}; expected an object such as { id: 123, speedKmh: 30 }.`);
  for (const key in row) {
    const field = FIELDS.get(key);
    if (!field) throw invalidInput(unknownOption('a speed', key, [...FIELDS.keys()]));
    if (row[key] !== undefined && !field.accepts(row[key]))
      throw invalidInput(`${key} is ${quote(row[key])}; expected ${field.expected}.`);
  }
  const { id, fromNode, toNode, highway, speedKmh, factor, direction }: SpeedRow = row;
  const nameCount = Number(id !== undefined) + Number(highway !== undefined) + Number(fromNode !== undefined);
  if (nameCount !== 1 || (fromNode === undefined) !== (toNode === undefined))
    throw invalidInput('it must name its road in one way: by id, by fromNode and toNode, or by highway.');
  if ((speedKmh === undefined) === (factor === undefined))
    throw invalidInput(`it has ${factor === undefined ? 'neither a speed nor' : 'both a speed and'} a factor.`);
  if (fromNode !== undefined && direction === 'backward')
    throw invalidInput('a stretch runs from its first node to its second. Swap them for the other direction.');
  return row;
}
