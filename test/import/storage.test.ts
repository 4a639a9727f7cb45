// What is read from a file comes back out of the Network unchanged.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IdIndex } from '../../src/import/osm/id-index.ts';
import { inStrokes } from '../../src/import/strokes.ts';
import { Router } from '../../src/index.ts';
import { JsonTable, JsonTableWriter } from '../../src/network/json-table.ts';
import { load, pbfOf, road } from '../helpers/formats.ts';
import { collection } from '../helpers/maps.ts';

const many = (item, maxLength = 200) => fc.array(item, { maxLength, size: 'max' });
const awkwardText = fc.string({ unit: fc.constantFrom(...'a "\\\n\t\0\x1f\x7f,}å道😀\ufeff\u2028'), maxLength: 12 });

test('the index of ids finds what indexOf finds', () => {
  const id = fc.oneof(fc.integer({ min: -40, max: 40 }), fc.integer(), fc.maxSafeInteger());
  fc.assert(
    fc.property(many(id), many(id), fc.boolean(), (listed, others, isSorted) => {
      const ids = isSorted ? [...new Set(listed)].sort((a, b) => a - b) : listed;
      const asked = [...listed, ...others, ...ids];
      const found = new IdIndex(Float64Array.from(ids), new Uint32Array(ids.length)).find(Float64Array.from(asked));
      expect([...found]).toEqual(asked.map((one) => ids.indexOf(one)));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a table of JSON numbers equal values alike, and gives each back', () => {
  fc.assert(
    fc.property(many(fc.oneof(awkwardText, fc.nat(), fc.array(awkwardText)), 1500), (values) => {
      const writer = new JsonTableWriter();
      const numbers = values.map((value) => writer.intern(value));
      const texts = values.map((value) => JSON.stringify(value));
      const distinct = [...new Set(texts)];
      expect(numbers).toEqual(texts.map((text) => distinct.indexOf(text)));
      expect(new JsonTable(...writer.finish()).map((value) => JSON.stringify(value))).toEqual(distinct);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test("a PBF file's tags keep their quotes, control characters and scripts", async () => {
  const nodes = [
    [1, 0, 0],
    [2, 1, 0],
  ];
  const check = async (labels) => {
    const tags = { ...labels, highway: 'primary' };
    expect((await load(pbfOf(nodes, [[1, 2]], tags))).engine.network.edgeTags(0)).toEqual(tags);
  };
  await fc.assert(fc.asyncProperty(fc.dictionary(awkwardText, awkwardText), check), { seed: 1, numRuns: 60 });
});

test('ids and properties stay with their roads when other features are dropped, also in a built file', async () => {
  const id = fc.oneof(fc.integer(), awkwardText.filter(Boolean));
  const check = async (entries) => {
    const features = [[7, true], ...entries].map(([id, hasLength], x) =>
      road(`${x},0 ${x + Number(hasLength)},0`, { length: Number(hasLength), own: `${id}` }, id),
    );
    const { network } = (await Router.load((await load(collection(...features))).toBytes())).engine;
    const stored = Array.from({ length: network.roadCount }, (_, i) => [network.sourceId(i), network.properties(i)]);
    const kept = features.filter(({ properties }) => properties.length > 0);
    expect(stored).toEqual(kept.map((feature) => [feature.id, feature.properties]));
  };
  await fc.assert(fc.asyncProperty(many(fc.tuple(id, fc.boolean()), 80), check), { seed: 1, numRuns: 40 });
});

test('strokes hold each arc once, with rings, loops and parallel arcs', () => {
  const xy = Float64Array.from({ length: 16 }, (_, i) => (i % 2 ? Math.sin : Math.cos)((i >> 1) * (Math.PI / 4)));
  const arc = fc.tuple(fc.nat(7), fc.constantFrom(1, 1, 7, 0, 3));
  fc.assert(
    fc.property(many(arc, 40), (arcs) => {
      const tails = Uint32Array.from(arcs, ([tail]) => tail);
      const heads = Uint32Array.from(arcs, ([tail, step]) => (tail + step) % 8);
      expect([...inStrokes(tails, heads, xy).sort()]).toEqual([...arcs.keys()]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('Overpass geometry without node ids is given none', async () => {
  const geometry = [0, 0.001].map((lon) => ({ lon, lat: 0 }));
  const router = await load({ elements: [{ type: 'way', id: 5, tags: { highway: 'primary' }, geometry }] });
  expect([...router.engine.network.arrays.pointOsmNodeId]).toEqual([0, 0]);
});
