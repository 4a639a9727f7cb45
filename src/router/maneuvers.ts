// The places on a route where the traveller needs telling something, in OSRM's vocabulary.
import { ROUNDABOUT } from '../profile/road-graph.ts';
import { Junction, type Modifier, type TurnType, type Verdict } from './junction.ts';
import type { Stretch } from './legs.ts';
import type { Terrain } from './terrain.ts';

export type ManeuverType = TurnType | 'depart' | 'arrive' | `${'' | 'exit '}${'roundabout' | 'rotary'}`;

export interface Maneuver {
  type: ManeuverType;
  modifier: Modifier | undefined;
  /** The stretch that it leads onto. */
  at: number;
  /** The stretch whose road it is named after: for a roundabout, the one that leaves it. */
  namedAfter: number;
  exit: number | undefined;
}

/** For each state of the roads, by the edge that arrives: one more than an exit known to need no word, or 0. */
const silentExitsByWeights = new WeakMap<Float64Array, Uint32Array>();

/** From departure to arrival. */
export function maneuversOf(terrain: Terrain, stretches: readonly Stretch[]): Maneuver[] {
  const { edgeFlags, edgeWeight } = terrain.arrays;
  const silentExits = silentExitsByWeights.get(edgeWeight) ?? new Uint32Array(edgeWeight.length);
  silentExitsByWeights.set(edgeWeight, silentExits);
  const junction = new Junction(terrain);
  const maneuvers: Maneuver[] = [{ type: 'depart', modifier: undefined, at: 0, namedAfter: 0, exit: undefined }];
  let roundabout: Maneuver | undefined;
  let exitsPassed = 0;
  let announced = junction.streets.along(stretches[0].edge);
  for (let at = 1; at < stretches.length; at++) {
    const arrival = stretches[at - 1].edge;
    const exit = stretches[at].edge;
    if (silentExits[arrival] === exit + 1) continue;
    const wasCircling = edgeFlags[arrival] & ROUNDABOUT;
    const isCircling = edgeFlags[exit] & ROUNDABOUT;
    junction.moveTo(arrival, exit);
    if (wasCircling && isCircling) {
      if (junction.branches.some((branch) => !(edgeFlags[branch] & ROUNDABOUT))) exitsPassed++;
      continue;
    }
    let verdict: Verdict<ManeuverType> | undefined;
    if (wasCircling || isCircling) {
      const kind = junction.streets.along(isCircling ? exit : arrival).name ? 'rotary' : 'roundabout';
      verdict = [isCircling ? kind : `exit ${kind}`, junction.modifier()];
    } else verdict = junction.judge(announced);
    if (!verdict) {
      if (junction.bringsNoNewName()) silentExits[arrival] = exit + 1;
      continue;
    }

    const maneuver: Maneuver = { type: verdict[0], modifier: verdict[1], at, namedAfter: at, exit: undefined };
    if (wasCircling && roundabout) {
      roundabout.exit = maneuver.exit = exitsPassed + 1;
      roundabout.namedAfter = at;
    }
    roundabout = isCircling ? maneuver : undefined;
    exitsPassed = 0;
    announced = junction.streets.along(exit);
    maneuvers.push(maneuver);
  }
  const at = stretches.length;
  maneuvers.push({ type: 'arrive', modifier: undefined, at, namedAfter: at - 1, exit: undefined });
  return maneuvers;
}
