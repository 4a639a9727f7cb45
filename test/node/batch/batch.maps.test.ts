import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { roadPoints } from '../../../scripts/bench/lib/road-points.ts';
import { searchFor } from '../../../src/node/batch/searches.ts';
import { open, save } from '../../../src/node/index.ts';
import { writePairs } from '../../helpers/batch.ts';
import { scratchFolder, wayloom } from '../../helpers/cli.ts';
import { dataFile } from '../../helpers/maps.ts';

const file = scratchFolder();

test.each([
  [100, 'hierarchy'],
  [5000, 'transit'],
])('%i rows on a built Andorra, by %s, equal route()', async (count, search) => {
  const router = (await open(dataFile('osm', 'andorra.osm.pbf'))).prepare();
  await save(router, file('andorra.wayloom'));
  expect(searchFor(router.queryGraphFor({}), count)).toBe(search);
  const points = roadPoints(router, 2 * count);
  const pairs = Array.from({ length: count }, (_, i) => [points[2 * i], points[2 * i + 1]]);
  const { stdout } = wayloom(['batch', file('andorra.wayloom'), '--pairs', writePairs(file('pairs.csv'), pairs)]);
  const rows = parse(stdout, { columns: true, cast: true });
  expect(rows).toHaveLength(count);
  pairs.forEach((pair, i) => {
    const { distanceMeters, durationSeconds } = router.route(pair).properties;
    expect(rows[i].distance_m).toBeCloseTo(distanceMeters, 2);
    expect(rows[i].duration_s).toBeCloseTo(durationSeconds, 2);
  });
});
