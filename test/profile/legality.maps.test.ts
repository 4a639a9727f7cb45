import { beforeAll, describe, expect, test } from 'vitest';
import { roadPoints } from '../../scripts/bench/lib/road-points.ts';
import { RoutingError } from '../../src/index.ts';
import { open } from '../../src/node/index.ts';
import { Random } from '../../src/random.ts';
import { dataFile } from '../helpers/maps.ts';
import { trafficWarden } from '../helpers/traffic-warden.ts';

describe.each(['milan', 'portland', 'singapore'])('car routes on %s', (map) => {
  let [router, warden, pairs] = [];
  beforeAll(async () => {
    const path = dataFile('osm', `${map}.osm.pbf`);
    [router, warden] = [await open(path), await trafficWarden(path)];
    const random = new Random(1);
    const [anywhere, { restrictedPoints }] = [roadPoints(router, 4000), warden];
    // One pair in four runs between a restriction's own ways, and two more start or end on one.
    pairs = Array.from({ length: 2200 }, (_, i) => {
      const at = random.below(restrictedPoints.length - 2);
      const [restricted, neighbour] = [restrictedPoints[at], restrictedPoints[at + 1 + random.below(2)]];
      return [
        i % 2 ? random.pick(anywhere) : restricted,
        [neighbour, restricted, random.pick(anywhere), random.pick(anywhere)][i % 4],
      ];
    });
  });

  function offences(count, options) {
    const found = [];
    let routed = 0;
    for (let i = 0; routed < count; i++) {
      try {
        found.push(...warden.offencesOf(router.route(pairs[i % pairs.length], options)));
        routed++;
      } catch (error) {
        if (!(error instanceof RoutingError && error.code === 'NoRoute') || i > 2 * count) throw error;
      }
    }
    return [...new Set(found)];
  }

  test.each([
    ['astar', 2000],
    ['hierarchy', 2000],
    ['genetic', 200],
  ])('by %s break no rule in %i routes', (algorithm, count) => {
    expect(offences(count, { algorithm })).toEqual([]);
  });

  test('that ignore the rules are caught', () => {
    router.withProfile({ profile: { extends: 'car', name: 'lawless', obeysRestrictions: false } });
    expect(offences(300, { profile: 'lawless' }).join()).toMatch(/restriction/);
    expect(offences(100, { profile: 'any' }).join()).toMatch(/wrong way/);
  });
});
