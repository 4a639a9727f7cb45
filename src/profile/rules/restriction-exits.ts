// OSM wants ways split at a restriction's via node. Where one runs through it, only the value tells which half is meant.
import { turnAngle } from '../../geo/sphere.ts';
import { edgeOf, reverseOf } from '../../network/directed-edge.ts';
import type { Network, Restriction } from '../../network/network.ts';
import { exitBearing } from '../bearings.ts';
import type { EdgeCosts } from '../edge-costs.ts';

const ANGLES = Object.entries({ left_turn: -90, right_turn: 90, straight_on: 0, u_turn: 180 });
/** A turn that is further than this from the named angle is some other turn. */
const TOLERANCE_DEGREES = 90;

/** The exits that `value` bans or demands; none if it is about those who come along the other half of `from`. */
export function exitsMeant(network: Network, costs: EdgeCosts, { path, exits }: Restriction, value: string): number[] {
  const angle = ANGLES.find(([name]) => value.endsWith(name))?.[1];
  const back = reverseOf(path[0]);
  if (angle === undefined || exits.includes(back)) return exits;
  const misfit = (from: number, exit: number): number => {
    const heading = (exitBearing(network, costs, from) + 180 + angle + 360) % 360;
    return Math.abs(turnAngle(heading, exitBearing(network, costs, exit)));
  };
  const bestFrom = (from: number): number => exits.reduce((a, b) => (misfit(from, b) < misfit(from, a) ? b : a));
  const fits = (from: number): boolean => misfit(from, bestFrom(from)) < TOLERANCE_DEGREES;
  const { edgeRoad, origin } = network.arrays;
  const otherHalf = network
    .exitsOf(origin[back])
    .find((exit) => exit !== back && !exits.includes(exit) && edgeRoad[edgeOf(exit)] === edgeRoad[edgeOf(back)]);
  const canComeBy = (half: number): boolean => costs.edgeWeight[reverseOf(half)] < Infinity;
  if (otherHalf !== undefined && canComeBy(otherHalf) && !fits(back) && fits(otherHalf)) return [];
  return exits.length > 1 && fits(back) ? [bestFrom(back)] : exits;
}
