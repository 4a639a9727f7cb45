// Who may go where: access tags, one-ways, size limits and turn restrictions.
import { type Tags, table } from '../../network/tags.ts';
import type { Vehicle } from '../vehicles.ts';
import { type Direction, naming, ruling, type Statement, statementsOf } from './statements.ts';
import { listOf } from './values.ts';

/** From least to most permissive. The middle two admit only those who start or end their trip there. */
export const Access = { closed: 0, byLeave: 1, destinationOnly: 2, unstated: 3, open: 4 } as const;

const each = (level: number, values: string): Record<string, number> =>
  Object.fromEntries(values.split(' ').map((value) => [value, level]));

const FOR_ALL = {
  ...each(Access.open, 'yes permissive designated official public dismount optional_sidepath'),
  ...each(Access.destinationOnly, 'destination customers customer visitors'),
  ...each(Access.byLeave, 'permit residents discouraged unsuitable'),
  ...each(
    Access.closed,
    'no agricultural forestry emergency emergency_access restricted military use_sidepath separate',
  ),
};
const FOR_DRIVERS = table({ ...FOR_ALL, ...each(Access.byLeave, 'private delivery unknown employees staff') });
const FOR_OTHERS = table({ ...FOR_ALL, ...each(Access.closed, 'private delivery employees staff') });

/** Kinds of traveller. As a value or a condition, each means "only these". */
export const TRAVELLERS: ReadonlySet<string> = new Set(
  `foot bicycle horse vehicle motor_vehicle motorcar motorcycle moped mofa goods hgv psv bus minibus share_taxi taxi
  tourist_bus coach school_bus hov carpool disabled hazmat trailer caravan motorhome`.split(/\s+/),
);

/** Of a list, the most permissive. Undefined if none of it is understood. */
export function parseAccess({ kind, modes }: Vehicle, text: string): number | undefined {
  let best: number | undefined;
  for (const value of listOf(text)) {
    let level = (kind === 'motor' ? FOR_DRIVERS : FOR_OTHERS)[value];
    if (modes.own.includes(value)) level = Access.open;
    else if (value === 'delivery' && modes.lighter.length > 0) level = Access.destinationOnly;
    // A street for buses alone still has its pavements.
    else if (TRAVELLERS.has(value)) level = kind === 'motor' ? Access.closed : Access.unstated;
    if (level !== undefined) best = Math.max(best ?? level, level);
  }
  return best;
}

export function accessOf(vehicle: Vehicle, statements: readonly Statement[], direction?: Direction): number {
  return ruling(statements, 'access', direction, (value) => parseAccess(vehicle, value), Access.unstated);
}

/** The access that tags of the vehicle's own give it, where a general tag is not enough; else `unstated`. */
export function ownAccessOf(vehicle: Vehicle, statements: readonly Statement[], direction?: Direction): number {
  const own = statements.filter(({ meaning }) => meaning.scope === 'own' && !meaning.isByLane);
  return accessOf(vehicle, own, direction);
}

const [FORWARD, BACKWARD] = [1, 2];
const FLOWS = table({
  ...each(FORWARD, 'yes true 1'),
  ...each(BACKWARD, '-1 reverse'),
  ...each(FORWARD | BACKWARD, 'no false 0 alternating'),
  reversible: 0,
});

/** The directions that a value of `oneway` leaves open, as bits; of a list, those that all of it does, if any. */
export function parseOneway(text: string): number | undefined {
  if (FLOWS[text] !== undefined) return FLOWS[text];
  const flows = listOf(text).flatMap((value) => FLOWS[value] ?? []);
  return (flows.length > 0 && flows.reduce((a, b) => a & b)) || undefined;
}

const CYCLEWAY_KEYS = ['cycleway', 'cycleway:left', 'cycleway:right', 'cycleway:both'].map((key) => [
  key,
  `${key}:oneway`,
]);

export function isAgainstOneway(
  vehicle: Vehicle,
  tags: Tags,
  statements: readonly Statement[],
  direction: Direction,
): boolean {
  const bit = direction === 'forward' ? FORWARD : BACKWARD;
  const isRing = isRoundabout(tags);
  const isOpenBy = (said: readonly Statement[], otherwise: number): boolean => {
    const parse = (value: string): number | undefined => {
      // Taking turns on a roundabout makes it no less one-way.
      const flow = isRing && value === 'alternating' ? undefined : parseOneway(value);
      return flow === undefined ? undefined : flow & bit;
    };
    return ruling(said, 'oneway', undefined, parse, otherwise & bit) > 0;
  };
  if (vehicle.kind === 'foot') {
    if (tags.conveying === 'forward' || tags.conveying === 'backward') return tags.conveying !== direction;
    return !isOpenBy(naming(statements), bit);
  }
  if (isOpenBy(statements, isRing || tags.highway === 'motorway' ? FORWARD : bit)) return false;
  if (vehicle.kind !== 'bike' || tags['oneway:bicycle'] !== undefined) return true;
  const hasContraflow = CYCLEWAY_KEYS.some(([key, onewayKey]) => {
    const [kind = '', flow = ''] = [tags[key], tags[onewayKey]];
    return kind.startsWith('opposite') || (kind !== 'no' && kind !== 'separate' && (FLOWS[flow] ?? 0) & bit);
  });
  return !hasContraflow && parseAccess(vehicle, tags[`bicycle:${direction}`] ?? '') !== Access.open;
}

export function isRoundabout({ junction }: Tags): boolean {
  return junction === 'roundabout' || junction === 'circular';
}

export function isTooLarge(vehicle: Vehicle, statements: readonly Statement[], direction?: Direction): boolean {
  for (const { meaning } of statements) {
    const { subject, limit } = meaning;
    if (limit && ruling(statements, subject, direction, limit.parse, Infinity) < vehicle[limit.size]) return true;
  }
  return false;
}

/** What a turn restriction asks of the vehicle, such as `no_left_turn`; undefined if nothing. */
export function restrictionFor({ obeysRestrictions, modes }: Vehicle, tags: Tags): string | undefined {
  if (!obeysRestrictions || listOf(tags.except ?? '').some((mode) => modes.own.includes(mode))) return undefined;
  const [, typeMode] = tags.type?.split(':') ?? [];
  const isForOthers = typeMode !== undefined && ![...modes.own, ...modes.lighter, 'conditional'].includes(typeMode);
  const statements = statementsOf(modes, tags);
  const value = (isForOthers ? naming(statements) : statements).find(
    ({ meaning, value }) => meaning.subject === 'restriction' && (meaning.scope !== 'lighter' || value !== 'none'),
  )?.value;
  return value !== undefined && /^(no|only)_/.test(value) && !value.endsWith('_on_red') ? value : undefined;
}
