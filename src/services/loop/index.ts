import type { Feature, LineString } from 'geojson';
import type { ClosureOptions } from '../../engine/closures.ts';
import { type QueryGraph, queryGraphOf } from '../../engine/query-graph.ts';
import { checkNumber, RoutingError } from '../../errors.ts';
import { type EvolutionSettings, evolve, settingsOf } from '../../genetic/evolve.ts';
import { formatMeters, formatPosition } from '../../geo/sphere.ts';
import { reported } from '../../itinerary/rounding.ts';
import { AS_VIA, movedToMain, snapLimitsOf, snapPoint } from '../../snap/snap.ts';
import { type RouteProperties, routeFeature } from '../route/index.ts';
import { LoopSpecies } from './species.ts';

export interface LoopOptions extends Partial<EvolutionSettings>, ClosureOptions {
  /** The length to aim for. */
  distanceMeters: number;
  maxSnapMeters?: number;
  /** Adds turn-by-turn steps. */
  steps?: boolean;
}

export interface LoopProperties extends RouteProperties {
  /** The length that was asked for. */
  targetMeters: number;
  /** How much of the loop runs on road that it has already covered, in either direction. */
  repeatedMeters: number;
}

export type Loop = Feature<LineString, LoopProperties>;

const SETTINGS = { populationSize: 32, stallGenerations: 12, maxGenerations: 40 };
const MAX_METERS = 1_000_000;
/** A loop that misses the length by a greater share is not what was asked for. */
const MAX_ERROR = 0.25;

export function loop({ engine }: QueryGraph, start: unknown, options: LoopOptions): Loop {
  const targetMeters = checkNumber('distanceMeters', options.distanceMeters, 1, MAX_METERS);
  // A crossing by ferry is no part of a run or a ride.
  const queryGraph = queryGraphOf(engine, { ...options, avoid: [options.avoid ?? [], 'ferry'].flat() });
  const snap = movedToMain(queryGraph, snapPoint(queryGraph, start, 0, snapLimitsOf(options)), AS_VIA);
  const species = new LoopSpecies(queryGraph, snap, targetMeters);
  const best = evolve(species, settingsOf(options, SETTINGS))?.best;
  if (!best || Math.abs(best.leg.meters - targetMeters) > MAX_ERROR * targetMeters) {
    const subject = `No round trip of ${formatMeters(targetMeters)} was found from ${formatPosition(snap.location)}`;
    const nearest = best ? `the nearest is ${formatMeters(best.leg.meters)}` : 'no road leads back there';
    const advice = 'Try another length, start or profile, or a larger map.';
    const message = `${subject} for profile ${engine.profile.name}: ${nearest}. ${advice}`;
    throw new RoutingError('NoRoute', message, { point: 0, location: snap.location });
  }
  const itinerary = { snaps: [snap, snap], legs: [best.leg] };
  const route = routeFeature(queryGraph, itinerary, { algorithm: 'genetic', work: species.work }, options.steps);
  return { ...route, properties: { ...route.properties, targetMeters, repeatedMeters: reported(best.repeatedMeters) } };
}
