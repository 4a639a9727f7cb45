// The many ways in which mappers write speeds, sizes and durations.
import { KMH_PER_MPH, table } from '../../network/tags.ts';

export function listOf(text: string): string[] {
  return text.includes(';') ? text.split(';').map((value) => value.trim()) : [text.trim()];
}

const KMH_PER_UNIT = table({
  '': 1,
  'km/h': 1,
  kmh: 1,
  kph: 1,
  kmph: 1,
  mph: KMH_PER_MPH,
  'mp/h': KMH_PER_MPH,
  knots: 1.852,
  kn: 1.852,
});
const WALKING_KMH = 7;
const ZONE_KMH = table({
  urban: 50,
  rural: 90,
  trunk: 110,
  motorway: 130,
  living_street: 20,
  bicycle_road: 30,
  walk: WALKING_KMH,
});
/** 0 stands for "no number": the class speed holds. */
const NAMED_KMH = table({
  none: 140,
  signals: 0,
  variable: 0,
  walk: WALKING_KMH,
  unposted: 0,
  implicit: 0,
  default: 0,
  national: 0,
  sign: 0,
  'at:living_street': WALKING_KMH,
  'at:rural': 100,
  'at:trunk': 100,
  'be:motorway': 120,
  'be-bru:rural': 70,
  'be-bru:urban': 30,
  'be-vlg:rural': 70,
  'by:urban': 60,
  'by:motorway': 110,
  'ch:rural': 80,
  'ch:trunk': 100,
  'ch:motorway': 120,
  'de:living_street': 7,
  'de:rural': 100,
  'de:motorway': 0,
  'dk:rural': 80,
  'es:motorway': 120,
  'fr:rural': 80,
  'gb:nsl_restricted': 30 * KMH_PER_MPH,
  'gb:urban': 30 * KMH_PER_MPH,
  'gb:nsl_single': 60 * KMH_PER_MPH,
  'gb:nsl_dual': 70 * KMH_PER_MPH,
  'gb:motorway': 70 * KMH_PER_MPH,
  'jp:rural': 60,
  'jp:motorway': 100,
  'nl:rural': 80,
  'nl:trunk': 100,
  'no:rural': 80,
  'no:motorway': 110,
  'pl:rural': 100,
  'pl:trunk': 120,
  'pl:motorway': 140,
  'ro:trunk': 100,
  'ru:living_street': 20,
  'ru:urban': 60,
  'ru:motorway': 110,
  'za:urban': 60,
  'za:rural': 100,
});

/** A speed limit in km/h; of a list, the lowest. 0 where it names no number, and undefined where not understood. */
export function parseMaxspeed(text: string): number | undefined {
  if (/^\d+$/.test(text)) return Number(text);
  const limits = text.split(/[;|]/).map(parseOneSpeed);
  const numbers = limits.filter((limit): limit is number => limit !== undefined && limit > 0);
  if (numbers.length > 0) return numbers.reduce((a, b) => Math.min(a, b));
  return limits.includes(0) ? 0 : undefined;
}

function parseOneSpeed(text: string): number | undefined {
  const value = text.trim().toLowerCase().replace(/^uk:/, 'gb:');
  const [number, unit] = splitUnit(value);
  if (number !== undefined) return times(number, KMH_PER_UNIT[unit]);
  const [, country, zone = ''] = /^([a-z]{2})(?:-\w+)?:(.+)$/.exec(value) ?? [];
  const zoneLimit = /^(?:zone:?)?(\d+)$/.exec(zone)?.[1];
  if (zoneLimit) return Number(zoneLimit) * (country === 'gb' ? KMH_PER_MPH : 1);
  return NAMED_KMH[value] ?? ZONE_KMH[zone];
}

const NO_LIMIT = ['none', 'no', 'default', 'unsigned', 'no_sign', 'no_indications', 'unlimited'];

/** Of a list, the lowest. Infinity where the text says that there is no limit, as databases do with 0. */
function parseLimit(text: string, parseOne: (value: string) => number | undefined): number | undefined {
  let lowest: number | undefined;
  for (const value of listOf(text.toLowerCase())) {
    const limit = NO_LIMIT.includes(value) ? 0 : parseOne(value);
    if (limit !== undefined) lowest = Math.min(lowest ?? Infinity, limit || Infinity);
  }
  return lowest;
}

const METERS_PER_UNIT = table({
  ...{ '': 1, m: 1, mt: 1, meter: 1, meters: 1, metre: 1, metres: 1, cm: 0.01, mm: 0.001 },
  ...{ in: 0.0254, yd: 0.9144 },
});
const FEET_AND_INCHES =
  /^(\d+(?:\.\d+)?)\s*(?:['′’]|ft|feet|foot)[\s-]*(?:(\d+(?:\.\d+)?)\s*(?:["″”]|['′’]{2}|in|inch|inches)?)?$/;

export function parseMeters(text: string): number | undefined {
  return parseLimit(text, (value) => {
    const imperial = FEET_AND_INCHES.exec(value);
    if (imperial) return (12 * Number(imperial[1]) + Number(imperial[2] ?? 0)) * 0.0254;
    const [number, unit] = splitUnit(value);
    return times(number, METERS_PER_UNIT[unit]);
  });
}

/** Taken for a clearance that is known only to be too low for a full-size lorry. Cars and vans pass. */
export const BELOW_DEFAULT_METERS = 3;

export function parseHeight(text: string): number | undefined {
  return text === 'below_default' ? BELOW_DEFAULT_METERS : parseMeters(text);
}

const TONNES_PER_UNIT = table({
  ...{ '': 1, t: 1, ton: 1, tons: 1, tonne: 1, tonnes: 1, kg: 0.001 },
  ...{ st: 0.907185, lt: 1.016047, lb: 0.000453592, lbs: 0.000453592 },
});

export function parseTonnes(text: string): number | undefined {
  return parseLimit(text, (value) => {
    // In `10,000 lbs` the comma parts thousands; in `7,5` it is a decimal point.
    const [number, unit] = splitUnit(value.replace(/,(?=\d{3}\s*(lb|kg))/, ''));
    return times(number, TONNES_PER_UNIT[unit]);
  });
}

/** The grades of `sac_scale`. From T4 on a walker needs hands. */
export const SAC_SCALE = [
  'strolling',
  'hiking',
  'mountain_hiking',
  'demanding_mountain_hiking',
  'alpine_hiking',
  'demanding_alpine_hiking',
  'difficult_alpine_hiking',
];

/** 1 to 6 for T1 to T6; of a list or range, the hardest. */
export function parseSacScale(text: string): number | undefined {
  const grade = text
    .toLowerCase()
    .split(/[;-]/)
    .map((value) => Number(/^ *t?([1-6])\+? *$/.exec(value)?.[1] ?? SAC_SCALE.indexOf(value.trim())))
    .reduce((a, b) => Math.max(a, b));
  return grade < 0 ? undefined : grade;
}

/** Seconds, from minutes (`90`), hours and minutes (`1:30`), `1:30:00`, or ISO 8601 (`PT1H30M`). */
export function parseDuration(text: string): number | undefined {
  const value = text.trim();
  if (/^\d+(\.\d+)?$/.test(value)) return 60 * Number(value);
  const match =
    /^()(\d+):(\d\d?)(?::(\d\d?))?$/.exec(value) ??
    /^P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/i.exec(value);
  return match ? [86_400, 3600, 60, 1].reduce((sum, unit, i) => sum + unit * Number(match[i + 1] ?? 0), 0) : undefined;
}

function splitUnit(text: string): [number | undefined, string] {
  const match = /^(\d+(?:[.,]\d+)?)\s*([a-z/]*)$/.exec(text.trim().toLowerCase());
  return match ? [Number(match[1].replace(',', '.')), match[2]] : [undefined, ''];
}

function times(number: number | undefined, factor: number | undefined): number | undefined {
  return number === undefined || factor === undefined ? undefined : number * factor;
}
