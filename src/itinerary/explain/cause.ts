import { type Message, quote } from '../../errors.ts';
import type { LonLat } from '../../geo/sphere.ts';
import type { Network } from '../../network/network.ts';

export type NoRouteReason =
  | 'gap'
  | 'crossing'
  | 'island'
  | 'one-way'
  | 'barrier'
  | 'ban'
  | 'closed-road'
  | 'closure'
  | 'via'
  | 'approach'
  | 'time';

/** Why there is no route. */
export interface Cause {
  reason: NoRouteReason;
  location: LonLat;
  /** What is wrong, as whole sentences that start in lower case. */
  text: string;
  /** The options that would mend it. */
  remedy?: Message;
}

/** A road as a message names it. */
export function roadName(network: Network, edge: number): string {
  const { name } = network.edgeTags(edge);
  return `road ${quote(network.sourceId(network.arrays.edgeRoad[edge]))}${name ? ` (${quote(name)})` : ''}`;
}

/** A little more than `meters`, as a number that is easy to type. */
export function joinMetersFor(meters: number): number {
  return meters < 0.95 ? 1 : Math.ceil(meters + 0.05);
}
