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
  const bytes = shareMap(router);
  const opened = Router.fromWayloomFile(bytes);
  expect(bytes.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect(opened.engine.roads.arrays.head.buffer).toBe(bytes.buffer);
  expect(opened.profile).toBe('bike');
  expect(opened.route([at(1, 0), at(4, 2)])).toEqual(router.route([at(1, 0), at(4, 2)]));
});
