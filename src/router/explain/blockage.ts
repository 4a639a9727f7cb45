// Why a profile cannot travel between two points that roads connect: the way that breaks the fewest rules is found,
// and the first rule that it breaks beyond all that the traveller can reach is the cause.
import { formatPosition, type LonLat } from '../../geo/sphere.ts';
import { roadClassOf, type Tags, table } from '../../network/tags.ts';
import { passageOf } from '../../profile/passage.ts';
import { vehicleOf } from '../../profile/profile.ts';
import { BUILT_IN_PROFILES, VEHICLES, type Vehicle } from '../../profile/vehicles.ts';
import type { Snap } from '../snap.ts';
import { approachesTo, departuresFrom, totalsAlongEdge } from '../terminals.ts';
import type { Terrain } from '../terrain.ts';
import { type Cause, type NoRouteReason, roadName } from './cause.ts';
import { barrierBefore, faultOf, leastBlockedPath } from './least-blocked.ts';

const TELLING_KEYS = [
  'access',
  'vehicle',
  'motor_vehicle',
  'motorcar',
  'bicycle',
  'foot',
  'area',
  'construction',
  'maxheight',
  'maxwidth',
  'maxweight',
];

/** Undefined if there is a route from `from` to `to` after all. */
export function blockage(terrain: Terrain, from: Snap, to: Snap): Cause | undefined {
  const isReached = reachedEdges(terrain, from, to);
  if (!isReached) return undefined;
  const { network, engine } = terrain;
  const vehicle = vehicleOf(engine.profile);
  const path = leastBlockedPath(terrain, vehicle, from, to);
  const startsInside = from.spots.every(({ fraction }) => fraction % 1 !== 0);
  const placeOf = (step: number): LonLat =>
    step === 0 && startsInside ? from.location : network.position(network.firstPointOf(path[step]));
  const cause = (reason: NoRouteReason, step: number, found: string): Cause => {
    const text = `${found} at ${formatPosition(placeOf(step))}.${mendOf(terrain, path, reason)}`;
    return { reason, location: placeOf(step), text };
  };

  const next =
    path.findLastIndex(
      (edge, step) => step < path.length - 1 && (isReached[edge] || (step === 0 && !faultOf(terrain, edge))),
    ) + 1;
  const profile = `profile ${engine.profile.name}`;
  for (let step = next; step < path.length; step++) {
    const barrier = step > 0 && barrierBefore(terrain, vehicle, path[step]);
    if (barrier) return cause('barrier', step, `a barrier (${listTags(barrier, ['barrier'])}) stops ${profile}`);
    const fault = faultOf(terrain, path[step]);
    if (!fault) continue;
    const [road, tags] = [roadName(network, path[step] >> 1), network.edgeTags(path[step] >> 1)];
    if (fault === 'closure') return cause(fault, step, `this request's closures shut ${road}`);
    if (fault === 'one-way') return cause(fault, step, `the way there leads against the one-way ${road}`);
    const why = listTags({ ...tags, class: roadClassOf(tags) }, ['class']);
    return cause(fault, step, `the way there takes ${road}, which is closed to ${profile} (${why}),`);
  }
  const turn = next > 0 ? ` from ${roadName(network, path[next - 1] >> 1)}` : '';
  return cause('ban', next, `a turn restriction bans the turn${turn} onto ${roadName(network, path[next] >> 1)}`);
}

function listTags(tags: Tags, first: string[]): string {
  const keys = [...first, ...TELLING_KEYS].filter((key) => tags[key] !== undefined);
  return keys.map((key) => `${key}=${tags[key]?.slice(0, 40)}`).join(', ');
}

/** Marks the directed edges that a traveller can turn onto; undefined if `to` can be reached. */
function reachedEdges(terrain: Terrain, from: Snap, to: Snap): Uint8Array | undefined {
  const { firstArc, head, weight, arcEdge } = terrain.arrays;
  const departures = departuresFrom(terrain, from);
  if (departures.some((departure) => to.spots.some((spot) => totalsAlongEdge(terrain, departure, spot))))
    return undefined;
  const isReached = new Uint8Array(2 * terrain.network.edgeCount);
  const isQueued = new Uint8Array(firstArc.length);
  const queue = departures.map(({ vertex }) => vertex);
  for (const vertex of queue) isQueued[vertex] = 1;
  for (let i = 0; i < queue.length; i++) {
    for (let arc = firstArc[queue[i]]; arc < firstArc[queue[i] + 1]; arc++) {
      if (weight[arc] === Infinity) continue;
      isReached[arcEdge[arc]] = 1;
      if (!isQueued[head[arc]]) queue.push(head[arc]);
      isQueued[head[arc]] = 1;
    }
  }
  return approachesTo(terrain, to).some(({ vertex, cost }) => isQueued[vertex] && cost < Infinity)
    ? undefined
    : isReached;
}

/** The sentence that names what would mend it; empty if nothing would. */
function mendOf(terrain: Terrain, path: number[], reason: NoRouteReason): string {
  const { network, engine } = terrain;
  if (reason === 'closure') return ' Lift that closure, or move the point.';
  if (network.arrays.roadFixedWeight.length > 0) return '';
  const canTravel = (vehicle: Vehicle): boolean =>
    !(vehicle.obeysRestrictions && reason === 'ban') &&
    path.every((edge, step) => {
      const passage = passageOf(vehicle, network.edgeTags(edge >> 1), edge & 1 ? 'backward' : 'forward');
      return passage && !(step > 0 && barrierBefore(terrain, vehicle, edge));
    });
  const names = BUILT_IN_PROFILES.filter((name) => name !== engine.profile.name && canTravel(VEHICLES[name]));
  const options = names.length > 0 ? [`--profile ${names.join(' or ')}`] : [];
  // A class that the profile has no speed for is closed for that reason alone.
  const own = vehicleOf(engine.profile);
  const classes = new Set(path.map((edge) => roadClassOf(network.edgeTags(edge >> 1)) ?? ''));
  const unlisted = [...classes].filter((name) => /^\w+$/.test(name) && own.speeds[name] === undefined);
  const speeds = table({ ...own.speeds, ...Object.fromEntries(unlisted.map((name) => [name, own.otherSpeedKmh])) });
  if (reason === 'closed-road' && unlisted.length > 0 && canTravel({ ...own, speeds })) {
    options.push(`--speeds ${unlisted.map((name) => `${name}=${own.otherSpeedKmh}`).join(',')}`);
  }
  return options.length > 0 ? ` That way is open with ${options.join(', or with ')}.` : '';
}
