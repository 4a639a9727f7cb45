// What a road costs by its tags, or by the user's function.
import { checkNumber, invalidInput, quote } from '../errors.ts';
import type { Network } from '../network/network.ts';
import { importanceOf, roadClassOf, type Tags, table } from '../network/tags.ts';
import { type Direction, isRoundabout } from './access.ts';
import type { Profile, RoadCost } from './profile.ts';
import { DESTINATION_ONLY, FERRY, PUSHED, ROUNDABOUT } from './road-graph.ts';
import { parseMaxspeed } from './values.ts';
import { VEHICLES, type Vehicle } from './vehicles.ts';
import { type WayAccess, wayAccessOf } from './way-access.ts';

/** What one direction of a road costs. */
export interface EdgeCost extends Pick<WayAccess, 'speedKmh' | 'roadSeconds' | 'weightFactor'> {
  /** The user's cost for the whole road. */
  roadCost: number | undefined;
  flags: number;
}

/** A direction is undefined where it is closed. */
export interface Pricing extends Record<Direction, EdgeCost | undefined> {
  importance: number;
  /** A time or a cost is given for the whole road, which its edges share by length. */
  isByRoad: boolean;
}

const DIRECTIONS: readonly Direction[] = ['forward', 'backward'];
/** Keeps a route's total, in millionths, far inside the range of doubles. */
const MAX_ROAD_COST = 1e100;
/** Common keys that no rule of passage reads. */
export const LABEL_KEYS = new Set([
  'name',
  'alt_name',
  'old_name',
  'ref',
  'lit',
  'layer',
  'source',
  'note',
  'wikidata',
]);
const MAX_KNOWN = 50_000;

/** The pricing of each of the Network's tag sets. */
export function priceTagSets(network: Network, profile: Profile, vehicle: Vehicle, warnings: string[]): Pricing[] {
  const oddSpeeds = new Set<string>();
  const named = Object.keys({ ...profile.changes.speeds, ...profile.changes.weightFactors });
  const unknownClasses = new Set(named.filter((name) => VEHICLES[profile.base].speeds[name] === undefined));
  const price = (tags: Tags): Pricing => {
    if (unknownClasses.size > 0) unknownClasses.delete(roadClassOf(tags) ?? '');
    if (vehicle.kind === 'car' && tags.maxspeed && parseMaxspeed(tags.maxspeed) === undefined && roadClassOf(tags))
      oddSpeeds.add(tags.maxspeed);
    const flags = isRoundabout(tags) ? ROUNDABOUT : 0;
    const forward = edgeCostOf(wayAccessOf(vehicle, tags, 'forward'), flags);
    const backward = vehicle.kind === 'any' ? forward : edgeCostOf(wayAccessOf(vehicle, tags, 'backward'), flags);
    return {
      forward,
      backward,
      importance: importanceOf(tags),
      isByRoad: (forward?.roadSeconds ?? backward?.roadSeconds) !== undefined,
    };
  };
  const known = new Map<string, Pricing>();
  const pricings = network.tagSets.map((tags) => {
    const gist = gistOf(tags);
    // The rules mostly ask for keys that are absent, which a hash table answers faster than objects of many shapes.
    const pricing = known.get(gist) ?? price(table(tags));
    if (known.size < MAX_KNOWN) known.set(gist, pricing);
    return pricing;
  });
  const examples = (values: Set<string>): string => [...values].slice(0, 3).map(quote).join(', ');
  if (oddSpeeds.size > 0) {
    warnings.push(
      `maxspeed values not understood: ${oddSpeeds.size} (${examples(oddSpeeds)}). Those roads take their class speed.`,
    );
  }
  if (unknownClasses.size > 0)
    warnings.push(`The profile names classes that no road of this map has: ${examples(unknownClasses)}.`);
  return pricings;
}

/** Equal for tags that differ in nothing but their labels, as most do. */
function gistOf(tags: Tags): string {
  let gist = '';
  for (const key in tags) if (!LABEL_KEYS.has(key)) gist += `${key}\0${tags[key]}\0`;
  return gist;
}

function edgeCostOf(wayAccess: WayAccess | undefined, flags: number): EdgeCost | undefined {
  if (!wayAccess) return undefined;
  const { speedKmh, roadSeconds, weightFactor, isDestinationOnly, isFerry, isPushed } = wayAccess;
  return {
    speedKmh,
    roadSeconds,
    roadCost: undefined,
    weightFactor,
    flags: flags | (isDestinationOnly ? DESTINATION_ONLY : 0) | (isFerry ? FERRY : 0) | (isPushed ? PUSHED : 0),
  };
}

export function priceByFunction(
  network: Network,
  profile: Profile,
  road: number,
  lengthMeters: number,
  builtIn: Pricing,
): Pricing {
  const id = network.sourceId(road);
  const tags = network.tagSets.parse(network.arrays.roadTags[road]);
  const answer = profile.road?.(network.properties(road), { id, lengthMeters, tags });
  const isDirected = typeof answer === 'object' && answer !== null && ('forward' in answer || 'backward' in answer);
  const [forward, backward] = DIRECTIONS.map((direction, side): EdgeCost | undefined => {
    const own = (isDirected ? Reflect.get(answer, direction) : answer) as RoadCost;
    if (own === undefined) return builtIn[direction];
    if (own === null || own === false) return undefined;
    const subject = `feature ${quote(id)}`;
    if (typeof own !== 'object' || (own.speedKmh === undefined && own.cost === undefined)) {
      const expected = '{ speedKmh }, { cost }, { forward, backward }, or null for a closed road';
      const found = typeof own === 'object' ? 'neither a speed nor a cost' : quote(own);
      throw invalidInput(`The profile's function gave ${found} for ${subject}; expected ${expected}.`);
    }
    // One answer for both directions prices a one-way street; it does not open it.
    const base = builtIn[direction];
    if (!base && !isDirected && builtIn[DIRECTIONS[1 - side]]) return undefined;
    const { speedKmh = base?.speedKmh ?? VEHICLES[profile.base].otherSpeedKmh, cost } = own;
    if (checkNumber(`The speed of ${subject}`, speedKmh, 0, Number.MAX_VALUE) === 0 || cost === Infinity)
      return undefined;
    return {
      speedKmh,
      roadSeconds: own.speedKmh === undefined ? base?.roadSeconds : undefined,
      roadCost: cost === undefined ? undefined : checkNumber(`The cost of ${subject}`, cost, 0, MAX_ROAD_COST),
      weightFactor: base?.weightFactor ?? 1,
      flags: base?.flags ?? (isRoundabout(tags) ? ROUNDABOUT : 0),
    };
  });
  return { forward, backward, importance: builtIn.importance, isByRoad: true };
}
