import { describe, expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { expectGoodAlternatives } from '../helpers/alternatives.ts';
import { at, collection, failure, line } from '../helpers/maps.ts';
import { box, randomTown, totalsOf } from '../helpers/town.ts';

/** A road from (0, 0) to (20, 0) by way of a parallel stretch at `y`, with side streets that make junctions. */
const corridor = (y, id) => [
  line(
    [
      [0, 0],
      [3, y],
      [10, y],
      [17, y],
      [20, 0],
    ],
    {},
    id,
  ),
  ...[3, 10, 17].map((x) =>
    line(
      [
        [x, y],
        [x, y + 0.1],
      ],
      {},
      `${id} ${x}`,
    ),
  ),
];

describe.each(['astar', 'hierarchy'])('by %s', (algorithm) => {
  const idsOf = (features, options = {}) =>
    Router.fromGeoJSON(collection(...features), { profile: 'any' })
      .alternatives([at(0, 0), at(20, 0)], { algorithm, ...options })
      .map(({ properties }) => properties.sourceIds.join());

  test('separate corridors come cheapest first, up to a quarter dearer', () => {
    const roads = [...corridor(0, 'a'), ...corridor(3, 'c'), ...corridor(-2, 'b'), ...corridor(6, 'far')];
    expect(idsOf(roads)).toEqual(['a', 'b', 'c']);
    expect(idsOf(roads, { maxRoutes: 5 })).toEqual(['a', 'b', 'c']);
    expect(idsOf(roads, { maxRoutes: 5, maxExtra: 0.5 })).toEqual(['a', 'b', 'c', 'far']);
    expect(idsOf(roads, { maxRoutes: 1 })).toEqual(['a']);
  });

  test('roads of exactly equal cost, and a plain parallel road with no junction on it', () => {
    expect(idsOf([...corridor(2, 'a'), ...corridor(-2, 'b')]).sort()).toEqual(['a', 'b']);
    expect(
      idsOf([
        line(
          [
            [0, 0],
            [20, 0],
          ],
          {},
          'a',
        ),
        line(
          [
            [0, 0],
            [10, 3],
            [20, 0],
          ],
          {},
          'b',
        ),
      ]),
    ).toEqual(['a', 'b']);
  });

  test('a turn round a block is no alternative, even if sharing is allowed', () => {
    const block = [
      line(
        [
          [0, 0],
          [9, 0],
          [10, 0],
          [20, 0],
        ],
        {},
        'a',
      ),
      line([
        [9, 0],
        [9, 1],
      ]),
      line([
        [9, 1],
        [10, 1],
      ]),
      line([
        [10, 1],
        [10, 0],
      ]),
    ];
    expect(idsOf(block, { maxShared: 1 })).toEqual(['a']);
  });

  test('in random towns they keep to the rules', () => {
    let count = 0;
    for (let seed = 0; seed < 6; seed++) {
      const { router, points } = randomTown(seed, 16, { profile: seed % 2 ? 'car' : 'foot' });
      const options = { algorithm, ...(algorithm === 'astar' && seed > 3 && { avoid: box(6, 6, 8, 8) }) };
      for (let trial = 0; trial < 15; trial++) {
        const ends = points(2);
        if (totalsOf(router, ends, options).weight === Infinity) continue;
        count += expectGoodAlternatives(router, ends, options).length - 1;
      }
    }
    expect(count).toBeGreaterThan(70);
  });
});

test('one point twice, vias and bad options', () => {
  const { router, points } = randomTown(1);
  expect(router.alternatives([at(1, 1), at(1, 1)])).toHaveLength(1);
  expect(failure(() => router.alternatives(points(3))).message).toMatch(/expected two/);
  expect(failure(() => router.alternatives(points(2), { maxRoutes: 0 })).message).toMatch(/maxRoutes is 0/);
  expect(failure(() => router.alternatives(points(2), { algorithm: 'genetic' })).code).toBe('InvalidInput');
});
