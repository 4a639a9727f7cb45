// `npm run bench -- loops [map ...] [--starts 50] [--profile foot]`: evolved round trips beside via points on a circle.
// Both are measured from their lines alone. A start that gives no loop counts as a miss.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { destination, distance } from '@turf/turf';
import { type Route, RoutingError } from 'wayloom';
import { open, SAMPLE_MAP } from 'wayloom/node';
import { formatTable } from '../../src/report/text.ts';
import { dataFile } from '../../test/helpers/maps.ts';
import { roadPoints } from './lib/road-points.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { starts: { type: 'string', default: '50' }, profile: { type: 'string', default: 'foot' } },
});
const inData = (name) => dataFile('osm', `${name}.osm.pbf`);
const maps = positionals.length > 0 ? positionals : [SAMPLE_MAP, inData('baltimore'), inData('porto')];
/** A first guess at how much longer than the circle its route is. */
const DETOUR = 1.4;
const CIRCLE_TRIES = 5;
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** The best of a few tries. Each scales the circle by the last one's miss, or turns it if that had no route. */
function circle(router, start, meters, index) {
  const miss = ({ properties }) => Math.abs(properties.distanceMeters - meters);
  let [km, heading] = [meters / 1000 / (2 * Math.PI * DETOUR), index * 137.5];
  let best: Route | undefined;
  for (let tries = 0; tries < CIRCLE_TRIES; tries++) {
    const centre = destination(start, km, heading + 180);
    const vias = [90, 180, 270].map((angle) => destination(centre, km, heading + angle).geometry.coordinates);
    const route = unlessRefused(() => router.route([start, ...vias, start], { avoid: 'ferries' }));
    if (route?.properties.distanceMeters) km *= meters / route.properties.distanceMeters;
    else heading += 100;
    if (route && !(best && miss(best) <= miss(route))) best = route;
  }
  return best;
}

function unlessRefused(request) {
  try {
    return request();
  } catch (error) {
    if (!(error instanceof RoutingError)) throw error;
  }
}

const METHODS = { evolution: (router, start, distanceMeters) => router.loop(start, { distanceMeters }), circle };

function measure({ geometry: { coordinates } }) {
  const seen = new Set();
  let [meters, repeated] = [0, 0];
  for (let i = 1; i < coordinates.length; i++) {
    const length = 1000 * distance(coordinates[i - 1], coordinates[i]);
    const segment = [String(coordinates[i - 1]), String(coordinates[i])].sort().join();
    meters += length;
    if (seen.has(segment)) repeated += length;
    seen.add(segment);
  }
  return { meters, repeated };
}

const table = [['Map', 'km', 'Method', 'Found', 'Within 2%', 'Mean error', 'Repeated', 'Time (ms)']];
for (const map of maps) {
  const router = await open(map, { profile: values.profile });
  const starts = roadPoints(router, Number(values.starts));
  for (const target of [5000, 10_000]) {
    for (const [method, find] of Object.entries(METHODS)) {
      const runs = starts.flatMap((start, index) => {
        const started = performance.now();
        const loop = unlessRefused(() => find(router, start, target, index));
        return loop ? [{ ms: performance.now() - started, ...measure(loop) }] : [];
      });
      const errors = runs.map(({ meters }) => (100 * Math.abs(meters - target)) / target);
      table.push([
        basename(map).split('.')[0],
        String(target / 1000),
        method,
        String(runs.length),
        `${((100 * errors.filter((error) => error <= 2).length) / starts.length).toFixed(0)}%`,
        `${mean(errors).toFixed(1)}%`,
        `${mean(runs.map(({ meters, repeated }) => (100 * repeated) / (meters || 1))).toFixed(1)}%`,
        mean(runs.map(({ ms }) => ms)).toFixed(0),
      ]);
    }
  }
}
console.log(formatTable(table));
