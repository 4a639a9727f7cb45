import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { LABEL_KEYS } from '../../src/profile/pricing.ts';
import { VEHICLES } from '../../src/profile/vehicles.ts';
import { wayAccessOf } from '../../src/profile/way-access.ts';
import { road } from '../helpers/formats.ts';
import { at, collection } from '../helpers/maps.ts';

test('no rule of passage reads a key that pricing takes for a label', () => {
  const read = new Set();
  const watched = (tags) => new Proxy(tags, { get: (target, key) => read.add(key) && target[key] });
  for (const vehicle of Object.values(VEHICLES)) {
    const kinds = [{ route: 'ferry' }, ...Object.keys(vehicle.speeds).map((highway) => ({ highway }))];
    for (const tags of kinds) for (const way of ['forward', 'backward']) wayAccessOf(vehicle, watched(tags), way);
  }
  expect(read).toContain('oneway');
  expect([...LABEL_KEYS].filter((key) => read.has(key))).toEqual([]);
});

test('roads that share a price keep their own names, and any other tag sets them apart', () => {
  const router = Router.fromGeoJSON(
    collection(
      road('0,0 1,0', { highway: 'primary', name: 'A', maxspeed: '60' }),
      road('1,0 2,0', { highway: 'primary', name: 'B', maxspeed: '60' }),
      road('2,0 3,0', { highway: 'primary', name: 'B', maxspeed: '30' }),
    ),
  );
  const seconds = [0, 1, 2].map((x) => router.route([at(x, 0), at(x + 1, 0)]).properties.durationSeconds);
  expect(seconds.map((value) => value / seconds[0])).toEqual([1, 1, 2].map((ratio) => expect.closeTo(ratio, 2)));
  expect([0, 1].map((edge) => router.engine.network.edgeTags(edge).name)).toEqual(['A', 'B']);
});
