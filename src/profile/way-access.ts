// How a vehicle travels along a road in one direction.
import { isFerry, isRoadLine, roadClassOf, type Tags, table } from '../network/tags.ts';
import { accessOf, type Direction, firstValue, isAgainstOneway, isRoundabout, isTooLarge } from './access.ts';
import { parseDuration, parseMaxspeed, parseMeters } from './values.ts';
import { VEHICLES, type Vehicle } from './vehicles.ts';

export interface WayAccess {
  speedKmh: number;
  /** The tagged time for the whole road, which then counts instead of the speed. */
  roadSeconds?: number;
  /** Multiplies the weight, and never the duration. */
  weightFactor: number;
  isDestinationOnly: boolean;
  isPushed: boolean;
  isFerry: boolean;
}

/** Drivers average this share of a tagged limit. */
const LIMIT_SHARE = 0.8;
const MAXSPEED_KEYS = ['maxspeed:advisory', 'maxspeed', 'source:maxspeed', 'maxspeed:type'];
/** Written by importers for sources that give the km/h actually driven. */
const DRIVEN_SPEED_KEYS = ['wayloom:speed'];
const MOVABLE_BRIDGE_KMH = 5;
/** Below this width two cars cannot pass. */
const NARROW_METERS = 4;
const PUSHING_KMH = 4;
const PUSHING_ON_STEPS_KMH = 2;
const UNBUILT = ['construction', 'proposed', 'abandoned', 'razed'];
const MINOR_WORKS = ['no', 'widening', 'minor'];
const SERVICE_FACTORS = table({ alley: 2, driveway: 2, parking: 2, parking_aisle: 2, 'drive-through': 2 });

/** Undefined where the road is closed to the vehicle in this direction. */
export function wayAccessOf(vehicle: Vehicle, tags: Tags, direction: Direction): WayAccess | undefined {
  const roadClass = roadClassOf(tags) ?? '';
  if (vehicle.kind === 'any') {
    const speedKmh = vehicle.speeds[roadClass] ?? (isRoadLine(tags) ? vehicle.otherSpeedKmh : 0);
    return finish(vehicle, tags, roadClass, speedKmh);
  }
  if (isOutOfUse(vehicle, tags, roadClass) || vehicle.speeds[roadClass] === 0) return undefined;
  const wayAccess = ownWayAccess(vehicle, tags, roadClass, direction);
  return vehicle.kind === 'bike' && (!wayAccess || tags.bicycle === 'dismount')
    ? pushedWayAccess(vehicle, tags, roadClass, direction, wayAccess !== undefined)
    : wayAccess;
}

function isOutOfUse(vehicle: Vehicle, tags: Tags, roadClass: string): boolean {
  if (UNBUILT.includes(roadClass) || tags.impassable === 'yes' || tags.status === 'impassable') return true;
  if (vehicle.kind !== 'car') return false;
  const isBeingRebuilt = tags.construction !== undefined && !MINOR_WORKS.includes(tags.construction);
  return isBeingRebuilt || tags.area === 'yes' || tags.service === 'emergency_access';
}

function ownWayAccess(vehicle: Vehicle, tags: Tags, roadClass: string, direction: Direction): WayAccess | undefined {
  const access = accessOf(vehicle, tags, direction);
  if (access === 'closed' || isAgainstOneway(vehicle, tags, direction) || isTooLarge(vehicle, tags, direction))
    return undefined;
  const isNamed = access !== 'unstated' && firstValue(tags, vehicle.modes, direction) !== undefined;
  const isCar = vehicle.kind === 'car';
  let speedKmh = vehicle.speeds[roadClass];
  if (speedKmh === undefined) {
    // A general access=yes on a motorway or a footway is no invitation to walk or cycle there.
    if (isCar ? access !== 'open' : !isNamed || roadClass === 'steps') return undefined;
    speedKmh = vehicle.otherSpeedKmh;
  }
  if (isCar ? isFootFerry(tags) && access === 'unstated' : !isNamed && isMeantForOthers(vehicle, tags))
    return undefined;

  if (isCar) {
    if (tags.bridge === 'movable') speedKmh = MOVABLE_BRIDGE_KMH;
    const limit = firstValue(tags, MAXSPEED_KEYS, direction);
    speedKmh = LIMIT_SHARE * ((limit && parseMaxspeed(limit)) || 0) || speedKmh;
    const driven = Number(firstValue(tags, DRIVEN_SPEED_KEYS, direction));
    if (driven > 0 && driven < Infinity) speedKmh = driven;
  }
  const wayAccess = finish(vehicle, tags, roadClass, speedKmh);
  if (!wayAccess) return undefined;
  if (wayAccess.isFerry) wayAccess.roadSeconds = parseDuration(tags.duration ?? '') || undefined;
  wayAccess.isDestinationOnly = access === 'destinationOnly' || (isCar && tags.hov === 'designated');
  if (isCar) wayAccess.weightFactor *= awkwardness(vehicle, tags, direction);
  return wayAccess;
}

/** A rider may push wherever walking is allowed, unless bicycles themselves are banned. */
function pushedWayAccess(
  vehicle: Vehicle,
  tags: Tags,
  roadClass: string,
  direction: Direction,
  isAdmitted: boolean,
): WayAccess | undefined {
  if (!isAdmitted) {
    const isBanned = accessOf(vehicle, { ...tags, vehicle: undefined }, direction) === 'closed';
    const hasOwnTrack = isMeantForOthers(vehicle, tags);
    if (isBanned || hasOwnTrack || isRoundabout(tags) || isFerry(tags)) return undefined;
    if (roadClass !== 'cycleway' && !ownWayAccess(VEHICLES.foot, tags, roadClass, direction)) return undefined;
  }
  const wayAccess = finish(vehicle, tags, roadClass, roadClass === 'steps' ? PUSHING_ON_STEPS_KMH : PUSHING_KMH);
  if (!wayAccess) return undefined;
  if (wayAccess.isFerry) return ownWayAccess(vehicle, tags, roadClass, direction);
  return {
    ...wayAccess,
    isPushed: true,
    isDestinationOnly: accessOf(VEHICLES.foot, tags, direction) === 'destinationOnly',
  };
}

function finish(vehicle: Vehicle, tags: Tags, roadClass: string, freeSpeedKmh: number): WayAccess | undefined {
  const speedKmh = Math.min(
    freeSpeedKmh,
    vehicle.maxSpeedKmh,
    vehicle.surfaceSpeeds[tags.surface ?? ''] ?? Infinity,
    vehicle.conditionSpeeds[tags.tracktype ?? ''] ?? Infinity,
    vehicle.conditionSpeeds[tags.smoothness ?? ''] ?? Infinity,
  );
  if (speedKmh === 0) return undefined;
  const weightFactor = vehicle.weightFactors[roadClass] ?? 1;
  return {
    speedKmh,
    roadSeconds: undefined,
    weightFactor,
    isDestinationOnly: false,
    isPushed: false,
    isFerry: isFerry(tags),
  };
}

/** A ferry that names walkers or cyclists, and no vehicle, is taken to carry no cars. */
function isFootFerry(tags: Tags): boolean {
  return isFerry(tags) && tags.hgv !== 'yes' && (tags.foot !== undefined || tags.bicycle !== undefined);
}

/** A motor road, or one whose pavement or cycle track is mapped as a way of its own. */
function isMeantForOthers(vehicle: Vehicle, tags: Tags): boolean {
  const key = vehicle.kind === 'foot' ? 'sidewalk' : 'cycleway';
  return tags.motorroad === 'yes' || (tags[key] ?? tags[`${key}:both`]) === 'separate';
}

/** How much more than its time a road counts for a driver. */
function awkwardness(vehicle: Vehicle, tags: Tags, direction: Direction): number {
  const isTwoWay = (): boolean => !isAgainstOneway(vehicle, tags, direction === 'forward' ? 'backward' : 'forward');
  const width = tags.width === undefined ? undefined : parseMeters(tags.width);
  const isNarrow = (width || Infinity) < NARROW_METERS || (tags.lanes === '1' && isTwoWay());
  return Math.max(
    SERVICE_FACTORS[tags.service ?? ''] ?? 1,
    isNarrow ? 2 : 1,
    tags.oneway === 'alternating' ? 2.5 : 1,
    tags.side_road === 'yes' || tags.side_road === 'rotary' ? 1.25 : 1,
  );
}
