import type { QueryGraph } from '../engine/query-graph.ts';
import type { LonLat } from '../geo/sphere.ts';
import { edgeOf } from '../network/directed-edge.ts';
import type { Properties, SourceId } from '../network/network.ts';
import { lineBetween } from '../network/shape.ts';
import { edgeSpansOf, type Leg } from './leg.ts';

/** One unbroken run along a way or feature. */
export interface CandidateRoad {
  id: SourceId;
  /** As the map's file had them. */
  properties: Properties;
  distanceMeters: number;
  /** The turn into the road included. */
  durationSeconds: number;
}

/** A route under evolution, as a fitness function or a callback sees it. */
export interface Candidate {
  distanceMeters: number;
  durationSeconds: number;
  /** What the profile minimises. */
  weight: number;
  /** Worked out when first read, as are `roads`. */
  readonly line: LonLat[];
  readonly roads: CandidateRoad[];
}

/** Returns a function that describes legs. It parses each road's properties once. */
export function describerFor(queryGraph: QueryGraph): (leg: Leg) => Candidate {
  const propertiesByRoad = new Map<number, Properties>();
  return (leg) => {
    let line: LonLat[] | undefined;
    let roads: CandidateRoad[] | undefined;
    // After a via point, the departure's cost includes the legs before it.
    const earlier = leg.departure?.paid ?? 0;
    return {
      distanceMeters: leg.meters,
      durationSeconds: leg.seconds,
      weight: (leg.cost - earlier) / queryGraph.engine.roads.weightScale,
      get line() {
        line ??= lineOfLeg(queryGraph, leg);
        return line;
      },
      get roads() {
        roads ??= roadsOf(queryGraph, leg, propertiesByRoad);
        return roads;
      },
    };
  };
}

function lineOfLeg(queryGraph: QueryGraph, leg: Leg): LonLat[] {
  return edgeSpansOf(queryGraph, leg).flatMap(({ directedEdge, from, to }, i) =>
    lineBetween(queryGraph.network, directedEdge, from, to).slice(i === 0 ? 0 : 1),
  );
}

function roadsOf(queryGraph: QueryGraph, leg: Leg, propertiesByRoad: Map<number, Properties>): CandidateRoad[] {
  const { network } = queryGraph;
  const roads: CandidateRoad[] = [];
  let previous = -1;
  for (const { directedEdge, from, to, turnSeconds } of edgeSpansOf(queryGraph, leg)) {
    const road = network.arrays.edgeRoad[edgeOf(directedEdge)];
    if (road !== previous) {
      const properties = propertiesByRoad.get(road) ?? network.properties(road);
      propertiesByRoad.set(road, properties);
      roads.push({ id: network.sourceId(road), properties, distanceMeters: 0, durationSeconds: 0 });
      previous = road;
    }
    const run = roads[roads.length - 1];
    run.distanceMeters += queryGraph.metersAlong(directedEdge, to - from);
    run.durationSeconds += queryGraph.secondsAlong(directedEdge, to - from, turnSeconds);
  }
  return roads;
}
