import type { LonLat } from '../geo/sphere.ts';
import type { Properties, SourceId } from '../network/network.ts';
import { lineBetween } from '../network/shape.ts';
import { type Leg, stretchesOf } from './legs.ts';
import { departure } from './terminals.ts';
import type { Terrain } from './terrain.ts';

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
export function describerFor(terrain: Terrain): (leg: Leg) => Candidate {
  const propertiesByRoad = new Map<number, Properties>();
  return (leg) => {
    let line: LonLat[] | undefined;
    let roads: CandidateRoad[] | undefined;
    // After a via point, the departure's cost includes the legs before it.
    const earlier = leg.departure ? leg.departure.cost - departure(terrain, leg.departure, 0).cost : 0;
    return {
      distanceMeters: leg.meters,
      durationSeconds: leg.seconds,
      weight: (leg.cost - earlier) / terrain.engine.roads.weightScale,
      get line() {
        line ??= lineOfLeg(terrain, leg);
        return line;
      },
      get roads() {
        roads ??= roadsOf(terrain, leg, propertiesByRoad);
        return roads;
      },
    };
  };
}

function lineOfLeg(terrain: Terrain, leg: Leg): LonLat[] {
  return stretchesOf(terrain, leg).flatMap(({ edge, from, to }, i) =>
    lineBetween(terrain.network, edge, from, to).slice(i === 0 ? 0 : 1),
  );
}

function roadsOf(terrain: Terrain, leg: Leg, propertiesByRoad: Map<number, Properties>): CandidateRoad[] {
  const { network, arrays } = terrain;
  const roads: CandidateRoad[] = [];
  let previous = -1;
  for (const { edge, from, to, turnSeconds } of stretchesOf(terrain, leg)) {
    const road = network.arrays.edgeRoad[edge >> 1];
    if (road !== previous) {
      const properties = propertiesByRoad.get(road) ?? network.properties(road);
      propertiesByRoad.set(road, properties);
      roads.push({ id: network.sourceId(road), properties, distanceMeters: 0, durationSeconds: 0 });
      previous = road;
    }
    const run = roads[roads.length - 1];
    run.distanceMeters += (to - from) * network.arrays.edgeMeters[edge >> 1];
    run.durationSeconds += turnSeconds + (to - from) * arrays.edgeSeconds[edge];
  }
  return roads;
}
