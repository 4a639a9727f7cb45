// The many ways in which mappers write speeds, sizes and durations.
import { KMH_PER_MPH, table } from '../network/tags.ts';

const KMH_PER_UNIT = table({
  '': 1,
  'km/h': 1,
  kmh: 1,
  kph: 1,
  kmph: 1,
  mph: KMH_PER_MPH,
  'mp/h': KMH_PER_MPH,
  knots: 1.852,
});
const ZONE_KMH = table({ urban: 50, rural: 90, trunk: 110, motorway: 130 });
/** 0 stands for "no number": the class speed holds. */
const NAMED_KMH = table({
  none: 140,
  signals: 0,
  variable: 0,
  walk: 0,
  sign: 0,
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
  'fr:rural': 80,
  'gb:nsl_single': 60 * KMH_PER_MPH,
  'gb:nsl_dual': 70 * KMH_PER_MPH,
  'gb:motorway': 70 * KMH_PER_MPH,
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
  const zoneLimit = /^zone:?(\d+)$/.exec(zone)?.[1];
  if (zoneLimit) return Number(zoneLimit) * (country === 'gb' ? KMH_PER_MPH : 1);
  return NAMED_KMH[value] ?? ZONE_KMH[zone];
}

const METERS_PER_UNIT = table({ '': 1, m: 1, meter: 1, meters: 1, metres: 1, cm: 0.01, ft: 0.3048, feet: 0.3048 });

export function parseMeters(text: string): number | undefined {
  const imperial = /^(\d+(?:\.\d+)?)\s*(?:'|ft)\s*(?:(\d+(?:\.\d+)?)\s*(?:"|''|in)?)?$/.exec(text.trim());
  if (imperial) return (12 * Number(imperial[1]) + Number(imperial[2] ?? 0)) * 0.0254;
  const [number, unit] = splitUnit(text);
  return times(number, METERS_PER_UNIT[unit]);
}

const TONNES_PER_UNIT = table({
  '': 1,
  t: 1,
  tons: 1,
  tonnes: 1,
  kg: 0.001,
  st: 0.907185,
  lt: 1.016047,
  lbs: 0.000453592,
});

export function parseTonnes(text: string): number | undefined {
  const [number, unit] = splitUnit(text);
  return times(number, TONNES_PER_UNIT[unit]);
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
