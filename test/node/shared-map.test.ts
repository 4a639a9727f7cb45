import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { shareMap } from '../../src/node/shared-map.ts';
import { at, collection, line } from '../helpers/maps.ts';

test('a shared map opens in place, with the same profile and routes', () => {
  const corner = [
    [0, 0],
    [4, 0],
    [4, 3],
  ];
  const router = Router.fromGeoJSON(collection(line(corner, { highway: 'residential' })), {
    profile: 'bike',
  }).prepare();
  const shared = shareMap(router);
  const opened = Router.fromWayloomFile(structuredClone(shared));
  const { network, roads } = opened.engine;
  for (const { buffer } of [network.arrays.points, roads.arrays.head, opened.engine.prepare().weight]) {
    expect(buffer).toBeInstanceOf(SharedArrayBuffer);
  }
  expect(opened.profile).toBe('bike');
  expect(opened.route([at(1, 0), at(4, 2)])).toEqual(router.route([at(1, 0), at(4, 2)]));
});
