// Decides at each junction of a route whether the traveller needs telling, and what, in OSRM's vocabulary.
import { turnAngle } from '../geo/sphere.ts';
import { rankOf, type Tags } from '../network/tags.ts';
import { exitBearing } from '../profile/bearings.ts';
import { FERRY, PUSHED, ROUNDABOUT } from '../profile/road-graph.ts';
import { entersOppositeCarriageway } from '../profile/turns.ts';
import type { Stretch } from './legs.ts';
import type { Terrain } from './terrain.ts';

export type ManeuverType =
  | 'depart'
  | 'arrive'
  | 'turn'
  | 'continue'
  | 'new name'
  | 'end of road'
  | 'fork'
  | 'merge'
  | 'on ramp'
  | 'off ramp'
  | 'roundabout'
  | 'rotary'
  | 'exit roundabout'
  | 'exit rotary'
  | 'notification';

export type Modifier = 'uturn' | 'straight' | `${'sharp ' | '' | 'slight '}${'left' | 'right'}`;

export interface Maneuver {
  type: ManeuverType;
  modifier?: Modifier;
  /** The stretch that it leads onto. */
  at: number;
  /** The stretch whose road it is named after: for a roundabout, the one that leaves it. */
  namedAfter: number;
  exit?: number;
}

type Verdict = [ManeuverType, Modifier] | undefined;

interface Branch {
  angle: number;
  tags: Tags;
}

const STRAIGHT_DEGREES = 20;
const AHEAD_DEGREES = 45;
const BEND_DEGREES = 100;

/** The manoeuvres between departure and arrival. */
export function maneuversOf(terrain: Terrain, stretches: readonly Stretch[]): Maneuver[] {
  const { network } = terrain;
  const { edgeFlags } = terrain.arrays;
  const maneuvers: Maneuver[] = [];
  let roundabout: Maneuver | undefined;
  let exitsPassed = 0;
  let announced = network.edgeTags(stretches[0].edge >> 1);
  for (let at = 1; at < stretches.length; at++) {
    const arrival = stretches[at - 1].edge;
    const exit = stretches[at].edge;
    const tags = network.edgeTags(exit >> 1);
    const wasCircling = edgeFlags[arrival] & ROUNDABOUT;
    const isCircling = edgeFlags[exit] & ROUNDABOUT;
    if (wasCircling && isCircling) {
      if (otherExits(terrain, arrival, exit).some((other) => !(edgeFlags[other] & ROUNDABOUT))) exitsPassed++;
      continue;
    }
    let verdict: Verdict;
    if (wasCircling || isCircling) {
      const kind = network.edgeTags((isCircling ? exit : arrival) >> 1).name ? 'rotary' : 'roundabout';
      verdict = [isCircling ? kind : `exit ${kind}`, modifierFor(angleOf(terrain, arrival, exit))];
    } else verdict = judge(terrain, arrival, exit, announced);
    if (!verdict) continue;

    const maneuver: Maneuver = { type: verdict[0], modifier: verdict[1], at, namedAfter: at, exit: undefined };
    if (wasCircling && roundabout) {
      roundabout.exit = maneuver.exit = exitsPassed + 1;
      roundabout.namedAfter = at;
    }
    roundabout = isCircling ? maneuver : undefined;
    exitsPassed = 0;
    announced = tags;
    maneuvers.push(maneuver);
  }
  return maneuvers;
}

function judge(terrain: Terrain, arrival: number, exit: number, announced: Tags): Verdict {
  const { network, arrays } = terrain;
  if (exit === (arrival ^ 1)) return ['continue', 'uturn'];
  const before = network.edgeTags(arrival >> 1);
  const tags = network.edgeTags(exit >> 1);
  const changesMode = (arrays.edgeFlags[arrival] ^ arrays.edgeFlags[exit]) & (FERRY | PUSHED);
  const isRenamed = (tags.name ?? tags.ref) !== undefined && !isSameStreet(announced, tags);
  const joinsHighway = isRamp(before) && isHighway(tags);
  const others = otherExits(terrain, arrival, exit);
  if (others.length === 0 && !changesMode && !isRenamed && !joinsHighway) return undefined;

  const back = exitBearing(network, arrays, arrival ^ 1);
  const angleTo = (edge: number): number => turnAngle((back + 180) % 360, exitBearing(network, arrays, edge));
  const angle = angleTo(exit);
  const modifier = modifierFor(angle);
  if (entersOppositeCarriageway(network, arrays, arrival, exit, angle)) return ['continue', 'uturn'];
  if (joinsHighway) {
    const isMainLine = (edge: number): boolean =>
      edge !== exit && arrays.edgeWeight[edge ^ 1] < Infinity && isHighway(network.edgeTags(edge >> 1));
    const mainLine = network.exitsOf(network.destinationOf(arrival)).find(isMainLine);
    if (mainLine !== undefined && Math.abs(angle) < AHEAD_DEGREES)
      return ['merge', angleTo(mainLine) < 0 ? 'slight left' : 'slight right'];
  }

  const branches = others.map((edge) => ({ angle: angleTo(edge), tags: network.edgeTags(edge >> 1) }));
  const ahead = branches.filter((branch) => Math.abs(branch.angle) < AHEAD_DEGREES);
  const keepBeside = (branch: Branch): Modifier => (angle < branch.angle ? 'slight left' : 'slight right');
  if (isRamp(tags) && !isRamp(before) && branches.length > 0) {
    const side = ahead.length > 0 && Math.abs(angle) < AHEAD_DEGREES ? keepBeside(ahead[0]) : modifier;
    return [isHighway(before) ? 'off ramp' : 'on ramp', side];
  }

  // A rival is a branch that the traveller could take for the way on.
  const keepsStreet = isSameStreet(before, tags);
  const rivals = branches.filter((branch) => !isMinorBeside(branch.tags, tags) || isSameStreet(before, branch.tags));
  const twin = rivals.find((rival) => ahead.includes(rival) && (!keepsStreet || isSameStreet(before, rival.tags)));
  if (twin && Math.abs(angle) < AHEAD_DEGREES && !isMinorBeside(tags, twin.tags) && !isMinorBeside(twin.tags, tags)) {
    const isClearlyStraighter = Math.abs(angle) < STRAIGHT_DEGREES / 2 && Math.abs(twin.angle) > 1.5 * STRAIGHT_DEGREES;
    if (!isClearlyStraighter) return ['fork', keepBeside(twin)];
  }
  const isStraightest = rivals.every(
    (rival) => Math.abs(rival.angle) > Math.abs(angle) || (keepsStreet && Math.abs(angle) < STRAIGHT_DEGREES),
  );
  const isMereBend =
    rivals.length === 0 && (branches.length === 0 ? !isRenamed : keepsStreet && Math.abs(angle) < BEND_DEGREES);
  const leavesMainRoad = rivals.some(
    (rival) => isMinorBeside(tags, rival.tags) && (ahead.includes(rival) || isSameStreet(before, rival.tags)),
  );
  const isPlainWayOn = isMereBend || (Math.abs(angle) < AHEAD_DEGREES && isStraightest && !leavesMainRoad);
  if (isPlainWayOn || !hasThirdRoad(terrain, arrival, exit)) {
    if (changesMode) return ['notification', modifier];
    return isRenamed ? ['new name', modifier] : undefined;
  }
  if (keepsStreet && tags.name !== undefined) return ['continue', modifier];
  const isTee =
    ahead.length === 0 && Math.abs(angle) > AHEAD_DEGREES && branches.some((branch) => branch.angle * angle < 0);
  return [isTee ? 'end of road' : 'turn', modifier];
}

/** The open exits at the end of `arrival`, other than the one taken and the way back. */
function otherExits({ network, arrays }: Terrain, arrival: number, exit: number): number[] {
  const { exits, junctionFirstExit } = network.arrays;
  const junction = network.destinationOf(arrival);
  const others: number[] = [];
  for (let at = junctionFirstExit[junction]; at < junctionFirstExit[junction + 1]; at++) {
    const other = exits[at];
    if (other !== exit && other !== (arrival ^ 1) && arrays.edgeWeight[other] < Infinity) others.push(other);
  }
  return others;
}

function hasThirdRoad({ network, arrays: { edgeWeight } }: Terrain, arrival: number, exit: number): boolean {
  const isThird = (edge: number): boolean =>
    edge !== exit && edge !== (arrival ^ 1) && Math.min(edgeWeight[edge], edgeWeight[edge ^ 1]) < Infinity;
  return network.exitsOf(network.destinationOf(arrival)).some(isThird);
}

function angleOf({ network, arrays }: Terrain, arrival: number, exit: number): number {
  return turnAngle((exitBearing(network, arrays, arrival ^ 1) + 180) % 360, exitBearing(network, arrays, exit));
}

function modifierFor(angle: number): Modifier {
  const size = Math.abs(angle);
  if (size < STRAIGHT_DEGREES) return 'straight';
  if (angle < 0) return size < AHEAD_DEGREES ? 'slight left' : size < 125 ? 'left' : 'sharp left';
  return size < AHEAD_DEGREES ? 'slight right' : size < 125 ? 'right' : 'sharp right';
}

/** Roads without names count as one street when they are of one class. */
function isSameStreet(a: Tags, b: Tags): boolean {
  if (a.name !== undefined && b.name !== undefined) return a.name === b.name;
  if (a.ref !== undefined && b.ref !== undefined) return a.ref === b.ref;
  return (a.name ?? a.ref ?? b.name ?? b.ref) === undefined && a.highway === b.highway;
}

/** Whether nobody would mistake a road for the continuation of one like `other`. */
function isMinorBeside(tags: Tags, other: Tags): boolean {
  const [rank, otherRank] = [rankOf(tags), rankOf(other)];
  return (isRamp(tags) && isHighway(other)) || rank + (rank < 2 ? 1 : 2) <= otherRank;
}

function isHighway({ highway }: Tags): boolean {
  return highway === 'motorway' || highway === 'trunk';
}

function isRamp({ highway }: Tags): boolean {
  return highway === 'motorway_link' || highway === 'trunk_link';
}
