import { haversineMeters } from '../geo/sphere.ts';
import { SAME_PLACE_METERS } from '../network/segment-index.ts';
import { forEachPointBetween, metersBetween, positionAlong } from '../network/shape.ts';
import type { Stretch } from '../router/legs.ts';
import { reported } from '../router/rounding.ts';
import type { Terrain } from '../router/terrain.ts';
import { badOption, type Options } from './options.ts';
import { tenths } from './waypoints.ts';

const OSRM_ANNOTATIONS = ['distance', 'duration', 'weight', 'speed', 'nodes', 'datasources'];
/** Mapbox's clients ask for congestion, of which nothing is known. */
const ANNOTATIONS = [...OSRM_ANNOTATIONS, 'congestion'];

export function annotationNames(options: Options): string[] {
  const text = options.text('annotations') ?? 'false';
  if (text === 'true' || text === 'false') return text === 'true' ? OSRM_ANNOTATIONS : [];
  const names = text.split(',');
  if (names.every((name) => ANNOTATIONS.includes(name))) return names;
  throw badOption('annotations', text, `true, false, or some of ${ANNOTATIONS.join(', ')}`);
}

/** Figures for each segment of a leg's line, turns apart. `nodes` runs from the node before it to the one after. */
export function annotationOf(
  terrain: Terrain,
  stretches: readonly Stretch[],
  names: string[],
): Record<string, unknown> {
  const { network, arrays, engine } = terrain;
  const { edgeMeters, pointOsmNodeId } = network.arrays;
  const [distance, duration, weight, speed, nodes]: number[][] = [[], [], [], [], []];
  stretches.forEach(({ edge, from, to }, index) => {
    let previous = positionAlong(network, edge, from);
    const addSegment = (position: typeof previous, point: number): void => {
      const meters = haversineMeters(...previous, ...position);
      const share = meters / edgeMeters[edge >> 1] || 0;
      distance.push(reported(meters));
      duration.push(reported(share * arrays.edgeSeconds[edge]));
      weight.push(reported((share * arrays.edgeWeight[edge]) / engine.roads.weightScale));
      speed.push(tenths(edgeMeters[edge >> 1] / arrays.edgeSeconds[edge]) || 0);
      nodes.push(pointOsmNodeId[point] ?? 0);
      previous = position;
    };
    if (index === 0) nodes.push(pointOsmNodeId[pointAtOrAfter(terrain, edge ^ 1, 1 - from)] ?? 0);
    forEachPointBetween(network, edge, from, to, (point) => addSegment(network.position(point), point));
    addSegment(positionAlong(network, edge, to), pointAtOrAfter(terrain, edge, to));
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
  return Object.fromEntries(names.map((name) => [name, all[name]]));
}

function pointAtOrAfter({ network }: Terrain, edge: number, fraction: number): number {
  const { points, edgeMeters } = network.arrays;
  const step = edge & 1 ? -1 : 1;
  const last = network.firstPointOf(edge ^ 1);
  let point = network.firstPointOf(edge);
  for (let left = fraction * edgeMeters[edge >> 1]; left > SAME_PLACE_METERS && point !== last; point += step) {
    left -= metersBetween(points, point, point + step);
  }
  return point;
}
