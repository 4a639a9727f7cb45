import { distance } from '@turf/turf';
import { expect } from 'vitest';

/** Asks for alternatives, and checks cost, sharing and loops from their lines alone. */
export function expectGoodAlternatives(router, ends, options = {}) {
  const routes = router.alternatives(ends, options);
  const best = router.route(ends, options).properties;
  expect(routes[0].properties.weight).toBe(best.weight);
  expect(routes.length).toBeLessThanOrEqual(3);
  const used = new Set();
  const repeatsIn = ({ geometry }) => geometry.coordinates.length - new Set(geometry.coordinates.map(String)).size;
  for (const route of routes) {
    const { coordinates } = route.geometry;
    const segments = coordinates.slice(1).map((to, i) => ({
      key: [coordinates[i], to].map(String).sort().join(' '),
      meters: 1000 * distance(coordinates[i], to),
    }));
    const sum = (some) => some.reduce((total, { meters }) => total + meters, 0);
    expect(sum(segments)).toBeCloseTo(route.properties.distanceMeters, 0);
    expect(sum(segments.filter(({ key }) => used.has(key)))).toBeLessThanOrEqual(0.7 * sum(segments));
    expect(route.properties.weight).toBeLessThanOrEqual(1.25 * best.weight);
    if (repeatsIn(routes[0]) === 0) expect(repeatsIn(route)).toBe(0);
    for (const { key } of segments) used.add(key);
  }
  return routes;
}
