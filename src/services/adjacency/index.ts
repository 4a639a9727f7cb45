// The roads as a plain graph. Turn costs, turn restrictions and barriers have no place in one.
import type { Feature, LineString } from 'geojson';
import type { QueryGraph } from '../../engine/query-graph.ts';
import type { LonLat } from '../../geo/sphere.ts';
import { backwardOf, edgeOf, forwardOf } from '../../network/directed-edge.ts';
import type { SourceId } from '../../network/network.ts';
import { lineBetween } from '../../network/shape.ts';
import { roadClassOf } from '../../network/tags.ts';

export interface AdjacencyEdge {
  /** An index into the list of junctions. */
  to: number;
  class: string;
  /** What the profile minimises. */
  weight: number;
  distanceMeters: number;
  durationSeconds: number;
  sourceId: SourceId;
}

export interface AdjacencyJunction {
  coordinates: LonLat;
  /** Those by which the profile may leave it. */
  edges: AdjacencyEdge[];
}

/** pgRouting's cost for a direction that is closed. */
const NO_WAY = -1;

/** Undefined if it is closed. */
function adjacencyEdge({ network, engine, arrays }: QueryGraph, directedEdge: number): AdjacencyEdge | undefined {
  if (arrays.edgeWeight[directedEdge] === Infinity) return undefined;
  const edge = edgeOf(directedEdge);
  return {
    to: network.destinationOf(directedEdge),
    class: roadClassOf(network.edgeTags(edge)) ?? '',
    weight: arrays.edgeWeight[directedEdge] / engine.roads.weightScale,
    distanceMeters: network.arrays.edgeMeters[edge],
    durationSeconds: arrays.edgeSeconds[directedEdge],
    sourceId: network.sourceId(network.arrays.edgeRoad[edge]),
  };
}

/** `more` adds to what each directed edge has. */
export function* junctionsOf(
  queryGraph: QueryGraph,
  more?: (directedEdge: number) => object,
): Generator<AdjacencyJunction> {
  const { network } = queryGraph;
  for (let junction = 0; junction < network.junctionCount; junction++) {
    const edges = [...network.exitsOf(junction)].flatMap((exit) => {
      const edge = adjacencyEdge(queryGraph, exit);
      return edge ? { ...edge, ...more?.(exit) } : [];
    });
    yield { coordinates: network.junctionPosition(junction), edges };
  }
}

/** A line for each edge that is open in either direction, with the columns of pgRouting. */
export function* edgeFeaturesOf(queryGraph: QueryGraph): Generator<Feature<LineString>> {
  const { network } = queryGraph;
  for (let edge = 0; edge < network.edgeCount; edge++) {
    const [forward, backward] = [forwardOf(edge), backwardOf(edge)].map((own) => adjacencyEdge(queryGraph, own));
    const either = forward ?? backward;
    if (!either) continue;
    const properties = {
      // To pgRouting an edge's sign gives its direction, which 0 could not.
      id: edge + 1,
      source: network.destinationOf(backwardOf(edge)),
      target: network.destinationOf(forwardOf(edge)),
      cost: forward?.weight ?? NO_WAY,
      reverse_cost: backward?.weight ?? NO_WAY,
      cost_s: forward?.durationSeconds ?? NO_WAY,
      reverse_cost_s: backward?.durationSeconds ?? NO_WAY,
      length_m: either.distanceMeters,
      class: either.class,
      name: network.edgeTags(edge).name ?? null,
      source_id: either.sourceId,
    };
    yield {
      type: 'Feature',
      properties,
      geometry: { type: 'LineString', coordinates: lineBetween(network, forwardOf(edge)) },
    };
  }
}
