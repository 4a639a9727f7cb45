// What an arc pays, beyond its turn and its edge, for a road, gate or turn that is not for everyone at all times.
import type { Minimize } from './profile.ts';
import {
  DESTINATION_ONLY,
  ENTRY_PENALTY,
  type RoadGraph,
  type RoadGraphArrays,
  TIMED,
  TIMED_PENALTY,
  WEIGHT_SCALE,
} from './road-graph.ts';

/** The weight that the bits `DESTINATION_ONLY` and `TIMED` of `flags` add to an arc. */
export function penaltyWeight(flags: number, minimize: Minimize): number {
  const entry = flags & DESTINATION_ONLY ? ENTRY_PENALTY[minimize] : 0;
  return (entry + (flags & TIMED ? TIMED_PENALTY[minimize] : 0)) * WEIGHT_SCALE;
}

/** The penalties that an arc pays, as flags. They are read back from its weight, which spares an array. */
export function penaltiesAt({ profile: { minimize } }: RoadGraph, arrays: RoadGraphArrays, arc: number): number {
  const turn = minimize === 'time' ? arrays.arcTurnSeconds[arc] : 0;
  const paid = (arrays.weight[arc] - arrays.edgeWeight[arrays.arcEdge[arc]]) / WEIGHT_SCALE - turn;
  if (!(paid >= 1 && paid < Infinity)) return 0;
  const isTimed = paid > TIMED_PENALTY[minimize] / 2;
  const rest = paid - (isTimed ? TIMED_PENALTY[minimize] : 0);
  return (isTimed ? TIMED : 0) | (rest > ENTRY_PENALTY[minimize] / 2 ? DESTINATION_ONLY : 0);
}

/** Whether taking an arc pays for entering a road, or passing a gate or turn, that is private or timed. */
export function restrictionAt(roads: RoadGraph, arrays: RoadGraphArrays, arc: number): 'private' | 'timed' | undefined {
  const flags = penaltiesAt(roads, arrays, arc);
  return flags & TIMED ? 'timed' : flags ? 'private' : undefined;
}
