// Parsers for the values of flags.
import { InvalidArgumentError } from 'commander';
import type { LonLat } from '../geo/sphere.ts';

export function parseNumber(text: string): number {
  const value = text.trim() === '' ? Number.NaN : Number(text);
  if (Number.isNaN(value)) throw new InvalidArgumentError('Expected a number.');
  return value;
}

export function parseNumbers(text: string): number[] {
  return text.split(',').map(parseNumber);
}

export function parsePosition(text: string): LonLat {
  const parts = text.replace(/^[\s[(]+|[\s\])]+$/g, '').split(/\s*,\s*|\s+/);
  if (parts.length !== 2 || parts.some((part) => part === '' || !Number.isFinite(Number(part)))) {
    throw new InvalidArgumentError('Expected lon,lat in degrees with decimal points, such as 11.97,57.70.');
  }
  return [Number(parts[0]), Number(parts[1])];
}

/** Makes a parser collect a flag that is given several times. */
export function repeated<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

/** `residential=20,primary=50`. */
export function parseNumberTable(text: string): Record<string, number> {
  const entries = text.split(',').map((entry) => {
    const at = entry.lastIndexOf('=');
    if (at < 1) throw new InvalidArgumentError('Expected name=number pairs, separated by commas.');
    return [entry.slice(0, at).trim(), parseNumber(entry.slice(at + 1))];
  });
  return Object.fromEntries(entries);
}
