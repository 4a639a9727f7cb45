// What stands after the `@` of a conditional tag, as it applies to one vehicle.
import { table } from '../../network/tags.ts';
import { Access, parseAccess, TRAVELLERS } from '../rules/access.ts';
import { parseMeters, parseTonnes } from '../rules/values.ts';
import type { Vehicle } from '../vehicles.ts';
import { calendarOf } from './local-day.ts';
import { type Moment, parseSchedule } from './schedule.ts';

export interface Situation extends Moment {
  /** Whether what cannot be known, such as snow or a condition that is not understood, is taken to hold. */
  isAdverse: boolean;
  /** The trip starts or ends here. */
  isAtDestination: boolean;
}

export interface Condition {
  holdsIn(situation: Situation): boolean;
  /** The minutes of a day at which the answer can change. */
  changes: number[];
  /** Whether more of the calendar than the weekday decides. */
  needsDate: boolean;
  /** The vehicle alone decides, so the answer is the same in every situation. */
  isFixed: boolean;
  isUnderstood: boolean;
}

/** Whom and where a condition is judged for. */
export interface Setting {
  vehicle: Vehicle;
  isSouthern: boolean;
}

const varying = (holdsIn: Condition['holdsIn'], more: Partial<Condition> = {}): Condition => ({
  holdsIn,
  changes: [],
  needsDate: false,
  isFixed: false,
  isUnderstood: true,
  ...more,
});
const fixed = (holds: boolean): Condition => varying(() => holds, { isFixed: true });
const UNKNOWABLE = varying(({ isAdverse }) => isAdverse);
const NOT_UNDERSTOOD = { ...UNKNOWABLE, isUnderstood: false };

const WEATHER = /^(wet|dry|rain|snow|ice|frost|fog|flood(ed|ing)?|(high|low)_(tide|water)|(wet|dry)_season)$/;
/** The middle month of each season in the north. */
const SEASONS = table({ winter: 1, spring: 4, summer: 7, autumn: 10, fall: 10 });
const MEASURES = table<[size: keyof Vehicle & `${string}${'Meters' | 'Tonnes'}`, parse: typeof parseMeters]>({
  weight: ['weightTonnes', parseTonnes],
  weightrating: ['weightTonnes', parseTonnes],
  gcweight: ['weightTonnes', parseTonnes],
  gcweightrating: ['weightTonnes', parseTonnes],
  axleload: ['axleLoadTonnes', parseTonnes],
  height: ['heightMeters', parseMeters],
  width: ['widthMeters', parseMeters],
  length: ['lengthMeters', parseMeters],
});

export function parseCondition(text: string, setting: Setting): Condition {
  const terms = text
    .toLowerCase()
    .replace(/[()]/g, ' ')
    .split(/\band\b/);
  return combine(
    terms.map((term) => parseTerm(term.trim(), setting)),
    'every',
  );
}

function combine(parts: Condition[], how: 'every' | 'some'): Condition {
  return {
    holdsIn: (situation) => parts[how]((part) => part.holdsIn(situation)),
    changes: parts.flatMap(({ changes }) => changes),
    needsDate: parts.some(({ needsDate }) => needsDate),
    isFixed: parts.every(({ isFixed }) => isFixed),
    isUnderstood: parts.every(({ isUnderstood }) => isUnderstood),
  };
}

function parseTerm(term: string, setting: Setting): Condition {
  const comparison = /^(?:max)?([a-z]+) *([<>]=?|=)(.+)$/.exec(term);
  if (comparison) return compare(setting.vehicle, comparison);
  const schedule = parseSchedule(term);
  if (schedule) return varying(schedule.holdsAt, { changes: schedule.changes, needsDate: schedule.needsDate });
  return combine(
    term.split(/[;,]|\bor\b/).map((word) => parseWord(word.trim(), setting)),
    'some',
  );
}

function compare(vehicle: Vehicle, [, name, operator, text]: RegExpExecArray): Condition {
  if (name === 'stay') return UNKNOWABLE;
  const measure = MEASURES[name];
  const own = measure ? vehicle[measure[0]] : name === 'occupants' ? 1 : undefined;
  const limit = measure ? measure[1](text) : Number(text);
  if (own === undefined || limit === undefined || Number.isNaN(limit)) return NOT_UNDERSTOOD;
  return fixed(operator.includes(own < limit ? '<' : own > limit ? '>' : '='));
}

function parseWord(word: string, { vehicle, isSouthern }: Setting): Condition {
  if (WEATHER.test(word)) return UNKNOWABLE;
  const middle = SEASONS[word];
  if (middle !== undefined) {
    // A season is three months for certain, and may be two more at either end.
    const holdsIn = ({ day, isAdverse }: Situation): boolean => {
      const monthsOn = (calendarOf(day).month - middle + (isSouthern ? 18 : 12)) % 12;
      return Math.min(monthsOn, 12 - monthsOn) <= (isAdverse ? 3 : 1);
    };
    return varying(holdsIn, { needsDate: true });
  }
  if (TRAVELLERS.has(word) || word === 'permit_holder') return fixed(vehicle.modes.own.includes(word));
  const access = parseAccess(vehicle, word);
  if (access === undefined) return NOT_UNDERSTOOD;
  return access === Access.destinationOnly ? varying(({ isAtDestination }) => isAtDestination) : fixed(false);
}
