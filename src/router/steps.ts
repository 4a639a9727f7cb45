import { bearing, type LonLat } from '../geo/sphere.ts';
import { forEachPointBetween, positionAlong } from '../network/shape.ts';
import { FERRY, PUSHED } from '../profile/road-graph.ts';
import type { Modifier } from './junction.ts';
import { type Stretch, standingAt } from './legs.ts';
import { type ManeuverType, maneuversOf } from './maneuvers.ts';
import { reported } from './rounding.ts';
import type { Snap } from './snap.ts';
import { Streets } from './streets.ts';
import type { Terrain } from './terrain.ts';

/** One instruction, and the way from there to the next. */
export interface Step {
  type: ManeuverType;
  modifier?: Modifier;
  /** Which exit of a roundabout to take, counted from 1. */
  exit?: number;
  location: LonLat;
  /** Whole compass degrees; 0 where there is no before or after. */
  bearingBefore: number;
  bearingAfter: number;
  /** The road to follow; empty if it has no name. */
  name: string;
  ref?: string;
  /** What the signs say. */
  destinations?: string;
  rotaryName?: string;
  mode: 'driving' | 'cycling' | 'pushing bike' | 'walking' | 'ferry' | 'train';
  distanceMeters: number;
  durationSeconds: number;
  coordinates: LonLat[];
}

const MODES = { car: 'driving', bike: 'cycling', foot: 'walking', any: 'driving' } as const;

/** `onStep` sees each step with the stretches that it covers, which are none for the arrival. */
export function stepsOf(
  terrain: Terrain,
  stretches: Stretch[],
  from: Snap,
  to: Snap,
  onStep?: (step: Step, stretches: Stretch[], previous: Stretch | undefined) => void,
): Step[] {
  const { network } = terrain;
  const { edgeMeters } = network.arrays;
  if (stretches.length === 0) stretches.push(standingAt(from));
  const last = stretches.length - 1;
  const maneuvers = maneuversOf(terrain, stretches);
  const streets = Streets.of(terrain.engine);
  const startOf = (at: number): LonLat => {
    if (at === 0 || at > last) return (at === 0 ? from : to).location.slice() as LonLat;
    const { edge, from: fraction } = stretches[at];
    return fraction === 0 ? network.position(network.firstPointOf(edge)) : positionAlong(network, edge, fraction);
  };

  let bearingBefore = 0;
  return maneuvers.map((maneuver, index) => {
    const end = maneuvers[index + 1]?.at ?? maneuver.at;
    const coordinates = [startOf(maneuver.at)];
    const add = (point: number): void => {
      coordinates.push(network.position(point));
    };
    let meters = 0;
    let seconds = 0;
    for (let at = maneuver.at; at < end; at++) {
      const { edge, from: start, to: stop, turnSeconds } = stretches[at];
      meters += (stop - start) * edgeMeters[edge >> 1];
      seconds += turnSeconds + (stop - start) * terrain.arrays.edgeSeconds[edge];
      forEachPointBetween(network, edge, start, stop, add);
      coordinates.push(startOf(at + 1));
    }
    if (coordinates.length === 1) coordinates.push(startOf(maneuver.at));

    const { edge } = stretches[Math.min(maneuver.at, last)];
    const street = streets.along(stretches[maneuver.namedAfter].edge);
    const step: Step = {
      type: maneuver.type,
      modifier: maneuver.modifier,
      exit: maneuver.exit,
      location: startOf(maneuver.at),
      bearingBefore,
      bearingAfter: wholeBearing(coordinates[0], coordinates[1]),
      name: street.name ?? '',
      ref: street.ref,
      destinations: street.destinations,
      rotaryName: maneuver.type === 'rotary' ? streets.along(edge).name : undefined,
      mode: modeOn(terrain, edge),
      distanceMeters: reported(meters),
      durationSeconds: reported(seconds),
      coordinates,
    };
    bearingBefore = wholeBearing(coordinates[coordinates.length - 2], coordinates[coordinates.length - 1]);
    onStep?.(step, stretches.slice(maneuver.at, end), stretches[maneuver.at - 1]);
    return step;
  });
}

function wholeBearing(from: LonLat, to: LonLat): number {
  return Math.round(bearing(from[0], from[1], to[0], to[1])) % 360;
}

function modeOn({ engine, network, arrays }: Terrain, edge: number): Step['mode'] {
  if (arrays.edgeFlags[edge] & FERRY) return network.edgeTags(edge >> 1).route === 'ferry' ? 'ferry' : 'train';
  return arrays.edgeFlags[edge] & PUSHED ? 'pushing bike' : MODES[engine.profile.base];
}
