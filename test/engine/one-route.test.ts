import { expect, test } from 'vitest';
import { roadPoints } from '../../scripts/bench/lib/road-points.ts';
import { queryGraphOf } from '../../src/engine/closures/index.ts';
import { hierarchyBytesOf } from '../../src/engine/hierarchies.ts';
import { open, SAMPLE_MAP } from '../../src/node/index.ts';

test('an engine for one route is exact under raised weights, and customizes nothing', async () => {
  const router = (await open(SAMPLE_MAP)).prepare();
  router.engine.isForOneRoute = true;
  const points = roadPoints(router, 60);
  const { sourceIds } = router.route(points.slice(0, 8)).properties;
  const options = { speedFactors: Object.fromEntries(sourceIds.map((id) => [id, 0.3])) };
  let changedCount = 0;
  for (let i = 0; i < points.length; i += 2) {
    const pair = points.slice(i, i + 2);
    const { weight } = router.route(pair, { ...options, algorithm: 'dijkstra' }).properties;
    expect(router.route(pair, options).properties).toMatchObject({ weight, algorithm: 'hierarchy' });
    changedCount += +(weight > router.route(pair).properties.weight);
  }
  expect(changedCount).toBeGreaterThan(10);
  expect(hierarchyBytesOf(queryGraphOf(router.engine, options))).toBe(0);
});
