import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readJson } from '../../src/import/json-stream.ts';
import { Router } from '../../src/index.ts';
import { Random } from '../../src/random.ts';
import { bytesOf, load, rejection, road } from '../helpers/formats.ts';
import { collection, failure } from '../helpers/maps.ts';

async function itemsOf(text, chunkBytes = 2 ** 20) {
  const bytes = bytesOf(text);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  const all = [];
  await readJson(chunks(), { items: (_, items) => all.push(...items), document: () => {} });
  return all;
}

const plain = (id) => ({ type: 'Feature', id, name: 'Å'.repeat(id % 40) });
/** Each holds text like that between two items. */
const DECOYS = [
  (id) => ({ type: 'Feature', parts: [plain(id), plain(id), plain(id)] }),
  (id) => ({ type: 'Feature', id, text: '},{"type":"},{"type":\\' }),
  (id) => ({ type: 'Feature', id, 'ends in },{': 'type' }),
  (id) => [plain(id), plain(id)],
];

test('a long list gives the items of JSON.parse, whatever looks like the end of one', async () => {
  const check = async (seed, decoyShare, indent, chunkBytes) => {
    const random = new Random(seed);
    const make = () => (random.float() < decoyShare ? DECOYS[random.below(DECOYS.length)] : plain);
    const features = Array.from({ length: 2000 }, (_, id) => make()(id));
    const after = features.slice(0, 600);
    const items = await itemsOf(JSON.stringify({ features, after }, null, indent), chunkBytes);
    expect(JSON.stringify(items)).toBe(JSON.stringify(features));
  };
  const [shares, chunkSizes] = [fc.constantFrom(0, 0.05, 0.5), fc.constantFrom(999, 50_000, 2 ** 20)];
  await fc.assert(fc.asyncProperty(fc.nat(), shares, fc.nat(1), chunkSizes, check), { seed: 1, numRuns: 40 });
});

test('damage far into a long list is named with its surroundings', async () => {
  const text = JSON.stringify({ features: Array.from({ length: 3000 }, (_, id) => plain(id)) });
  const { message } = await rejection(itemsOf(text.replace('"id":1500,', '"id":1500,,')));
  expect(message).toMatch(/JSON is damaged.*1500,,/);
});

test.each([0, 500, 999])('properties nested too deep are refused in feature %i of a thousand', async (index) => {
  const features = Array.from({ length: 1000 }, (_, x) => road(`${x},0 ${x + 1},0`));
  features[index].properties = { deep: JSON.parse('['.repeat(150) + ']'.repeat(150)) };
  expect((await rejection(load(collection(...features)))).message).toMatch(/nested more than 100/);
});

test('the depth of a property in memory is that of its JSON', () => {
  const withOwner = (json) => {
    const owner = { toJSON: () => json };
    owner.self = owner;
    return Router.fromGeoJSON(road('0,0 1,0', { owner }));
  };
  expect(withOwner({ name: 'city' }).engine.network.properties(0)).toEqual({ owner: { name: 'city' } });
  expect(failure(() => withOwner(JSON.parse('['.repeat(150) + ']'.repeat(150)))).message).toMatch(
    /nested more than 100/,
  );
});
