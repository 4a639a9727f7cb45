import { Router } from '../../src/index.ts';
import { Random } from '../../src/random.ts';
import { collection, line } from '../helpers/maps.ts';

/** A seeded town of crooked blocks, `size` units square, with gaps, one-way streets and a few fast roads. */
export function townRoads(size, seed = 1) {
  const random = new Random(seed);
  const place = Array.from({ length: size + 1 }, (_, x) =>
    Array.from({ length: size + 1 }, (_, y) => [x + 0.4 * random.float(), y + 0.4 * random.float()]),
  );
  const features = [];
  const add = (from, to, isMain) => {
    if (!isMain && random.float() < 0.1) return;
    const tags = { highway: isMain ? 'primary' : 'residential', maxspeed: String(20 + random.below(isMain ? 50 : 25)) };
    if (!isMain && random.float() < 0.15) tags.oneway = 'yes';
    features.push(line([from, to], tags, features.length + 1));
  };
  for (let i = 0; i <= size; i++) {
    for (let j = 0; j < size; j++) {
      add(place[i][j], place[i][j + 1], i % 6 === 0);
      add(place[j][i], place[j + 1][i], i % 6 === 0);
    }
  }
  return collection(...features);
}

export const town = (size, options = {}) => Router.fromGeoJSON(townRoads(size), options);
