import { readdirSync, readFileSync } from 'node:fs';
import { RoutingError } from '../../src/index.ts';
import { open } from '../../src/node/index.ts';
import { dataFile } from './maps.ts';

export const referenceMaps = () => readdirSync(dataFile('reference')).map((name) => name.replace('-car.csv', ''));

/** Routes the pairs for which OSRM's car distance and duration are on file. They all assume right-hand traffic. */
export async function compareWithReference(map) {
  const router = await open(dataFile('osm', `${map}.osm.pbf`), { profile: 'car', drivingSide: 'right' });
  const rows = readFileSync(dataFile('reference', `${map}-car.csv`), 'utf8')
    .trim()
    .split('\n')
    .slice(1);
  const pairs = rows.map((row) => {
    const [fromLon, fromLat, toLon, toLat, osrmMeters, osrmSeconds] = row.split(',').map(Number);
    const [from, to] = [
      [fromLon, fromLat],
      [toLon, toLat],
    ];
    let [meters, seconds] = [Infinity, Infinity];
    try {
      ({ distanceMeters: meters, durationSeconds: seconds } = router.route([from, to]).properties);
    } catch (error) {
      if (!(error instanceof RoutingError)) throw error;
    }
    return { from, to, meters, seconds, osrmMeters, osrmSeconds, error: Math.abs(meters / osrmMeters - 1) };
  });
  const share = (test) => pairs.filter(test).length / pairs.length;
  return {
    pairs,
    routed: pairs.filter(({ meters }) => meters < Infinity).length,
    distanceShare: share(({ error }) => error <= 0.01),
    durationShare: share(({ seconds, osrmSeconds }) => Math.abs(seconds / osrmSeconds - 1) <= 0.05),
  };
}
