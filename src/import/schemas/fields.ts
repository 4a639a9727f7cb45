// The user's own mapping of fields, and the fields with plain names, laid over whatever schema was recognised.

import { invalidInput, mention, quote, say } from '../../errors.ts';
import { OSM_CLASSES, table } from '../../network/tags.ts';
import { codeOf, numberOf, type Row } from '../features/row.ts';
import { DIRECTIONS, type FieldOptions } from '../options.ts';
import { directionCodes, setDirection, valuesAdvice } from './direction.ts';
import { CLASS_WORDS, plainClassKey, plainNameKey, plainSpeedFields, plainSpeedUnit } from './plain-fields.ts';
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
import { type SpeedUnit, speedIn, unitInName } from './speed.ts';

type Rule = (tags: MutableTags, row: Row) => void;

const NO_ROAD = 'none';
const LEVEL_WORDS = table({ bridge: 1, overpass: 1, tunnel: -1, underpass: -1, ground: 0, surface: 0 });

export function withFields(schema: Schema, source: Source, options: FieldOptions): Schema {
  const keyOf = (option: keyof FieldOptions, name: string): string => source.columns.keyOf(option, name);
  // PowerShell turns the comma between two names into a space, which one name may hold too.
  const namesIn = (list: string | undefined): string[] | undefined =>
    list?.split(list.includes(',') || source.columns.has(list.trim().toLowerCase()) ? ',' : /(?<=\S) +(?=\S)/, 2);
  const { classField, directionField, speedField, nameField, levelField } = options;
  const rules = plainRules(schema, source, options);
  const plainCount = rules.length;
  const speedNames = namesIn(speedField) ?? [];
  if (classField !== undefined) rules.push(classRule(source, keyOf('classField', classField), options));
  if (directionField !== undefined) rules.push(directionRule(source, keyOf('directionField', directionField), options));
  for (const [i, name] of speedNames.entries()) {
    const key = keyOf('speedField', name);
    const suffix = speedNames.length === 2 ? [':forward', ':backward'][i] : '';
    rules.push(speedRule(source, key, options.speedUnit ?? unitInName(key) ?? 'km/h', suffix));
  }
  if (nameField !== undefined) {
    const key = keyOf('nameField', nameField);
    rules.push((tags, row) => copyText(tags, 'name', row, key));
  }
  const levelKeys = namesIn(levelField)?.map((name) => keyOf('levelField', name));
  if (levelKeys) rules.push(levelRule(source, levelKeys));
  if (rules.length === 0) return schema;
  return {
    ...schema,
    name: rules.length > plainCount ? `${schema.name} with mapped fields` : schema.name,
    endLevelKeys: levelKeys?.length === 2 ? levelKeys : schema.endLevelKeys,
    tagsOf(row, lengthMeters) {
      const tags = schema.tagsOf(row, lengthMeters);
      if (typeof tags === 'string') return tags;
      for (const rule of rules) rule(tags, row);
      return tags.highway === NO_ROAD ? 'lines of a class that is mapped to none' : tags;
    },
  };
}

/** For what neither the schema nor the user has mapped. The report says what is taken from where. */
function plainRules({ lacks }: Schema, source: Source, options: FieldOptions): Rule[] {
  const { notes } = source.builder.report;
  const nameOf = (key: string): string => quote(source.columns.get(key)?.name);
  const rules: Rule[] = [];
  const classKey = lacks?.class && options.classField === undefined && plainClassKey(source);
  if (classKey) {
    rules.push(classRule(source, classKey, options));
    notes.push(`Road classes are taken from the field ${nameOf(classKey)}.`);
  }
  const speedFields = lacks?.speed && options.speedField === undefined ? plainSpeedFields(source) : [];
  if (options.speedUnit && options.speedField === undefined && speedFields.length === 0) {
    throw invalidInput(
      say`${mention('speedUnit')} has no effect without ${mention('speedField')}. Add that, or leave it out.`,
    );
  }
  for (const { key, suffix } of speedFields) {
    const unit = options.speedUnit ?? plainSpeedUnit(source, key);
    if (unit) rules.push(speedRule(source, key, unit, suffix));
    notes.push(
      unit
        ? `Speeds${suffix.replace(':', ' ')} are taken from the field ${nameOf(key)}, in ${unit}.`
        : `The field ${nameOf(key)} is not used, as its speeds could be in mph or km/h. Say which with --speed-unit (speedUnit in code).`,
    );
  }
  const nameKey = lacks?.name && options.nameField === undefined && plainNameKey(source);
  if (nameKey) {
    rules.push((tags, row) => copyText(tags, 'name', row, nameKey));
    notes.push(`Street names are taken from the field ${nameOf(nameKey)}.`);
  }
  return rules;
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
  const meanings = table({ ...CLASS_WORDS, ...own });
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

function speedRule(source: Source, key: string, unit: SpeedUnit, suffix: string): Rule {
  return (tags, row) => {
    const kmh = speedIn(source, row, key, unit);
    // A speed for one direction, which the schema may have set, would beat this one.
    if (kmh > 0 && suffix === '') for (const side of ['forward', 'backward']) delete tags[`wayloom:speed:${side}`];
    setSpeed(tags, kmh, suffix);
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
