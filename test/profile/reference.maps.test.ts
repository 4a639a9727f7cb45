import { expect, test, vi } from 'vitest';
import { compareWithReference } from '../helpers/reference.ts';

// The references know no timed roads, and those are fewest on a Sunday.
vi.useFakeTimers({ toFake: ['Date'], now: new Date('2027-03-07T12:00Z') });

test.each(['malta', 'milan', 'monaco', 'portland', 'porto'])("car routes on %s are close to OSRM's", async (map) => {
  const { pairs, routed, distanceShare, durationShare } = await compareWithReference(map);
  expect(routed).toBe(pairs.length);
  expect(distanceShare).toBeGreaterThanOrEqual(0.88);
  expect(durationShare).toBeGreaterThanOrEqual(0.88);
});
