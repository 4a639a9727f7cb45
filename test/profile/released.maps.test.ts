import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { dataFile } from '../helpers/maps.ts';

test('a file stored under older rules opens whole, and can be stored again', async () => {
  const released = await Router.load(gunzipSync(readFileSync(dataFile('released', 'singapore-v2.wayloom.gz'))));
  const answers = JSON.parse(readFileSync(dataFile('released', 'singapore-v2.json'), 'utf8'));
  for (const router of [released, await Router.load(released.toBytes())]) {
    expect(router.profiles.map(({ name }) => name).sort()).toEqual(['any', 'car', 'quiet', 'van']);
    expect(router.engine.network.place.timeZone).toBe('Asia/Singapore');
    const sides = ['car', 'van', 'quiet'].map((profile) => router.withProfile({ profile }).engine.roads.drivingSide);
    expect(sides).toEqual(['left', 'left', 'right']);
    for (const { ends, anyMeters, quietWeight } of answers) {
      expect(router.route(ends, { profile: 'any' }).properties.distanceMeters).toBeCloseTo(anyMeters, 2);
      expect(router.route(ends, { profile: 'quiet' }).properties.weight).toBeCloseTo(quietWeight, 5);
    }
  }
});
