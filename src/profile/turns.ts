import { turnAngle } from '../geo/sphere.ts';
import { edgeOf, isBackward, reverseOf } from '../network/directed-edge.ts';
import type { Network } from '../network/network.ts';
import type { Tags } from '../network/tags.ts';
import { isBarrier } from './access.ts';
import type { Bans } from './bans.ts';
import { exitBearing } from './bearings.ts';
import type { EdgeCosts } from './edge-costs.ts';
import { DESTINATION_ONLY, FERRY } from './road-graph.ts';
import type { Vehicle } from './vehicles.ts';

/** Turning across oncoming traffic costs a little more than turning away from it. */
const SIDE_BIAS = 1.075;
const HAIRPIN_DEGREES = 135;
const NO_TAGS: Tags = {};

/** The time that a turn takes at a junction of three or more roads. `angle` is in degrees, right positive. */
export function turnSecondsFor({ turnSeconds, drivingSide }: Vehicle, angle: number): number {
  const bias = angle >= 0 === (drivingSide === 'right') ? SIDE_BIAS : 1 / SIDE_BIAS;
  return turnSeconds / (1 + Math.exp(6.5 * bias - ((13 / bias) * Math.abs(angle)) / 180));
}

/** Where a divided road's two sides meet, swinging from one into the other is a U-turn too. */
export function entersOppositeCarriageway(
  network: Network,
  { edgeWeight }: Pick<EdgeCosts, 'edgeWeight'>,
  arrival: number,
  exit: number,
  angle: number,
): boolean {
  if (
    Math.abs(angle) < HAIRPIN_DEGREES ||
    edgeWeight[reverseOf(arrival)] < Infinity ||
    edgeWeight[reverseOf(exit)] < Infinity
  )
    return false;
  const [before, after] = [network.edgeTags(edgeOf(arrival)), network.edgeTags(edgeOf(exit))];
  const name = before.name ?? before.ref;
  return name !== undefined && name === (after.name ?? after.ref) && before.highway === after.highway;
}

/** Which turns a vehicle may make at one junction at a time, turn restrictions apart, and how long they take. */
export class JunctionTurns {
  readonly paysForTurns: boolean;
  private readonly network: Network;
  private readonly vehicle: Vehicle;
  private readonly costs: EdgeCosts;
  private readonly bans: Bans;
  private readonly uTurnSeconds: number;
  private readonly bearings: Float32Array;
  private firstExit = 0;
  private endExit = 0;
  private tags = NO_TAGS;
  private isBarrier = false;
  private roadCount = 0;
  private twoWayCount = 0;
  private destinationOnlyMix = 0;

  constructor(network: Network, vehicle: Vehicle, costs: EdgeCosts, bans: Bans) {
    this.network = network;
    this.vehicle = vehicle;
    this.costs = costs;
    this.bans = bans;
    this.paysForTurns =
      vehicle.kind === 'car' || vehicle.turnSeconds + vehicle.uTurnSeconds + vehicle.signalSeconds > 0;
    this.uTurnSeconds = vehicle.uTurnSeconds + turnSecondsFor(vehicle, vehicle.drivingSide === 'right' ? -180 : 180);
    this.bearings = new Float32Array(vehicle.turnSeconds > 0 ? 2 * network.edgeCount : 0).fill(-1);
  }

  moveTo(junction: number): void {
    const { exits, junctionFirstExit, junctionTags } = this.network.arrays;
    const { edgeWeight, edgeFlags } = this.costs;
    this.firstExit = junctionFirstExit[junction];
    this.endExit = junctionFirstExit[junction + 1];
    this.tags = junctionTags[junction] === 0 ? NO_TAGS : this.network.tagSets.get(junctionTags[junction]);
    this.isBarrier = this.tags !== NO_TAGS && isBarrier(this.vehicle, this.tags);
    let roadCount = 0;
    let twoWayCount = 0;
    let destinationOnlyMix = 0;
    for (let at = this.firstExit, end = this.endExit; at < end; at++) {
      const exit = exits[at];
      const canLeave = edgeWeight[exit] < Infinity;
      const canArrive = edgeWeight[reverseOf(exit)] < Infinity;
      if (canLeave || canArrive) roadCount++;
      if (canLeave && canArrive) twoWayCount++;
      if (canLeave && edgeFlags[exit] & DESTINATION_ONLY) destinationOnlyMix |= 1;
      if (canArrive && !(edgeFlags[reverseOf(exit)] & DESTINATION_ONLY)) destinationOnlyMix |= 2;
    }
    this.roadCount = roadCount;
    this.twoWayCount = twoWayCount;
    this.destinationOnlyMix = destinationOnlyMix;
  }

  get isUsed(): boolean {
    return this.roadCount > 0;
  }

  /** Whether what may be done here, or its cost, depends on the edge that one arrives by. */
  get dependsOnArrival(): boolean {
    return this.paysForTurns || this.isBarrier || this.destinationOnlyMix === 3;
  }

  allows(arrival: number, exit: number): boolean {
    if (exit !== reverseOf(arrival)) return !this.isBarrier;
    // Free U-turns would let a car dodge every ban.
    return this.vehicle.kind !== 'car' || this.isBarrier || this.twoWayCount <= 1 || this.exitCount(arrival) === 1;
  }

  seconds(arrival: number, exit: number): number {
    if (!this.paysForTurns) return 0;
    const { vehicle, tags } = this;
    const isSignalled =
      tags.highway === 'traffic_signals' &&
      tags['traffic_signals:direction'] !== (isBackward(arrival) ? 'forward' : 'backward');
    const wait = isSignalled ? vehicle.signalSeconds : 0;
    if (exit === reverseOf(arrival)) return wait + this.uTurnSeconds;
    const boardsOrLands = (this.costs.edgeFlags[arrival] ^ this.costs.edgeFlags[exit]) & FERRY;
    if (vehicle.turnSeconds === 0 || (this.roadCount < 3 && !boardsOrLands)) return wait;
    const angle = turnAngle((this.bearing(reverseOf(arrival)) + 180) % 360, this.bearing(exit));
    const isUTurn = entersOppositeCarriageway(this.network, this.costs, arrival, exit, angle);
    return wait + (isUTurn ? this.uTurnSeconds : turnSecondsFor(vehicle, angle));
  }

  private exitCount(arrival: number): number {
    const history = this.bans.after(undefined, arrival);
    let count = 0;
    for (let at = this.firstExit; at < this.endExit; at++) {
      const exit = this.network.arrays.exits[at];
      if (this.costs.edgeWeight[exit] < Infinity && !history?.next.get(exit)?.isBanned) count++;
    }
    return count;
  }

  private bearing(exit: number): number {
    if (this.bearings[exit] < 0) this.bearings[exit] = exitBearing(this.network, this.costs, exit);
    return this.bearings[exit];
  }
}
