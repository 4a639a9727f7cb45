// The user's own mapping of fields, laid over whatever schema was recognised.

import { invalidInput, mention, quote, say } from '../../errors.ts';
import { KMH_PER_MPH, OSM_CLASSES, table } from '../../network/tags.ts';
import { codeOf, numberOf, type Row } from '../features/row.ts';
import { DIRECTIONS, type FieldOptions } from '../options.ts';
import { directionCodes, setDirection, valuesAdvice } from './direction.ts';
import {
  copyText,
  lookUp,
  type MutableTags,
  ORDINARY_ROAD,
  type Schema,
  type Source,
  setLevel,
  setSpeed,
} from './schema.ts';

type Rule = (tags: MutableTags, row: Row) => void;

const NO_ROAD = 'none';
const LEVEL_WORDS = table({ bridge: 1, overpass: 1, tunnel: -1, underpass: -1, ground: 0, surface: 0 });

export function withFields(schema: Schema, source: Source, options: FieldOptions): Schema {
  const keyOf = (option: keyof FieldOptions, name: string): string => {
    const key = name.trim().toLowerCase();
    if (source.columns.has(key) || source.columns.declared.has(key)) return key;
    const names = [...source.columns.values()].slice(0, 60).map((column) => column.name);
    throw invalidInput(say`${mention(option)} is ${quote(name)}; the map's fields are: ${names.join(', ') || 'none'}.`);
  };
  const { classField, directionField, speedField, nameField, levelField } = options;
  const rules: Rule[] = [];
  if (classField !== undefined) rules.push(classRule(source, keyOf('classField', classField), options));
  if (directionField !== undefined) rules.push(directionRule(source, keyOf('directionField', directionField), options));
  if (speedField !== undefined) rules.push(speedRule(source, keyOf('speedField', speedField), options));
  if (nameField !== undefined) {
    const key = keyOf('nameField', nameField);
    rules.push((tags, row) => copyText(tags, 'name', row, key));
  }
  const levelKeys = levelField?.split(',', 2).map((name) => keyOf('levelField', name));
  if (levelKeys) rules.push(levelRule(source, levelKeys));
  if (rules.length === 0) return schema;
  return {
    ...schema,
    name: `${schema.name} with mapped fields`,
    endLevelKeys: levelKeys?.length === 2 ? levelKeys : schema.endLevelKeys,
    tagsOf(row, lengthMeters) {
      const tags = schema.tagsOf(row, lengthMeters);
      if (typeof tags === 'string') return tags;
      for (const rule of rules) rule(tags, row);
      return tags.highway === NO_ROAD ? 'lines of a class that is mapped to none' : tags;
    },
  };
}

function checkedTable<T extends string>(option: keyof FieldOptions, values: object, choices: readonly T[]) {
  const check = (code: string, meaning: unknown): T => {
    if (choices.includes(codeOf(meaning) as T)) return codeOf(meaning) as T;
    const fault = `the meaning of ${quote(code)} is ${quote(meaning)}; expected one of ${choices.join(', ')}`;
    throw invalidInput(say`In ${mention(option)}, ${fault}.`);
  };
  return Object.fromEntries(Object.entries(values).map(([code, meaning]) => [codeOf(code), check(code, meaning)]));
}

function classRule(source: Source, key: string, { classValues = {} }: FieldOptions): Rule {
  const own = checkedTable('classValues', classValues, [...OSM_CLASSES, NO_ROAD]);
  // In OSM a "road" is one of unknown class, which cars avoid; in anyone else's file it is just a road.
  const known = Object.fromEntries([...OSM_CLASSES].map((name) => [name, name === 'road' ? ORDINARY_ROAD : name]));
  const meanings = table({ ...known, ...own });
  return (tags, row) => {
    tags.highway = lookUp(source, row, key, meanings) ?? own[''] ?? ORDINARY_ROAD;
  };
}

function directionRule(source: Source, key: string, { directionValues = {} }: FieldOptions): Rule {
  const codes = source.columns.codesOf(key);
  const own = checkedTable('directionValues', directionValues, DIRECTIONS);
  const meanings = table({ ...directionCodes(codes), ...own });
  return (tags, row) => {
    const code = codeOf(row.get(key));
    if (code !== '' && !meanings[code]) {
      const unclear = [code, ...codes.filter((other) => other !== code && !meanings[other])];
      const field = quote(source.columns.get(key)?.name);
      throw invalidInput(
        `The direction field ${field} holds ${quote(unclear)}.`,
        {},
        say`Say what that means with ${valuesAdvice(unclear)}.`,
      );
    }
    setDirection(tags, meanings[code] ?? 'both');
  };
}

function speedRule({ builder, columns }: Source, key: string, { speedUnit }: FieldOptions): Rule {
  const isMph = (speedUnit ?? (key.includes('mph') ? 'mph' : 'km/h')) === 'mph';
  return (tags, row) => {
    if (!row.has(key)) return;
    const [, number, unit] = /^(\d+(?:[.,]\d+)?)\s*(mph|km\/?h|kph)?$/.exec(codeOf(row.get(key))) ?? [];
    if (number === undefined) builder.notUnderstood(columns.get(key)?.name ?? key, row.get(key));
    else setSpeed(tags, Number(number.replace(',', '.')) * ((unit ? unit === 'mph' : isMph) ? KMH_PER_MPH : 1));
  };
}

function levelRule(source: Source, keys: string[]): Rule {
  return (tags, row) => {
    const [from, to] = keys.map((key) => {
      const level = numberOf(row.get(key));
      return Number.isFinite(level) ? level : (lookUp(source, row, key, LEVEL_WORDS) ?? 0);
    });
    setLevel(tags, from, to);
  };
}
