import { expect, test } from 'vitest';
import { compareWithReference } from '../helpers/reference.ts';

test.each(['malta', 'milan', 'monaco', 'portland', 'porto'])("car routes on %s are close to OSRM's", async (map) => {
  const { pairs, routed, distanceShare, durationShare } = await compareWithReference(map);
  expect(routed).toBe(pairs.length);
  expect(distanceShare).toBeGreaterThanOrEqual(0.92);
  expect(durationShare).toBeGreaterThanOrEqual(0.95);
});
