// Who may go where: access tags, one-ways, size limits, barriers and turn restrictions.
import type { Tags } from '../network/tags.ts';
import { parseMeters, parseTonnes } from './values.ts';
import type { Vehicle } from './vehicles.ts';

/** Along the road as it is drawn, or against it. */
export type Direction = 'forward' | 'backward';

/** From least to most permissive. `unstated` also stands for a value that is not understood. */
const ACCESS_ORDER = ['closed', 'destinationOnly', 'unstated', 'open'] as const;
export type Access = (typeof ACCESS_ORDER)[number];

const OPEN_VALUES = [
  'yes',
  'permissive',
  'designated',
  'official',
  'dismount',
  'motorcar',
  'motor_vehicle',
  'vehicle',
  'hov',
];

const joinedKeys = new Map<string, Map<string, string>>();

/** `first:second`. Joining the two afresh for each look-up would take most of the time of compiling a profile. */
function joined(first: string, second: string): string {
  const known = joinedKeys.get(second) ?? new Map<string, string>();
  if (!known.has(first)) joinedKeys.set(second, known.set(first, `${first}:${second}`));
  return known.get(first) as string;
}

/** The value of the first key that is present; `key:forward` or `key:backward` comes before the plain key. */
export function firstValue(tags: Tags, keys: readonly string[], direction?: Direction): string | undefined {
  for (let i = 0; i < keys.length; i++) {
    const value = (direction && tags[joined(keys[i], direction)]) || tags[keys[i]];
    if (value) return value;
  }
  return undefined;
}

export function accessOf(vehicle: Vehicle, tags: Tags, direction?: Direction): Access {
  const text = firstValue(tags, vehicle.modes, direction) ?? firstValue(tags, ['access'], direction);
  if (text === undefined) return 'unstated';
  const levels = listOf(text).map((value): Access => {
    if (vehicle.closedValues.includes(value)) return 'closed';
    if (vehicle.destinationOnlyValues.includes(value)) return 'destinationOnly';
    return OPEN_VALUES.includes(value) ? 'open' : 'unstated';
  });
  return ACCESS_ORDER.findLast((level) => levels.includes(level)) ?? 'unstated';
}

function listOf(text: string): string[] {
  return text.split(';').map((value) => value.trim());
}

const CONTRAFLOW_KEYS = ['cycleway', 'cycleway:left', 'cycleway:right', 'cycleway:both'];

export function isAgainstOneway(vehicle: Vehicle, tags: Tags, direction: Direction): boolean {
  let oneway = vehicle.modes.map((mode) => tags[joined('oneway', mode)]).find(Boolean);
  if (vehicle.kind === 'foot') {
    if (tags.conveying === 'forward' || tags.conveying === 'backward') return tags.conveying !== direction;
  } else if (oneway === undefined) {
    if (vehicle.kind === 'bike' && CONTRAFLOW_KEYS.some((key) => tags[key]?.startsWith('opposite'))) return false;
    oneway = tags.oneway;
    if (oneway === undefined || !['no', 'false', '0', '-1', 'reverse', 'reversible', 'alternating'].includes(oneway)) {
      if (tags.highway === 'motorway' || isRoundabout(tags)) oneway = 'yes';
    }
  }
  if (oneway === 'reversible') return true;
  if (direction === 'forward') return oneway === '-1' || oneway === 'reverse';
  return oneway === 'yes' || oneway === 'true' || oneway === '1';
}

export function isRoundabout(tags: Tags): boolean {
  return tags.junction === 'roundabout' || tags.junction === 'circular';
}

const LIMITS = [
  { size: 'heightMeters', keys: ['maxheight:physical', 'maxheight'], parse: parseMeters },
  { size: 'widthMeters', keys: ['maxwidth:physical', 'maxwidth', 'width', 'est_width'], parse: parseMeters },
  { size: 'lengthMeters', keys: ['maxlength'], parse: parseMeters },
  { size: 'weightTonnes', keys: ['maxweight'], parse: parseTonnes },
] as const;

export function isTooLarge(vehicle: Vehicle, tags: Tags, direction?: Direction): boolean {
  return LIMITS.some(({ size, keys, parse }) => {
    const text = vehicle[size] > 0 ? firstValue(tags, keys, direction) : undefined;
    // A limit of 0 is how databases write "none".
    return text !== undefined && (parse(text) || Infinity) < vehicle[size];
  });
}

const PASSABLE_BY_CAR = [
  ...['cattle_grid', 'border_control', 'toll_booth', 'sally_port', 'entrance', 'arch', 'no'],
  ...['height_restrictor', 'gate', 'lift_gate'],
];
const IMPASSABLE_ON_FOOT = ['wall', 'fence', 'yes'];

/** Whether a node stops the vehicle from passing through it. An access tag on the node beats the kind of barrier. */
export function isBarrier(vehicle: Vehicle, tags: Tags): boolean {
  if (vehicle.kind === 'any') return false;
  const { barrier } = tags;
  if (barrier !== undefined && isTooLarge(vehicle, { maxheight: tags.maxheight, maxwidth: tags.maxwidth })) return true;
  const access = accessOf(vehicle, tags);
  if (access !== 'unstated' || barrier === undefined) return access === 'closed';
  if (vehicle.kind !== 'car') return IMPASSABLE_ON_FOOT.includes(barrier);
  if (barrier === 'kerb' && (tags.highway === 'crossing' || tags.kerb === 'lowered' || tags.kerb === 'flush'))
    return false;
  return !(PASSABLE_BY_CAR.includes(barrier) || tags.bollard === 'rising' || tags.sensory?.includes('audi'));
}

/** What a turn restriction asks of the vehicle: to avoid its exits, to take nothing else, or nothing. */
export function restrictionKind(vehicle: Vehicle, tags: Tags): 'no' | 'only' | undefined {
  if (!vehicle.obeysRestrictions || listOf(tags.except ?? '').some((mode) => vehicle.modes.includes(mode)))
    return undefined;
  const keys = vehicle.modes.map((mode) => `restriction:${mode}`);
  const isForOthers = tags.type?.startsWith('restriction:') && !keys.includes(tags.type);
  const value = firstValue(tags, isForOthers ? keys : [...keys, 'restriction']);
  if (value === undefined || value.endsWith('_on_red')) return undefined;
  if (value.startsWith('no_')) return 'no';
  return value.startsWith('only_') ? 'only' : undefined;
}
