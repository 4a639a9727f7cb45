// A place is inside an isochrone if its nearest road is reached, and it lies beside reached roads or between them.
// So a road that is not reached always pushes the outline back, or makes a hole.

import type { Span } from '../../engine/closures/area.ts';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { reachabilityOf } from '../../engine/reachability.ts';
import { backwardOf, forwardOf } from '../../network/directed-edge.ts';
import { lineBetween } from '../../network/shape.ts';
import { moveAllowanceOf } from '../../snap/snap.ts';
import { type Raster, STEP } from './raster.ts';

/** Beside the outermost roads, the area goes on for the greater of these. */
const MARGIN_METERS = 25;
const MARGIN_CELLS = 4;

export type SegmentVisitor = (lon1: number, lat1: number, lon2: number, lat2: number) => void;

export function forEachSegment({ network }: QueryGraph, edge: number, [from, to]: Span, visit: SegmentVisitor): void {
  const { points, edgeFirstPoint } = network.arrays;
  if (to - from < 1) {
    const line = lineBetween(network, forwardOf(edge), from, to);
    for (let i = 1; i < line.length; i++) visit(...line[i - 1], ...line[i]);
    return;
  }
  for (let at = 2 * edgeFirstPoint[edge]; at < 2 * edgeFirstPoint[edge + 1] - 2; at += 2) {
    visit(points[at], points[at + 1], points[at + 2], points[at + 3]);
  }
}

export function insideOf(
  queryGraph: QueryGraph,
  raster: Raster,
  spans: Map<number, Span[]>,
  fillMeters: number,
  role: number,
): Uint8Array {
  const [toReached, toMissed, toStranded] = roadLayers(queryGraph, raster, spans, role).map((layer) =>
    raster.distancesTo(layer),
  );
  const [fill, move] = [fillMeters, moveAllowanceOf(queryGraph.network)].map(
    (meters) => (meters / raster.cellMeters) * STEP,
  );
  const margin = Math.max(MARGIN_METERS / raster.cellMeters, MARGIN_CELLS) * STEP;
  const openLand = raster.layer();
  for (let cell = 0; cell < openLand.length; cell++) openLand[cell] = +(toReached[cell] > fill);
  const toOpenLand = raster.distancesTo(openLand);
  const inside = raster.layer();
  for (let cell = 0; cell < inside.length; cell++) {
    const isAmongRoads = Math.min(toReached[cell], toStranded[cell]) <= margin || toOpenLand[cell] > fill - margin;
    // A route to a stranded road, such as a pavement mapped apart, moves to the main part if that is near.
    const isServed = toReached[cell] <= toStranded[cell] + move;
    inside[cell] = +(isAmongRoads && isServed && toReached[cell] <= toMissed[cell]);
  }
  return inside;
}

/** The roads that are reached, those that are missed, and those that are cut off from the main part. */
function roadLayers(queryGraph: QueryGraph, raster: Raster, spans: Map<number, Span[]>, role: number): Uint8Array[] {
  const layers = [raster.layer(), raster.layer(), raster.layer()];
  const [reached, missed, stranded] = layers.map(
    (layer): SegmentVisitor =>
      (lon1, lat1, lon2, lat2) =>
        raster.draw(layer, lon1, lat1, lon2, lat2),
  );
  for (const [edge, parts] of spans) for (const span of parts) forEachSegment(queryGraph, edge, span, reached);
  // Roads that a closure shuts count as missed; roads that the profile never uses do not count at all.
  const { edgeWeight } = queryGraph.open.arrays;
  const reachability = reachabilityOf(queryGraph.open);
  const isServed = (edge: number): boolean =>
    ((reachability[forwardOf(edge)] | reachability[backwardOf(edge)]) & role) !== 0;
  const isOnMainPart = [...spans.keys()].some(isServed);
  for (const edge of queryGraph.network.index.edgesIn(raster.bounds)) {
    if (Math.min(edgeWeight[forwardOf(edge)], edgeWeight[backwardOf(edge)]) === Infinity) continue;
    const rest = isOnMainPart && !isServed(edge) && !spans.has(edge) ? stranded : missed;
    let from = 0;
    for (const span of spans.get(edge) ?? []) {
      if (span[0] > from) forEachSegment(queryGraph, edge, [from, span[0]], rest);
      from = span[1];
    }
    if (from < 1) forEachSegment(queryGraph, edge, [from, 1], rest);
  }
  return layers;
}
