import { KMH_PER_MPH } from '../../network/tags.ts';
import { codeOf, type Row } from '../features/row.ts';
import type { FieldOptions } from '../options.ts';
import type { Source } from './schema.ts';

export type SpeedUnit = NonNullable<FieldOptions['speedUnit']>;

export const SPEED_TEXT = /^(\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)\s*(mph|km\/?h|kph)?$/;
/** Above this lie only the marks for "unknown", such as 255 and 999. */
const MAX_KMH = 250;

export function unitInName(key: string): SpeedUnit | undefined {
  return key.includes('mph') ? 'mph' : /km_?h|kph|kmph/.test(key) ? 'km/h' : undefined;
}

/** A field's speed in km/h, or NaN. A value that is no possible speed is counted. */
export function speedIn({ builder, columns }: Source, row: Row, key: string, unit: SpeedUnit): number {
  if (!row.has(key)) return Number.NaN;
  const [, number, ownUnit = unit] = SPEED_TEXT.exec(codeOf(row.get(key))) ?? [];
  const kmh = Number(number?.replace(',', '.')) * (ownUnit === 'mph' ? KMH_PER_MPH : 1);
  if (kmh <= MAX_KMH) return kmh;
  builder.notUnderstood(columns.get(key)?.name ?? key, row.get(key));
  return Number.NaN;
}
