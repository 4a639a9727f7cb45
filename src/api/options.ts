import { quote } from '../errors.ts';
import { ApiError } from './errors.ts';

/** Clients send these, and none of them changes an answer. */
const HARMLESS = ['hints', 'access_token', 'language', 'voice_instructions', 'voice_units', 'banner_instructions', '_'];

/** Reads a request's options. `finish` refuses any that nobody read, so that none is ever ignored. */
export class Options {
  private readonly unread: Map<string, string>;

  constructor(values: Map<string, string>) {
    this.unread = values;
  }

  text(name: string): string | undefined {
    const value = this.unread.get(name);
    if (value !== undefined) this.unread.delete(name);
    return value || undefined;
  }

  /** The first choice is the default. */
  choice<T extends string>(name: string, choices: readonly T[]): T {
    const value = this.text(name) ?? choices[0];
    if (choices.includes(value as T)) return value as T;
    throw badOption(name, value, `one of ${choices.join(', ')}`);
  }

  flag(name: string): boolean | undefined {
    const value = this.text(name);
    if (value === undefined || value === 'default') return undefined;
    if (value === 'true' || value === 'false') return value === 'true';
    throw badOption(name, value, 'true or false');
  }

  number(name: string, least = 0, most = Number.MAX_VALUE): number | undefined {
    const value = this.text(name);
    return value === undefined ? undefined : parseNumber(name, value, least, most);
  }

  /** One item for each point; an empty item leaves that point to the default. */
  perPoint(name: string, count: number): string[] | undefined {
    const items = this.text(name)?.split(';');
    if (!items || items.length === count) return items;
    throw new ApiError(
      'InvalidOptions',
      `${name} has ${items.length} items; expected ${count}, one for each coordinate.`,
    );
  }

  indexes(name: string, count: number): number[] | undefined {
    const value = this.text(name);
    if (value === undefined || value === 'all') return undefined;
    return value.split(';').map((item) => {
      if (/^\d+$/.test(item) && Number(item) < count) return Number(item);
      throw badOption(name, item, `indexes of coordinates, from 0 to ${count - 1}`);
    });
  }

  finish(): void {
    for (const name of this.unread.keys()) {
      if (!HARMLESS.includes(name)) throw new ApiError('InvalidQuery', `This service has no option ${quote(name)}.`);
    }
  }
}

export function parseNumber(name: string, text: string, least: number, most: number): number {
  const value = text.trim() === '' ? Number.NaN : Number(text);
  if (value >= least && value <= most) return value;
  throw badOption(
    name,
    text,
    most === Number.MAX_VALUE ? `a number of at least ${least}` : `a number from ${least} to ${most}`,
  );
}

export function badOption(name: string, value: string, expected: string): ApiError {
  return new ApiError('InvalidOptions', `${name} is ${quote(value)}; expected ${expected}.`);
}
