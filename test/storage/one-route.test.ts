import { expect, test, vi } from 'vitest';
import { roadPoints } from '../../scripts/bench/lib/road-points.ts';
import { Router } from '../../src/index.ts';
import { open, SAMPLE_MAP } from '../../src/node/index.ts';

const router = (await open(SAMPLE_MAP)).prepare();
const bytes = router.toBytes();
const points = roadPoints(router, 40);

test('one route on a built file is exact, also under raised weights, and never unpacks the whole hierarchy', async () => {
  const { sourceIds } = router.route(points.slice(0, 8)).properties;
  const slower = { speedFactors: Object.fromEntries(sourceIds.map((id) => [id, 0.3])) };
  let changedCount = 0;
  for (let i = 0; i < points.length; i += 2) {
    const pair = points.slice(i, i + 2);
    const once = await Router.load(bytes);
    const prepare = vi.spyOn(once.engine, 'prepare');
    once.engine.expectOneRoute();
    const { weight } = router.route(pair, { ...slower, algorithm: 'dijkstra' }).properties;
    expect(once.route(pair, slower).properties).toMatchObject({ weight, algorithm: 'hierarchy' });
    const plain = once.route(pair).properties.weight;
    expect(plain).toBe(router.route(pair, { algorithm: 'dijkstra' }).properties.weight);
    expect(prepare).not.toHaveBeenCalled();
    changedCount += +(weight > plain);
  }
  expect(changedCount).toBeGreaterThan(8);
});

test('one route is exact under speeds above those that the file was built with', async () => {
  const once = await Router.load(bytes);
  once.engine.expectOneRoute();
  const faster = once.withSpeeds([{ highway: 'residential', factor: 4 }]);
  for (let i = 0; i < points.length; i += 2) {
    const pair = points.slice(i, i + 2);
    expect(faster.route(pair).properties.weight).toBe(faster.route(pair, { algorithm: 'dijkstra' }).properties.weight);
  }
});
