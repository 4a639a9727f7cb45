import { closest, distance } from 'fastest-levenshtein';

export type RoutingErrorCode = 'InvalidInput' | 'NoSegment' | 'NoRoute' | 'TooBig';

/** What a program can act on, beyond the message. */
export interface RoutingErrorDetails {
  /** The index of the point that caused the failure; for `NoRoute`, the first point of the failed leg. */
  point?: number;
  /** A short name for the cause, such as `gap` or `barrier`. */
  reason?: string;
  /** Where on the map the cause lies, as `[lon, lat]`. */
  location?: [number, number];
}

/** Every failure that input can cause. Anything else that is thrown is a fault in wayloom. */
export class RoutingError extends Error {
  override readonly name = 'RoutingError';
  readonly code: RoutingErrorCode;
  readonly details: RoutingErrorDetails;

  constructor(code: RoutingErrorCode, message: string, details: RoutingErrorDetails = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

export function invalidInput(message: string, details?: RoutingErrorDetails): RoutingError {
  return new RoutingError('InvalidInput', message, details);
}

/** A user's value, short enough to quote in a message. */
export function quote(value: unknown): string {
  const isList = Array.isArray(value);
  const shown = isList ? value.slice(0, 4).map((item) => (Array.isArray(item) ? '[…]' : quote(item))) : [];
  let text = isList ? `[${shown.join(', ')}${value.length > 4 ? ', …' : ''}]` : typeof value;
  if (typeof value === 'string') text = JSON.stringify(value);
  else if (!isList) text = typeof value === 'object' && value !== null ? 'an object' : String(value);
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The known name that a mistyped one most likely stands for. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const plain = (text: string): string => text.slice(0, 40).toLowerCase().replace(/[-_]/g, '');
  const names = known.map(plain);
  const nearest = closest(plain(name), names);
  const isNear = nearest !== undefined && distance(plain(name), nearest) <= Math.max(2, nearest.length / 3);
  return known[isNear ? names.indexOf(nearest) : names.findIndex((other) => other.includes(plain(name)))];
}

export function checkChoice<T extends string>(name: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw invalidInput(`${name} is ${quote(value)}; expected one of ${choices.join(', ')}.`);
}

export function checkNumber(name: string, value: unknown, least: number, most = Infinity): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw invalidInput(`${name} is ${quote(value)}; expected a number ${describeRange(least, most)}.`);
}

export function checkInteger(name: string, value: unknown, least: number, most = Infinity): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most) return value as number;
  throw invalidInput(`${name} is ${quote(value)}; expected a whole number ${describeRange(least, most)}.`);
}

function describeRange(least: number, most: number): string {
  return most >= Number.MAX_VALUE ? `of at least ${least}` : `from ${least} to ${most}`;
}
