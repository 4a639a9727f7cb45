import type { QueryGraph } from '../engine/query-graph.ts';
import { haversineMeters } from '../geo/sphere.ts';
import type { EdgeSpan } from '../itinerary/leg.ts';
import { reported } from '../itinerary/rounding.ts';
import { edgeOf, isBackward, reverseOf } from '../network/directed-edge.ts';
import { SAME_PLACE_METERS } from '../network/segment-index.ts';
import { forEachPointBetween, metersBetween, positionAlong } from '../network/shape.ts';
import { type } from '../options.ts';
import { tenths } from './waypoints.ts';

const OSRM_ANNOTATIONS = ['distance', 'duration', 'weight', 'speed', 'nodes', 'datasources'];
/** Mapbox's clients ask for congestion, of which nothing is known. */
const ANNOTATIONS = [...OSRM_ANNOTATIONS, 'congestion'];

export const annotationList = type<string[]>(
  `true, false, or some of ${ANNOTATIONS.join(', ')}`,
  (names) => /^(true|false)$/.test(String(names)) || (names as string[]).every((name) => ANNOTATIONS.includes(name)),
  'texts',
);

/** Figures for each segment of a leg's line, turns apart. `nodes` runs from the node before it to the one after. */
export function annotationOf(
  queryGraph: QueryGraph,
  spans: readonly EdgeSpan[],
  names: string[],
): Record<string, unknown> {
  const { network, arrays, engine } = queryGraph;
  const { edgeMeters, pointOsmNodeId } = network.arrays;
  const [distance, duration, weight, speed, nodes]: number[][] = [[], [], [], [], []];
  spans.forEach(({ directedEdge, from, to, timed }, index) => {
    const edgeSeconds = timed?.edgeSeconds ?? arrays.edgeSeconds[directedEdge];
    const edgeWeight = timed?.edgeWeight ?? arrays.edgeWeight[directedEdge];
    let previous = positionAlong(network, directedEdge, from);
    const addSegment = (position: typeof previous, point: number): void => {
      const meters = haversineMeters(...previous, ...position);
      const share = meters / edgeMeters[edgeOf(directedEdge)] || 0;
      distance.push(reported(meters));
      duration.push(reported(share * edgeSeconds));
      weight.push(reported((share * edgeWeight) / engine.roads.weightScale));
      speed.push(tenths(edgeMeters[edgeOf(directedEdge)] / edgeSeconds) || 0);
      nodes.push(pointOsmNodeId[point] ?? 0);
      previous = position;
    };
    if (index === 0) nodes.push(pointOsmNodeId[pointAtOrAfter(queryGraph, reverseOf(directedEdge), 1 - from)] ?? 0);
    forEachPointBetween(network, directedEdge, from, to, (point) => addSegment(network.position(point), point));
    addSegment(positionAlong(network, directedEdge, to), pointAtOrAfter(queryGraph, directedEdge, to));
  });
  const all: Record<string, unknown> = {
    distance,
    duration,
    weight,
    speed,
    nodes,
    datasources: distance.map(() => 0),
    congestion: distance.map(() => 'unknown'),
  };
  return Object.fromEntries((names[0] === 'true' ? OSRM_ANNOTATIONS : names).map((name) => [name, all[name]]));
}

function pointAtOrAfter({ network }: QueryGraph, directedEdge: number, fraction: number): number {
  const { points, edgeMeters } = network.arrays;
  const step = isBackward(directedEdge) ? -1 : 1;
  const last = network.firstPointOf(reverseOf(directedEdge));
  let point = network.firstPointOf(directedEdge);
  for (
    let left = fraction * edgeMeters[edgeOf(directedEdge)];
    left > SAME_PLACE_METERS && point !== last;
    point += step
  ) {
    left -= metersBetween(points, point, point + step);
  }
  return point;
}
