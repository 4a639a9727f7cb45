import type { Feature, LineString } from 'geojson';
import type { LonLat } from '../geo/sphere.ts';
import type { SourceId } from '../network/network.ts';
import { noRoute } from './explain.ts';
import { type Finder, type FinderOptions, finderFor } from './finder.ts';
import { findItinerary, type Itinerary, snapAll } from './itinerary.ts';
import { stretchesOf } from './legs.ts';
import { lineOf, sourceIdsOf } from './line.ts';
import { reported } from './rounding.ts';
import { type Snap, snapLimitsOf } from './snap.ts';
import { type Step, stepsOf } from './steps.ts';
import type { Terrain } from './terrain.ts';

export interface RouteOptions extends FinderOptions {
  /** How far from a road a point may lie. Default 5000. */
  maxSnapMeters?: number;
  /** Forbids reversing at a via point. Default: on for cars. */
  continueStraight?: boolean;
  /** Adds turn-by-turn steps to each leg. */
  steps?: boolean;
}

export interface Waypoint {
  /** Where on the road the point was put. */
  location: LonLat;
  snapMeters: number;
  /** The nearest road gave no route, so the point was moved to the main part of the network. */
  movedToMainNetwork: boolean;
}

export interface RouteLeg {
  distanceMeters: number;
  durationSeconds: number;
  /** What was minimised: seconds, metres or the user's cost. Unlike the other two, it may hold penalties. */
  weight: number;
  steps?: Step[];
}

export interface RouteProperties extends Omit<RouteLeg, 'steps'> {
  algorithm: Finder['algorithm'];
  waypoints: Waypoint[];
  legs: RouteLeg[];
  /** The ways or features travelled, in order. */
  sourceIds: SourceId[];
  /** What the search cost: the vertices that it settled or, for the genetic algorithm, expanded. */
  settledVertices: number;
}

export type Route = Feature<LineString, RouteProperties>;

export function route(terrain: Terrain, points: unknown, options: RouteOptions): Route {
  const snaps = snapAll(terrain, points, snapLimitsOf(options));
  const finder = finderFor(terrain, options);
  const itinerary = findItinerary(terrain, finder, snaps, options.continueStraight);
  if (typeof itinerary === 'number') throw noRoute(terrain, snaps, itinerary);
  return routeFeature(terrain, itinerary, finder, options.steps);
}

export function waypointOf({ location, meters, isMoved }: Snap): Waypoint {
  return { location, snapMeters: reported(meters), movedToMainNetwork: isMoved };
}

export function routeFeature(
  terrain: Terrain,
  itinerary: Itinerary,
  { algorithm, work }: Pick<Finder, 'algorithm' | 'work'>,
  withSteps = false,
): Route {
  const { weightScale } = terrain.engine.roads;
  const { snaps } = itinerary;
  let meters = 0;
  let seconds = 0;
  let cost = 0;
  const legs = itinerary.legs.map((leg, i) => {
    meters += leg.meters;
    seconds += leg.seconds;
    cost += leg.cost;
    const summary: RouteLeg = {
      distanceMeters: reported(leg.meters),
      durationSeconds: reported(leg.seconds),
      weight: leg.cost / weightScale,
    };
    if (withSteps) summary.steps = stepsOf(terrain, stretchesOf(terrain, leg), snaps[i], snaps[i + 1]);
    return summary;
  });
  return {
    type: 'Feature',
    properties: {
      distanceMeters: reported(meters),
      durationSeconds: reported(seconds),
      weight: cost / weightScale,
      algorithm,
      waypoints: snaps.map(waypointOf),
      legs,
      sourceIds: sourceIdsOf(terrain, itinerary.legs),
      settledVertices: work,
    },
    geometry: { type: 'LineString', coordinates: lineOf(terrain, itinerary) },
  };
}
