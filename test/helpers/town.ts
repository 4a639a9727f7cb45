import { Router, RoutingError } from '../../src/index.ts';
import { Random } from '../../src/random.ts';
import { at, collection, line } from './maps.ts';

const CLASSES = ['residential', 'residential', 'tertiary', 'primary', 'service'];

/** A crooked grid with gaps, one-way streets, private lanes and small islands. Feature ids count from 1. */
export function randomTown(seed, size = 7, options = {}) {
  const random = new Random(seed);
  const jitter = () => 0.6 * (random.float() - 0.5);
  const corners = Array.from({ length: size * size }, (_, i) => [
    (i % size) + jitter(),
    Math.floor(i / size) + jitter(),
  ]);
  const features = [];
  const add = (points, tags) => features.push(line(points, tags, features.length + 1));
  corners.forEach((a, i) => {
    for (const b of [i % size < size - 1 && corners[i + 1], corners[i + size]]) {
      if (!b || random.float() < 0.12) continue;
      const bend = [(a[0] + b[0]) / 2 + jitter() / 4, (a[1] + b[1]) / 2 + jitter() / 4];
      add([a, bend, b], {
        highway: random.pick(CLASSES),
        oneway: random.pick(['no', 'no', 'no', 'no', 'yes', '-1']),
        ...(random.float() < 0.05 && { access: 'destination' }),
      });
    }
    if (random.float() < 0.15) {
      const island = [0.2, 0.4].map((east) => [a[0] + east, a[1] + 0.25]);
      add(island, { highway: 'service' });
    }
  });
  const router = Router.fromGeoJSON(collection(...features), { profile: 'car', ...options });
  /** Anywhere in town, or right on a junction. */
  const point = () =>
    random.float() < 0.2 ? at(...random.pick(corners)) : at(random.float() * (size - 1), random.float() * (size - 1));
  return { router, features, random, point, points: (count) => Array.from({ length: count }, point) };
}

/** A route's totals, all Infinity if there is none. */
export function totalsOf(router, points, options = {}) {
  try {
    const { weight, distanceMeters, durationSeconds } = router.route(points, options).properties;
    return { weight, distanceMeters, durationSeconds };
  } catch (error) {
    if (!(error instanceof RoutingError) || error.code !== 'NoRoute') throw error;
    return { weight: Infinity, distanceMeters: Infinity, durationSeconds: Infinity };
  }
}

export function cellOf(matrix, row, column) {
  const at = row * matrix.columns + column;
  return {
    weight: matrix.weight[at],
    distanceMeters: matrix.distanceMeters[at],
    durationSeconds: matrix.durationSeconds[at],
  };
}

/** A square of one-way streets, one unit a side, anticlockwise from (0, 0). */
export function oneWayRing() {
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  const sides = corners.map((from, i) => line([from, corners[(i + 1) % 4]], { highway: 'residential', oneway: 'yes' }));
  return Router.fromGeoJSON(collection(...sides), { profile: 'car' });
}

export const box = (west, south, east, north) => ({
  type: 'Polygon',
  coordinates: [[at(west, south), at(east, south), at(east, north), at(west, north), at(west, south)]],
});
