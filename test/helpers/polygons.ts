import { booleanClockwise, booleanPointInPolygon, multiPolygon, polygon } from '@turf/turf';
import Flatbush from 'flatbush';
import { expect } from 'vitest';

/** Closed rings that never touch, outer ones anticlockwise, holes clockwise and inside, and no polygon on another. */
export function expectValidArea({ geometry }) {
  const rings = geometry.coordinates.flat();
  const corners = rings.flatMap((ring) => ring.slice(1).map(String));
  expect(new Set(corners).size).toBe(corners.length);
  const sides = rings.flatMap((ring) => ring.slice(1).map((to, i) => [ring[i], to]));
  const tree = new Flatbush(sides.length);
  const boxOf = ([a, b]) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  for (const side of sides) tree.add(...boxOf(side));
  tree.finish();
  const turn = (a, b, c) => Math.sign((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
  const straddles = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0;
  const crosses = (side) =>
    tree.search(...boxOf(side)).some((i) => straddles(side, sides[i]) && straddles(sides[i], side));
  expect(sides.filter(crosses)).toEqual([]);
  for (const own of geometry.coordinates) {
    expect(own.map((ring) => booleanClockwise(ring))).toEqual(own.map((_, i) => i > 0));
    for (const ring of own) expect(ring.at(-1)).toEqual(ring[0]);
    const shell = polygon([own[0]]);
    expect(own.slice(1).every(([corner]) => booleanPointInPolygon(corner, shell))).toBe(true);
    const others = multiPolygon(geometry.coordinates.filter((other) => other !== own));
    expect(booleanPointInPolygon(own[0][0], others)).toBe(false);
  }
}
