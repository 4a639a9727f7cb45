// `npm run bench -- planning [part...]`: matrix, landmarks, closures, dimacs, alternatives, trip, isochrone. Default: all.
// WAYLOOM_MAP names a built file of Porto, which spares preparing it.
import { bbox, bboxPolygon } from '@turf/turf';
import { open } from 'wayloom/node';
import { Random } from '../../src/random.ts';
import { judgeArea, roadSamples } from '../../test/helpers/isochrones.ts';
import { dataFile } from '../../test/helpers/maps.ts';
import { farthestInsertion } from '../../test/helpers/tours.ts';

const PORTO = dataFile('osm', 'porto.osm.pbf');
const city = await open(process.env.WAYLOOM_MAP ?? PORTO);
const random = new Random(1);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const report = (label, value, unit) => console.log(`${label.padEnd(58)}${value.toFixed(2).padStart(10)} ${unit}`);

function timed(job) {
  const started = performance.now();
  const result = job();
  return { ms: performance.now() - started, result };
}

/** Points a few metres off random junctions, between all of which there are routes. */
function pointsOn(router, count) {
  const { network } = router.engine;
  const points = Array.from({ length: Math.ceil(1.3 * count) + 10 }, () =>
    network.junctionPosition(random.below(network.junctionCount)).map((degrees) => degrees + 1e-4 * random.float()),
  );
  for (const hub of points) {
    const [out, back] = [router.matrix([hub], points), router.matrix(points, [hub])];
    const connected = points.filter((_, i) => out.weight[i] + back.weight[i] < Infinity);
    if (connected.length >= count) return connected.slice(0, count);
  }
  throw new Error('Too little of this map is connected.');
}

function pairsOn(router, count) {
  const points = pointsOn(router, 2 * count);
  return points.slice(0, count).map((from, i) => [from, points[count + i]]);
}

function timeRoutes(label, router, pairs, options) {
  for (const pair of pairs.slice(0, 20)) router.route(pair, options);
  const { ms, result } = timed(() => pairs.map((pair) => router.route(pair, options).properties.settledVertices));
  report(label, ms / pairs.length, `ms, ${Math.round(mean(result))} vertices`);
}

/** `searches` has the options of each search to time, by name. */
function timeClosures(router, pairs, searches) {
  const square = bboxPolygon([-8.616, 41.15, -8.604, 41.159]);
  for (const [name, avoid] of Object.entries({ 'a square kilometre closed': square, 'no motorways': 'motorways' })) {
    report(`${name}, first use`, timed(() => router.matrix([pairs[0][0]], [pairs[0][1]], { avoid })).ms, 'ms');
    const routed = pairs.filter(([from, to]) => router.matrix([from], [to], { avoid }).weight[0] < Infinity);
    for (const [search, options] of Object.entries(searches))
      timeRoutes(`${name}, ${search}`, router, routed, { avoid, ...options });
  }
}

const parts = {
  matrix() {
    city.prepare();
    for (const [size, runs] of [
      [100, 41],
      [1000, 7],
      [3000, 1],
    ]) {
      const [sources, targets] = [pointsOn(city, size), pointsOn(city, size)];
      const times = Array.from(
        { length: runs },
        () => timed(() => city.matrix(sources, targets, { weights: false })).ms,
      );
      report(`matrix ${size} × ${size}, median`, times.sort((a, b) => a - b)[runs >> 1], 'ms');
      if (size !== 1000) continue;
      const bare = times.map(() => timed(() => city.matrix(sources, targets, { weights: false, distances: false })).ms);
      report('  durations only', bare.sort((a, b) => a - b)[runs >> 1], 'ms');
    }
    const points = pointsOn(city, 100);
    report(
      'matrix 100 × 100 by Dijkstra',
      timed(() => city.matrix(points, points, { algorithm: 'dijkstra' })).ms,
      'ms',
    );
  },

  async landmarks() {
    const router = await open(PORTO);
    const pairs = pairsOn(router, 200);
    report('preparing landmarks', timed(() => router.prepareLandmarks()).ms, 'ms');
    timeRoutes('plain A*', router, pairs, { algorithm: 'astar', landmarks: false });
    timeRoutes('landmarks', router, pairs, { algorithm: 'astar' });
    timeClosures(router, pairs, { landmarks: {} });
  },

  closures() {
    const pairs = pairsOn(city.prepare(), 200);
    timeRoutes('no closures, hierarchy', city, pairs, {});
    timeClosures(city, pairs, {
      hierarchy: {},
      'A* guided by the hierarchy': { algorithm: 'astar' },
      'plain A*': { landmarks: false },
    });
    const firstRoutes = pointsOn(city, 41).map(([lon, lat], i) => {
      const avoid = bboxPolygon([lon - 0.003, lat - 0.00225, lon + 0.003, lat + 0.00225]);
      return timed(() => {
        try {
          city.route(pairs[i], { avoid });
        } catch (error) {
          if (error.code !== 'NoRoute') throw error;
        }
      }).ms;
    });
    report('first route round a new square of 500 m, median', firstRoutes.sort((a, b) => a - b)[20], 'ms');
  },

  async dimacs() {
    const router = await open(dataFile('dimacs', 'ny.gr.gz'));
    const pairs = pairsOn(router, 300);
    report('New York, preparing landmarks', timed(() => router.prepareLandmarks()).ms, 'ms');
    timeRoutes('New York, plain A*', router, pairs, { landmarks: false });
    timeRoutes('New York, landmarks', router, pairs, {});
  },

  alternatives() {
    const pairs = pairsOn(city.prepare(), 300);
    for (const [algorithm, sample] of [
      ['hierarchy', pairs],
      ['astar', pairs.slice(0, 100)],
    ]) {
      for (const pair of sample.slice(0, 20)) city.alternatives(pair, { algorithm });
      const { ms, result } = timed(() => sample.map((pair) => city.alternatives(pair, { algorithm }).length));
      const share = (count) => Math.round(100 * mean(result.map((length) => +(length >= count))));
      report(
        `alternatives by ${algorithm}`,
        ms / sample.length,
        `ms; two routes for ${share(2)}%, three for ${share(3)}%`,
      );
    }
  },

  isochrone() {
    const centre = [-8.611, 41.1496];
    const cases = [
      ['car', { minutes: [3, 10, 20] }],
      ['car', { minutes: 10, direction: 'to' }],
      ['car', { meters: 3000 }],
      ['foot', { minutes: [5, 30] }],
    ];
    for (const [profile, options] of cases) {
      const router = city.withProfile({ profile });
      router.isochrone(centre, options);
      const { ms, result } = timed(() => router.isochrone(centre, options));
      report(`isochrone, ${profile}, ${JSON.stringify(options)}`, ms, 'ms');
      for (const area of result.features) {
        const [west, south, east, north] = bbox(area);
        const samples = roadSamples(
          router,
          4000,
          ([lon, lat]) => lon > west - 0.005 && lon < east + 0.005 && lat > south - 0.005 && lat < north + 0.005,
        );
        const { covered, precise } = judgeArea(router, [centre], area, samples, { direction: options.direction });
        report(
          `  ${area.properties.minutes ?? area.properties.meters}: covered`,
          100 * covered,
          `%, precise ${(100 * precise).toFixed(1)}%`,
        );
      }
    }
  },

  trip() {
    city.prepare();
    const hits = Array.from({ length: 100 }, () => {
      const stops = pointsOn(city, 14);
      const [exact, genetic] = ['exact', 'genetic'].map((method) => city.trip(stops, { method }).properties.weight);
      return +(genetic <= exact + 1e-6);
    });
    report('14 stops, exact answer found by the GA', 100 * mean(hits), '%');
    for (const [size, runs] of [
      [100, 20],
      [1000, 1],
    ]) {
      const trials = Array.from({ length: runs }, () => {
        const stops = pointsOn(city, size);
        const { ms } = timed(() => city.trip(stops));
        if (size > 100) return { ms };
        // By duration, since the penalty for a stop on a private road weighs on every order alike; and with turning
        // round at stops, which a tour made from a matrix takes for granted.
        const { waypoints, durationSeconds } = city.trip(stops, { continueStraight: false }).properties;
        const places = waypoints.slice(1).map(({ location }) => location);
        return {
          ms,
          saving: 1 - durationSeconds / farthestInsertion(size, city.matrix(places).durationSeconds),
        };
      });
      report(`${size} stops, slowest of ${runs}`, Math.max(...trials.map(({ ms }) => ms)), 'ms');
      if (size === 100)
        report('100 stops, shorter than farthest insertion', 100 * mean(trials.map(({ saving }) => saving)), '%');
    }
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
