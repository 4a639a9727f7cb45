import { checkNumber, invalidInput, quote } from '../errors.ts';
import type { Network } from '../network/network.ts';
import { rankOf, roadClassOf } from '../network/tags.ts';
import { type Direction, isRoundabout } from './access.ts';
import { type Passage, passageOf } from './passage.ts';
import type { Profile, RoadCost } from './profile.ts';
import { ENDS_ONLY, FERRY, PUSHED, ROUNDABOUT, WEIGHT_SCALE } from './road-graph.ts';
import { parseMaxspeed } from './values.ts';
import { VEHICLES, type Vehicle } from './vehicles.ts';

/** One item for each directed edge, but for `rank`, which has one for each edge. */
export interface EdgeCosts {
  edgeWeight: Float64Array;
  edgeSeconds: Float64Array;
  edgeFlags: Uint8Array;
  rank: Uint8Array;
  warnings: string[];
}

/** What one direction of a road costs. */
interface Fare extends Pick<Passage, 'speedKmh' | 'roadSeconds' | 'weightFactor'> {
  /** The user's cost for the whole road. */
  roadCost: number | undefined;
  flags: number;
}

/** A direction is undefined where it is closed. */
interface Pricing extends Record<Direction, Fare | undefined> {
  rank: number;
  /** A time or a cost is given for the whole road, which its edges share by length. */
  isByRoad: boolean;
}

const DIRECTIONS: readonly Direction[] = ['forward', 'backward'];
const KMH_PER_METER_PER_SECOND = 3.6;
/** Keeps a route's total, in millionths, far inside the range of doubles. */
const MAX_ROAD_COST = 1e100;

/** Prices every edge in both directions. */
export function edgeCostsOf(network: Network, profile: Profile, vehicle: Vehicle): EdgeCosts {
  const { edgeRoad, edgeMeters, roadTags, roadFixedWeight } = network.arrays;
  const { edgeCount } = network;
  const costs: EdgeCosts = {
    edgeWeight: new Float64Array(2 * edgeCount).fill(Infinity),
    edgeSeconds: new Float64Array(2 * edgeCount),
    edgeFlags: new Uint8Array(2 * edgeCount),
    rank: new Uint8Array(edgeCount),
    warnings: [],
  };
  const byTagSet = priceTagSets(network, profile, vehicle, costs.warnings);
  let roadMeters: Float64Array | undefined;
  const metersOf = (road: number): number => {
    roadMeters ??= lengthsOfRoads(network);
    return roadMeters[road];
  };
  const isTimed = profile.minimize === 'time';
  const hasFixedWeights = roadFixedWeight.length > 0;
  const hasFunction = profile.road !== undefined;
  let pricing = byTagSet[0];
  for (let edge = 0, road = -1; edge < edgeCount; edge++) {
    if (road !== edgeRoad[edge]) {
      road = edgeRoad[edge];
      pricing = byTagSet[roadTags[road]];
      if (hasFunction) pricing = priceByFunction(network, profile, road, metersOf(road), pricing);
    }
    const { forward, backward } = pricing;
    const meters = edgeMeters[edge];
    costs.rank[edge] = pricing.rank;
    if (hasFixedWeights) {
      costs.edgeWeight[2 * edge] = roadFixedWeight[road];
      costs.edgeSeconds[2 * edge] =
        (meters * KMH_PER_METER_PER_SECOND) / (forward?.speedKmh ?? VEHICLES.any.otherSpeedKmh);
      continue;
    }
    const share = pricing.isByRoad && metersOf(road) > 0 ? meters / metersOf(road) : 1;
    if (forward) priceEdge(costs, 2 * edge, forward, meters, share, isTimed);
    if (backward) priceEdge(costs, 2 * edge + 1, backward, meters, share, isTimed);
  }
  return costs;
}

/** `share` is the edge's part of its road. */
function priceEdge(costs: EdgeCosts, edge: number, fare: Fare, meters: number, share: number, isTimed: boolean): void {
  const { roadSeconds, roadCost } = fare;
  const seconds = roadSeconds === undefined ? (meters * KMH_PER_METER_PER_SECOND) / fare.speedKmh : roadSeconds * share;
  let weight = isTimed ? seconds * fare.weightFactor : meters;
  if (roadCost !== undefined) weight = roadCost * share;
  // Rounded up: one tiny edge rounded down to zero would take A*'s bound to zero with it.
  costs.edgeWeight[edge] = Math.ceil(weight * WEIGHT_SCALE);
  costs.edgeSeconds[edge] = seconds;
  costs.edgeFlags[edge] = fare.flags;
}

function lengthsOfRoads({ arrays: { edgeRoad, edgeMeters }, roadCount }: Network): Float64Array {
  const meters = new Float64Array(roadCount);
  for (let edge = 0; edge < edgeRoad.length; edge++) meters[edgeRoad[edge]] += edgeMeters[edge];
  return meters;
}

function priceTagSets(network: Network, profile: Profile, vehicle: Vehicle, warnings: string[]): Pricing[] {
  const oddSpeeds = new Set<string>();
  const named = Object.keys({ ...profile.changes.speeds, ...profile.changes.weightFactors });
  const unknownClasses = new Set(named.filter((name) => VEHICLES[profile.base].speeds[name] === undefined));
  const pricings = network.tagSets.map((tags): Pricing => {
    if (unknownClasses.size > 0) unknownClasses.delete(roadClassOf(tags) ?? '');
    if (vehicle.kind === 'car' && tags.maxspeed && parseMaxspeed(tags.maxspeed) === undefined && roadClassOf(tags))
      oddSpeeds.add(tags.maxspeed);
    const flags = isRoundabout(tags) ? ROUNDABOUT : 0;
    const forward = fareOf(passageOf(vehicle, tags, 'forward'), flags);
    const backward = vehicle.kind === 'any' ? forward : fareOf(passageOf(vehicle, tags, 'backward'), flags);
    return {
      forward,
      backward,
      rank: rankOf(tags),
      isByRoad: (forward?.roadSeconds ?? backward?.roadSeconds) !== undefined,
    };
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

function fareOf(passage: Passage | undefined, flags: number): Fare | undefined {
  if (!passage) return undefined;
  const { speedKmh, roadSeconds, weightFactor, isEndsOnly, isFerry, isPushed } = passage;
  return {
    speedKmh,
    roadSeconds,
    roadCost: undefined,
    weightFactor,
    flags: flags | (isEndsOnly ? ENDS_ONLY : 0) | (isFerry ? FERRY : 0) | (isPushed ? PUSHED : 0),
  };
}

function priceByFunction(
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
  const [forward, backward] = DIRECTIONS.map((direction, side): Fare | undefined => {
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
  return { forward, backward, rank: builtIn.rank, isByRoad: true };
}
