import { Graph } from '../graph/graph.ts';
import type { Profile } from './profile.ts';

/** Raise this with any change to the rules or to contraction, so that stored graphs are compiled afresh. */
export const RULES_VERSION = 2;

/** Weights are whole millionths of a second, a metre or the user's unit, so every algorithm adds them up alike. */
export const WEIGHT_SCALE = 1e6;

/** The bits of `edgeFlags`. */
export const DESTINATION_ONLY = 1;
export const FERRY = 2;
export const PUSHED = 4;
export const ROUNDABOUT = 8;

/** Arrays whose names begin with `edge` have one item for each directed edge. */
export type RoadGraphArrays = {
  firstArc: Uint32Array;
  head: Uint32Array;
  /** The turn into the arc's edge, plus the edge. */
  weight: Float64Array;
  coordinates: Float64Array;
  junction: Uint32Array;
  importance: Uint8Array;
  /** The directed edge that each arc travels. */
  arcEdge: Uint32Array;
  arcTurnSeconds: Float32Array;
  /** A junction's vertices are consecutive. */
  junctionFirstVertex: Uint32Array;
  /** Infinity where closed. */
  edgeWeight: Float64Array;
  edgeSeconds: Float64Array;
  edgeFlags: Uint8Array;
  /** The vertex at the edge's end for a traveller who has no history before it. */
  edgeEntryVertex: Uint32Array;
  /** Read it through `reachabilityOf`: it is empty until first needed. */
  edgeReachability: Uint8Array;
};

export interface RoadGraphFacts {
  profile: Profile;
  /** How many units of the Graph's weights make one unit of the weight that users see. */
  weightScale: number;
  /** If not, no turn takes any time, and long routes are spared a look-up for each. */
  paysForTurns: boolean;
  warnings: string[];
}

/** A Graph compiled from a Network for one profile, with what ties its arcs back to the roads. */
export interface RoadGraph extends RoadGraphFacts {
  graph: Graph;
  arrays: RoadGraphArrays;
}

export function roadGraphOf(arrays: RoadGraphArrays, facts: RoadGraphFacts): RoadGraph {
  return { ...facts, graph: new Graph(arrays), arrays };
}

/** Paid once on entering roads that are only for those who start or end there: an hour, or 50 km. */
export const ENTRY_PENALTY = { time: 3600, distance: 50_000 };
