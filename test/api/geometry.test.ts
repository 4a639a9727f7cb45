import simplify from 'simplify-js';
import { expect, test } from 'vitest';
import { simplified } from '../../src/api/geometry.ts';
import { Random } from '../../src/random.ts';

test('a simplified line is the one that simplify-js gives', () => {
  const random = new Random(1);
  let dropped = 0;
  for (let round = 0; round < 200; round++) {
    const line = [[0, 0]];
    for (let count = 1 + random.below(300), heading = 0; count > 0; count--) {
      heading += random.float() ** 9 * 6;
      line.push([line.at(-1)[0] + 1e-4 * Math.cos(heading), line.at(-1)[1] + 1e-4 * Math.sin(heading)]);
    }
    if (round % 5 === 0) line.push(line[0]);
    const tolerance = Math.max(...line.flat().map(Math.abs)) / 1000;
    const points = line.map(([x, y]) => ({ x, y }));
    const expected = simplify(points, tolerance, true).map(({ x, y }) => [x, y]);
    expect(simplified(line)).toEqual(expected);
    dropped += line.length - expected.length;
  }
  expect(dropped).toBeGreaterThan(1000);
});
