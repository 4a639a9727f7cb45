import { checkNumber, invalidInput, quote } from '../errors.ts';
import type { Network } from '../network/network.ts';
import { rankOf, roadClassOf, type Tags } from '../network/tags.ts';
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

interface Pricing {
  passages: Array<(Passage & { roadCost?: number }) | undefined>;
  rank: number;
  isRoundabout: boolean;
}

const DIRECTIONS: readonly Direction[] = ['forward', 'backward'];
const KMH_PER_METER_PER_SECOND = 3.6;
/** Keeps a route's total, in millionths, far inside the range of doubles. */
const MAX_ROAD_COST = 1e100;

/** Prices every edge in both directions. */
export function edgeCostsOf(network: Network, profile: Profile, vehicle: Vehicle): EdgeCosts {
  const { edgeRoad, edgeMeters, roadTags, roadFixedWeight } = network.arrays;
  const edgeWeight = new Float64Array(2 * network.edgeCount).fill(Infinity);
  const edgeSeconds = new Float64Array(2 * network.edgeCount);
  const edgeFlags = new Uint8Array(2 * network.edgeCount);
  const rank = new Uint8Array(network.edgeCount);
  const roadMeters = new Float64Array(network.roadCount);
  for (let edge = 0; edge < network.edgeCount; edge++) roadMeters[edgeRoad[edge]] += edgeMeters[edge];

  const oddSpeeds = new Set<string>();
  const named = Object.keys({ ...profile.changes.speeds, ...profile.changes.weightFactors });
  const unknownClasses = new Set(named.filter((name) => VEHICLES[profile.base].speeds[name] === undefined));
  const byTagSet = new Array<Pricing | undefined>(network.tagSets.length);
  const priceTags = (tags: Tags): Pricing => {
    if (unknownClasses.size > 0) unknownClasses.delete(roadClassOf(tags) ?? '');
    if (vehicle.kind === 'car' && tags.maxspeed && parseMaxspeed(tags.maxspeed) === undefined)
      oddSpeeds.add(tags.maxspeed);
    return {
      passages: DIRECTIONS.map((direction) => passageOf(vehicle, tags, direction)),
      rank: rankOf(tags),
      isRoundabout: isRoundabout(tags),
    };
  };

  let pricing: Pricing = { passages: [], rank: 0, isRoundabout: false };
  for (let edge = 0; edge < network.edgeCount; edge++) {
    const road = edgeRoad[edge];
    if (edge === 0 || road !== edgeRoad[edge - 1]) {
      pricing = byTagSet[roadTags[road]] ??= priceTags(network.tagSets.parse(roadTags[road]));
      if (profile.road) pricing = priceByFunction(network, profile, road, roadMeters[road], pricing);
    }
    rank[edge] = pricing.rank;
    const meters = edgeMeters[edge];
    const share = roadMeters[road] > 0 ? meters / roadMeters[road] : 1;
    if (roadFixedWeight.length > 0) {
      edgeWeight[2 * edge] = roadFixedWeight[road];
      edgeSeconds[2 * edge] =
        (meters * KMH_PER_METER_PER_SECOND) / (pricing.passages[0]?.speedKmh ?? VEHICLES.any.otherSpeedKmh);
      continue;
    }
    for (let side = 0; side < 2; side++) {
      const passage = pricing.passages[side];
      if (!passage) continue;
      const { roadSeconds, roadCost, speedKmh, weightFactor } = passage;
      const seconds = roadSeconds === undefined ? (meters * KMH_PER_METER_PER_SECOND) / speedKmh : roadSeconds * share;
      let weight = profile.minimize === 'time' ? seconds * weightFactor : meters;
      if (roadCost !== undefined) weight = roadCost * share;
      // Rounded up: one tiny edge rounded down to zero would take A*'s bound to zero with it.
      edgeWeight[2 * edge + side] = Math.ceil(weight * WEIGHT_SCALE);
      edgeSeconds[2 * edge + side] = seconds;
      edgeFlags[2 * edge + side] =
        (passage.isEndsOnly ? ENDS_ONLY : 0) |
        (passage.isFerry ? FERRY : 0) |
        (passage.isPushed ? PUSHED : 0) |
        (pricing.isRoundabout ? ROUNDABOUT : 0);
    }
  }
  const examples = (values: Set<string>): string => [...values].slice(0, 3).map(quote).join(', ');
  const warnings: string[] = [];
  if (oddSpeeds.size > 0) {
    warnings.push(
      `maxspeed values not understood: ${oddSpeeds.size} (${examples(oddSpeeds)}). Those roads take their class speed.`,
    );
  }
  if (unknownClasses.size > 0)
    warnings.push(`The profile names classes that no road of this map has: ${examples(unknownClasses)}.`);
  return { edgeWeight, edgeSeconds, edgeFlags, rank, warnings };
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
  const passages = DIRECTIONS.map((direction, side) => {
    const own = (isDirected ? Reflect.get(answer, direction) : answer) as RoadCost;
    if (own === undefined) return builtIn.passages[side];
    if (own === null || own === false) return undefined;
    const subject = `feature ${quote(id)}`;
    if (typeof own !== 'object' || (own.speedKmh === undefined && own.cost === undefined)) {
      const expected = '{ speedKmh }, { cost }, { forward, backward }, or null for a closed road';
      const found = typeof own === 'object' ? 'neither a speed nor a cost' : quote(own);
      throw invalidInput(`The profile's function gave ${found} for ${subject}; expected ${expected}.`);
    }
    // One answer for both directions prices a one-way street; it does not open it.
    const base = builtIn.passages[side];
    if (!base && !isDirected && builtIn.passages[1 - side]) return undefined;
    const { speedKmh = base?.speedKmh ?? VEHICLES[profile.base].otherSpeedKmh, cost } = own;
    if (checkNumber(`The speed of ${subject}`, speedKmh, 0, Number.MAX_VALUE) === 0 || cost === Infinity)
      return undefined;
    return {
      ...(base ?? { weightFactor: 1, isEndsOnly: false, isPushed: false, isFerry: false }),
      speedKmh,
      roadSeconds: own.speedKmh === undefined ? base?.roadSeconds : undefined,
      roadCost: cost === undefined ? undefined : checkNumber(`The cost of ${subject}`, cost, 0, MAX_ROAD_COST),
    };
  });
  return { ...builtIn, passages };
}
