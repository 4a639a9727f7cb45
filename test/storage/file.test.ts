import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { open, SAMPLE_MAP } from '../../src/node/index.ts';
import { RULES_VERSION } from '../../src/profile/road-graph.ts';
import { pack, unpack } from '../../src/storage/container.ts';
import { at, collection, failure, line } from '../helpers/maps.ts';

const roads = collection(
  line(
    [
      [0, 0],
      [2, 0],
    ],
    { highway: 'footway', name: 'Stig', price: 9 },
    'path',
  ),
  line(
    [
      [0, 0],
      [0, 2],
      [2, 2],
      [2, 0],
    ],
    { highway: 'primary', name: 'Gränsvägen', price: 2 },
    7,
  ),
);
const ends = [at(0, 0), at(2, 0)];
const byPrice = { extends: 'any', name: 'thrifty', road: ({ price }) => ({ cost: price }) };

function build() {
  const router = Router.fromGeoJSON(roads).prepare();
  router.withProfile({ profile: 'foot', minimize: 'distance' });
  router.withProfile({ profile: byPrice }).prepare();
  return router;
}

test('a file holds several profiles, and gives the same routes', async () => {
  const router = build();
  const reopened = await Router.load(router.toBytes());
  expect(reopened.profiles).toEqual([
    { name: 'car', minimize: 'time', isPrepared: true },
    { name: 'foot', minimize: 'distance', isPrepared: false },
    { name: 'thrifty', minimize: 'time', isPrepared: true },
  ]);
  for (const profile of ['car', 'foot', 'thrifty', 'bike']) {
    const minimize = profile === 'foot' ? 'distance' : undefined;
    expect(reopened.route(ends, { profile, steps: true })).toEqual(
      router.route(ends, { profile, minimize, steps: true }),
    );
  }
});

test('the same input gives the same bytes, and so does storing a reopened file', async () => {
  const bytes = build().toBytes();
  expect(build().toBytes()).toEqual(bytes);
  expect((await Router.load(bytes)).toBytes()).toEqual(bytes);
});

test('it opens as views, from any offset, and keeps the properties for new profiles', async () => {
  const bytes = build().toBytes();
  expect((await Router.load(bytes)).engine.roads.graph.head.buffer).toBe(bytes.buffer);
  const shifted = Uint8Array.of(0, ...bytes).subarray(1);
  const router = await Router.load(shifted, { profile: ({ price }) => ({ cost: 10 - price }) });
  expect(router.route(ends).properties).toMatchObject({ weight: 1, sourceIds: ['path'] });
});

describe('when the rules have changed since it was stored', () => {
  const container = unpack(build().toBytes());
  for (const profile of container.contents.profiles) profile.rulesVersion--;
  container.groups['graph 0'].edgeSeconds.fill(0);
  const stale = pack(container);

  test('graphs and hierarchies are made afresh', async () => {
    expect((await Router.load(stale)).route(ends)).toEqual(build().route(ends));
  });

  test("a function's graph is kept as compiled, and never rebuilt without the function", async () => {
    const router = await Router.load(stale, { profile: 'thrifty' });
    expect(router.route(ends).properties).toMatchObject({ weight: 2, algorithm: 'hierarchy' });
    expect(failure(() => router.withProfile({ minimize: 'distance' })).message).toMatch(/compiled from a function/);
  });
});

test('any changed byte and any truncation is refused', async () => {
  const bytes = Router.fromGeoJSON(roads).toBytes();
  const refusal = { code: 'InvalidInput', message: expect.stringMatching(/damaged|truncated/) };
  for (let i = 8; i < bytes.length; i++) {
    expect(failure(() => Router.fromWayloomFile(bytes.with(i, bytes[i] ^ (1 << (i % 8)))))).toMatchObject(refusal);
    if (i % 16 < 2) expect(failure(() => Router.fromWayloomFile(bytes.slice(0, i)))).toMatchObject(refusal);
  }
});

test('RULES_VERSION rises whenever the same roads compile to other weights', async () => {
  const router = await open(SAMPLE_MAP);
  const hash = createHash('sha256');
  for (const profile of ['car', 'truck', 'bike', 'foot', 'any']) {
    const { arrays } = router.withProfile({ profile }).engine.roads;
    // In sorted hundredths, so that neither the order of arcs nor a platform's last digits count.
    hash.update(Object.keys(arrays).join()).update(arrays.weight.map((weight) => Math.round(weight / 1e4)).sort());
  }
  expect([RULES_VERSION, hash.digest('hex').slice(0, 12)]).toMatchInlineSnapshot(`
    [
      3,
      "2a4d5f7d8375",
    ]
  `);
});
