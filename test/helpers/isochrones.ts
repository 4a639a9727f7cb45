import { booleanPointInPolygon } from '@turf/turf';
import { positionAlong } from '../../src/network/shape.ts';
import { Random } from '../../src/random.ts';

/** Points spread evenly by length over the roads that the router's profile may use. */
export function roadSamples(router, count, isNear = (_position) => true) {
  const { network, roads } = router.engine;
  const { edgeWeight } = roads.arrays;
  const edges = [...Array(network.edgeCount).keys()].filter(
    (edge) =>
      Math.min(edgeWeight[2 * edge], edgeWeight[2 * edge + 1]) < Infinity &&
      isNear(positionAlong(network, 2 * edge, 0)),
  );
  const { edgeMeters } = network.arrays;
  const spacing = edges.reduce((sum, edge) => sum + edgeMeters[edge], 0) / count;
  const samples = [];
  let ahead = spacing * new Random(1).float();
  for (const edge of edges) {
    for (; ahead < edgeMeters[edge]; ahead += spacing)
      samples.push(positionAlong(network, 2 * edge, ahead / edgeMeters[edge]));
    ahead -= edgeMeters[edge];
  }
  return samples;
}

/**
 * Judges an area by the matrix. `covered`: of the road within nine tenths of the limit, the share inside it.
 * `precise`: of the road inside it, the share within the limit.
 */
export function judgeArea(router, points, area, samples, { direction = 'from', ...options } = {}) {
  const { seconds, minutes, meters } = area.properties;
  const limit = meters ?? seconds ?? 60 * minutes;
  const request = { ...options, minimize: meters ? 'distance' : 'time' };
  const matrices = points.map((point) =>
    direction === 'from' ? router.matrix([point], samples, request) : router.matrix(samples, [point], request),
  );
  const judged = samples.map((sample, i) => ({
    value: Math.min(...matrices.map((matrix) => (meters ? matrix.distanceMeters : matrix.durationSeconds)[i])),
    isInside: booleanPointInPolygon(sample, area),
  }));
  const share = (some, test) => some.filter(test).length / some.length;
  return {
    covered: share(
      judged.filter(({ value }) => value <= 0.9 * limit),
      ({ isInside }) => isInside,
    ),
    precise: share(
      judged.filter(({ isInside }) => isInside),
      ({ value }) => value <= limit,
    ),
  };
}
