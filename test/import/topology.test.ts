import { lineIntersect, pointToLineDistance } from '@turf/turf';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { islandsOf } from '../../src/network/islands.ts';
import { load, osmFormats, road, units } from '../helpers/formats.ts';
import { at, collection, failure, line } from '../helpers/maps.ts';

const map = (features, options = {}) => Router.fromGeoJSON(collection(...features), { profile: 'any', ...options });
const BRIDGE = { bridge: 'yes', layer: 1 };

describe('shared vertices', () => {
  test('join in the middle of a line', () => {
    expect(units(map([road('0,0 1,0 2,0'), road('1,0 1,1')]), [0, 0], [1, 1])).toBe(2);
  });

  test('join the parts of a MultiLineString only where they touch', () => {
    const coordinates = ['0,0 1,0', '1,0 2,0', '4,0 5,0'].map((text) => road(text).geometry.coordinates);
    const router = map([
      { type: 'Feature', geometry: { type: 'MultiLineString', coordinates } },
      { type: 'Feature', geometry: null },
    ]);
    expect(units(router, [0, 0], [2, 0])).toBe(2);
    expect(units(router, [0, 0], [5, 0])).toBe('island');
    expect(router.report.skipped).toEqual({ 'features without geometry': 1 });
  });

  test('join across the antimeridian, in GeoJSON and in OSM', async () => {
    const nodes = [
      [1, 179_999, 0],
      [2, 180_000, 0],
      [3, -180_000, 0],
      [4, -179_999, 0],
    ];
    const routers = [map([road('179999,0 180000,0'), road('-180000,0 -179999,0')])];
    for (const bytes of Object.values(
      osmFormats(nodes, [
        [1, 2],
        [3, 4],
      ]),
    ))
      routers.push(await load(bytes));
    for (const router of routers) expect(units(router, [179_999, 0], [-180_000 + 1, 0])).toBe(2);
    expect(units(routers[0], [-180_001, 0], [180_001, 0])).toBe(2);
  });
});

describe('loose ends', () => {
  const nearMiss = (properties = {}, id = undefined) => [
    road('0,0 2,0', properties, id),
    road('1,0.003 1,1', properties),
  ];

  test('join a line within a metre, whether they fall short or overshoot', () => {
    expect(units(map(nearMiss()), [0, 0], [1, 1])).toBe(2);
    expect(units(map([road('0,0 2,0'), road('1,-0.005 1,1')]), [0, 0], [1, 1])).toBe(2);
    expect(map(nearMiss()).report.joined.looseEnds).toBe(1);
  });

  test('join by distance, not by rounding', () => {
    expect(units(map([road('0,0 1.0049,0'), road('1.0051,0 2,0')]), [0, 0], [2, 0])).toBe(2);
    const apart = [road('0,0 0.9951,0'), road('1.0049,0 2,0')];
    expect(units(map(apart), [0, 0], [2, 0])).toBe('gap');
    expect(units(map(apart, { joinMeters: 1.1 }), [0, 0], [2, 0])).toBe(2);
  });

  test('all meet at a crossroads that was drawn in four', () => {
    const router = map(
      ['0,1 0.998,1', '0.998,1.0001 1,2', '1.003,1 2,1', '1.003,0.9999 1,0'].map((text) => road(text)),
    );
    expect(router.engine.network.junctionCount).toBe(5);
    expect(units(router, [0, 1], [1, 0])).toBeCloseTo(2, 1);
  });

  test('join in a hand-written file with OSM tags, and stay apart in an export', () => {
    const tags = { highway: 'residential' };
    expect(units(map(nearMiss(tags)), [0, 0], [1, 1])).toBe(2);
    expect(units(map(nearMiss(tags, 'way/5')), [0, 0], [1, 1])).toBe('gap');
    expect(units(map(nearMiss(tags, 'way/5'), { joinMeters: 1 }), [0, 0], [1, 1])).toBe(2);
  });
});

describe('crossings and levels', () => {
  test('lines that cross join only when asked', () => {
    const cross = [road('0,1 2,1'), road('1,0 1,2')];
    expect(units(map(cross), [0, 1], [1, 2])).toBe('crossing');
    expect(units(map(cross, { joinCrossings: true }), [0, 1], [1, 2])).toBe(2);
  });

  test.each([
    ['no vertex', ['0,1 2,1'], ['1,0 1,2']],
    ['a shared vertex', ['0,1 1,1 2,1'], ['1,0 1,1 1,2']],
    ['the road below split', ['0,1 1,1', '1,1 2,1'], ['1,0 1,1 1,2']],
    ['both split', ['0,1 1,1', '1,1 2,1'], ['1,0 1,1', '1,1 1,2']],
    ['a dead end below', ['0,1 0.999,1'], ['1,0 1,2']],
  ])('a bridge or tunnel does not join what it passes, with %s', (_, below, above) => {
    for (const tags of [BRIDGE, { tunnel: true }, { layer: '2' }]) {
      const router = map([...below.map((text) => road(text)), ...above.map((text) => road(text, tags))], {
        joinCrossings: true,
      });
      expect(units(router, [0, 1], [1, 2])).toBeTypeOf('string');
      expect(units(router, [1, 0], [1, 2])).toBe(2);
    }
  });

  test.each(['0,2 1,2', '0,2 1,2 2,2', '0,2 2,2', '0,2 0.998,2'])("a bridge's end joins the road %s", (text) => {
    expect(units(map([road('1,0 1,2', BRIDGE), road(text)]), [1, 0], [0, 2])).toBe(3);
  });
});

test('joining connects exactly the lines that Turf finds to cross or to end near each other', () => {
  const point = fc
    .tuple(fc.integer({ min: 0, max: 9973 }), fc.integer({ min: 0, max: 9973 }))
    .map((xy) => xy.map((n) => n / 9973 + 1));
  const lines = fc
    .uniqueArray(point, { minLength: 14, maxLength: 14, selector: String })
    .map((points) => Array.from({ length: 7 }, (_, i) => line([points[2 * i], points[2 * i + 1]])));
  const componentCount = (features, touches) => {
    let groups = features.map((feature) => [feature]);
    for (const a of features) {
      const joined = groups.filter((group) => group.some((b) => a === b || touches(a, b) || touches(b, a)));
      groups = [joined.flat(), ...groups.filter((group) => !joined.includes(group))];
    }
    return groups.length;
  };
  const crosses = (a, b) => lineIntersect(a, b).features.length > 0;
  const endsNear = (a, b) =>
    a.geometry.coordinates.some((end) => pointToLineDistance(end, b, { units: 'meters' }) <= 3);
  const check = (features) => {
    fc.pre(
      features.every(
        ({
          geometry: {
            coordinates: [a, b],
          },
        }) => Math.hypot(a[0] - b[0], a[1] - b[1]) > 0.0002,
      ),
    );
    const count = (options) => islandsOf(map(features, options).engine.network).meters.length;
    expect(count({ joinCrossings: true, joinMeters: 0 })).toBe(componentCount(features, crosses));
    expect(count({ joinMeters: 3 })).toBe(componentCount(features, endsNear));
  };
  fc.assert(fc.property(lines, check), { seed: 1, numRuns: 150, unbiased: true });
});

describe('OSM', () => {
  test('a way is broken where a node is missing', async () => {
    for (const bytes of Object.values(
      osmFormats(
        [1, 2, 4, 5].map((id) => [id, id, 0]),
        [[1, 2, 3, 4, 5]],
      ),
    )) {
      const router = await load(bytes);
      expect([units(router, [1, 0], [2, 0]), units(router, [4, 0], [5, 0]), units(router, [1, 0], [5, 0])]).toEqual([
        1,
        1,
        'island',
      ]);
      expect(Object.values(router.report.skipped)).toEqual([1]);
    }
  });

  test('negative and very large ids are distinct', async () => {
    const ids = [-1, 1, 4_294_967_297, 2 ** 40 + 1];
    for (const bytes of Object.values(
      osmFormats(
        ids.map((id, x) => [id, x, 0]),
        [ids],
      ),
    )) {
      expect(units(await load(bytes), [0, 0], [3, 0])).toBe(3);
    }
  });
});

describe('bbox', () => {
  const features = [
    road('0,0 1,0 2,0 3,0 4,0', { name: 'Kept' }, 'a'),
    road('0,9 1,9', { name: 'Far' }, 'b'),
    road('1.5,-5 1.5,5', {}, 'c'),
  ];

  test('keeps the segments that touch it, and nothing of other roads', () => {
    const router = map(features, { bbox: [...at(0.5, -1), ...at(1.7, 1)] });
    expect(units(router, [0, 0], [2, 0])).toBe(2);
    expect(units(router, [0, 0], [3, 0])).toBe('NoSegment');
    expect(router.route([at(1.5, -4), at(1.5, 4)]).properties.sourceIds).toEqual(['c']);
    expect(Buffer.from(router.toBytes()).includes('Far')).toBe(false);
  });

  test('is refused if it is empty or upside down', () => {
    expect(failure(() => map(features, { bbox: [5, 5, 6, 6] })).message).toMatch(/No road .* bbox.* at 0,0/);
    expect(failure(() => map(features, { bbox: [0, 1, 1, 0] })).message).toMatch(/south below north/);
  });
});
