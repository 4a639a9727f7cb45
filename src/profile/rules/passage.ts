import { DESTINATION_ONLY, TIMED } from '../road-graph.ts';

/** On what terms a vehicle may take a road, a gate or a turn. Where it may not, there is none. */
export interface Passage {
  isDestinationOnly: boolean;
  /** Closed at some hours of the day in question. */
  isTimed: boolean;
  speedKmh?: number;
}

export const FREE_PASSAGE: Passage = { isDestinationOnly: false, isTimed: false };
export const DESTINATION_ONLY_PASSAGE: Passage = { isDestinationOnly: true, isTimed: false };

export function flagsOf({ isDestinationOnly, isTimed }: Passage): number {
  return (isDestinationOnly ? DESTINATION_ONLY : 0) | (isTimed ? TIMED : 0);
}
