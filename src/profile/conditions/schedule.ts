// The part of OSM's opening_hours syntax that conditional tags use.
import { calendarOf, type LocalDay, MINUTES_PER_DAY } from './local-day.ts';

export interface Moment {
  day: LocalDay;
  /** From local midnight. */
  minute: number;
  /** A public or school holiday, which the map cannot tell. */
  isHoliday: boolean;
}

export interface Schedule {
  holdsAt(moment: Moment): boolean;
  /** The minutes of a day at which the answer can change. */
  changes: number[];
  /** Whether more than the weekday and the time decides. */
  needsDate: boolean;
}

type DayTest = (day: LocalDay, isHoliday: boolean) => boolean;

interface Rule {
  dates: DayTest[];
  weekdays: DayTest[];
  /** The end passes 1440 where the hours run over midnight. */
  hours: Array<[start: number, end: number]>;
  isOff: boolean;
  /** Replaces what earlier rules say of its days. */
  overrides: boolean;
  /** How its days are written. */
  days: string;
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const WEEKDAYS = 'mo tu we th fr sa su'.split(' ');
/** Nominal times, as the sun's own would move the hours and never the days. */
const SUN_MINUTES: Record<string, number> = { dawn: 330, sunrise: 360, sunset: 1080, dusk: 1110 };

const DAY_NUMBER = String.raw`(\d\d?)(?!\d|[:.]\d)`;
const DATE = String.raw`(?:(\d{4}) ?)?(${MONTHS.join('|')})[a-z]*(?: ?${DAY_NUMBER})?`;
const WEEKDAY = `(${WEEKDAYS.join('|')})(?:n|es?|d|dnes|u|urs?|i|t|tur)?(?:day)?(?![a-z])`;
const TIME = String.raw`(\d\d?(?:[:.]\d\d){0,2}|dawn|sunrise|sunset|dusk)`;
const TOKENS = Object.entries({
  dates: `${DATE}(?:-(?:${DATE}|${DAY_NUMBER}))?`,
  years: String.raw`(\d{4})(?:-(\d{4}))?`,
  weekdays: String.raw`${WEEKDAY}(?:-${WEEKDAY}|\[(-?[1-5])\])?`,
  holiday: '[ps]h',
  always: '24/7|open',
  hours: `${TIME}-${TIME}`,
  off: 'off|closed',
  comma: ',',
  semicolon: ';',
}).map(([kind, pattern]) => ({ kind, pattern: new RegExp(`(?:${pattern})[ :]*`, 'y') }));

/** Undefined if any of the text is not understood. */
export function parseSchedule(text: string): Schedule | undefined {
  const source = text
    .toLowerCase()
    .replace(/\b(\d{4})-(0[1-9]|1[0-2])-(\d\d)\b/g, (_, year, month, date) => `${year} ${MONTHS[month - 1]} ${date}`)
    .replace(/\s+/g, ' ')
    .replace(/ ?[-–] ?/g, '-')
    .trim();
  const rules: Rule[] = [];
  let needsDate = false;
  let rule: Rule | undefined;
  let overrides = true;
  for (let at = 0; at < source.length; ) {
    const token = tokenAt(source, at);
    if (!token) return undefined;
    const { kind, match } = token;
    at += match[0].length;
    if (kind === 'semicolon') [rule, overrides] = [undefined, true];
    if (kind === 'semicolon' || kind === 'comma') continue;
    const namesDays = kind !== 'hours' && kind !== 'off' && kind !== 'always';
    if (!rule || rule.isOff || (namesDays && rule.hours.length > 0)) {
      rule = { dates: [], weekdays: [], hours: [], isOff: false, overrides, days: '' };
      rules.push(rule);
      overrides = false;
    }
    if (namesDays) rule.days += match[0].trim();
    needsDate ||= kind === 'dates' || kind === 'years' || (kind === 'weekdays' && match[3] !== undefined);
    if (kind === 'dates') rule.dates.push(dateTest(match));
    else if (kind === 'years') rule.dates.push(yearTest(Number(match[1]), Number(match[2] ?? match[1])));
    else if (kind === 'weekdays') rule.weekdays.push(weekdayTest(match));
    else if (kind === 'holiday') rule.weekdays.push((_, isHoliday) => isHoliday);
    else if (kind === 'off') rule.isOff = true;
    else if (kind === 'hours') {
      const [start, end] = [minuteOf(match[1]), minuteOf(match[2])];
      if (start > MINUTES_PER_DAY || end > 2 * MINUTES_PER_DAY) return undefined;
      // Mappers write 23:59 for the end of the day.
      rule.hours.push([start, end === 1439 ? MINUTES_PER_DAY : end > start ? end : end + MINUTES_PER_DAY]);
    }
  }
  if (rules.length === 0) return undefined;
  // Nobody writes `07:00-09:00; 16:00-18:00` to mean that the second cancels the first, as the syntax would have it.
  rules.forEach((rule, i) => {
    if (rule.days === '' || rule.days === rules[i - 1]?.days) rule.overrides = false;
  });
  return {
    holdsAt: ({ day, minute, isHoliday }) =>
      covers(rules, day, minute, isHoliday) || covers(rules, day - 1, minute + MINUTES_PER_DAY, isHoliday),
    changes: rules.flatMap(({ hours }) => hours.flat().map((minute) => minute % MINUTES_PER_DAY)),
    needsDate,
  };
}

function tokenAt(source: string, at: number): { kind: string; match: RegExpExecArray } | undefined {
  for (const { kind, pattern } of TOKENS) {
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    if (match) return { kind, match };
  }
  return undefined;
}

function covers(rules: readonly Rule[], day: LocalDay, minute: number, isHoliday: boolean): boolean {
  const passes = (tests: DayTest[]): boolean => tests.length === 0 || tests.some((test) => test(day, isHoliday));
  let holds = false;
  for (const { dates, weekdays, hours, isOff, overrides } of rules) {
    if (!passes(dates) || !passes(weekdays)) continue;
    const isWithin =
      hours.length === 0
        ? isOff || minute < MINUTES_PER_DAY
        : hours.some(([start, end]) => start <= minute && minute < end);
    if (isWithin) holds = !isOff;
    else if (overrides && !isOff) holds = false;
  }
  return holds;
}

function minuteOf(time: string): number {
  const [hour, minute = 0] = time.split(/[:.]/).map(Number);
  return SUN_MINUTES[time] ?? 60 * hour + minute;
}

/** A range may wrap, as from November to March or from Saturday to Monday. */
function isInCycle(value: number, first: number, last: number): boolean {
  return first <= last ? first <= value && value <= last : first <= value || value <= last;
}

function yearTest(first: number, last: number): DayTest {
  return (day) => first <= calendarOf(day).year && calendarOf(day).year <= last;
}

/** Dates are compared as the numbers MMDD and YYYYMMDD. */
function dateTest([, fromYear, fromMonth, fromDate, toYear, toMonth, toDate, bareDate]: RegExpExecArray): DayTest {
  const first = 100 * (MONTHS.indexOf(fromMonth) + 1) + Number(fromDate ?? 1);
  const lastDate = toMonth ? toDate : (bareDate ?? fromDate);
  const last = 100 * (MONTHS.indexOf(toMonth ?? fromMonth) + 1) + Number(lastDate ?? 31);
  const wraps = Number(last < first);
  const firstYear = fromYear ? Number(fromYear) : Number(toYear) - wraps;
  const lastYear = toYear ? Number(toYear) : firstYear + wraps;
  return (day) => {
    const { year, month, date } = calendarOf(day);
    if (!fromYear && !toYear) return isInCycle(100 * month + date, first, last);
    const full = 10_000 * year + 100 * month + date;
    return 10_000 * firstYear + first <= full && full <= 10_000 * lastYear + last;
  };
}

/** `Su[1]` is the first Sunday of a month, and `Su[-1]` the last. */
function weekdayTest([, first, last = first, nth]: RegExpExecArray): DayTest {
  return (day) => {
    const { weekday, month } = calendarOf(day);
    if (!isInCycle(weekday, WEEKDAYS.indexOf(first), WEEKDAYS.indexOf(last))) return false;
    if (nth === undefined) return true;
    const isInMonth = (weeksBack: number): boolean => calendarOf(day - 7 * weeksBack).month === month;
    return !isInMonth(Number(nth)) && isInMonth(Number(nth) - Math.sign(Number(nth)));
  };
}
