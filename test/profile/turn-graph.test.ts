// The compiled turn graph against a brute force that carries whole histories and matches restrictions by hand.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Router, RoutingError } from '../../src/index.ts';
import { NetworkBuilder } from '../../src/network/builder.ts';
import { positionAlong } from '../../src/network/shape.ts';
import { exitBearing } from '../../src/profile/bearings.ts';
import { vehicleOf } from '../../src/profile/profile.ts';
import { turnSecondsFor } from '../../src/profile/turns.ts';
import { Random } from '../../src/random.ts';

const SIDE = 3;
const LONGEST_HISTORY = 3;

/** A crooked lattice in which road r is edge r. Restrictions are random walks. */
function randomMap(random) {
  const builder = new NetworkBuilder('test');
  const nodes = Array.from({ length: SIDE * SIDE }, (_, i) =>
    builder.addNode(((i % SIDE) + 0.4 * random.float()) / 100, (Math.floor(i / SIDE) + 0.4 * random.float()) / 100),
  );
  const ends = nodes.flatMap((i) =>
    [i % SIDE < SIDE - 1 ? i + 1 : -1, i + SIDE].filter((j) => j in nodes).map((j) => [i, j]),
  );
  const speeds = ends.flatMap((pair) => {
    const oneway = random.pick(['no', 'no', 'no', 'no', 'yes', '-1']);
    const speed = 20 + random.below(60);
    builder.addLine(
      builder.roads.add(0, builder.roads.tagSet({ highway: 'primary', oneway, maxspeed: String(speed) })),
      pair,
    );
    return [oneway === '-1' ? 0 : 0.8 * speed, oneway === 'yes' ? 0 : 0.8 * speed];
  });
  const headOf = (edge) => ends[edge >> 1][1 - (edge & 1)];
  const open = [...speeds.keys()].filter((edge) => speeds[edge] > 0);
  const exitsAfter = (edge) => open.filter((exit) => headOf(exit ^ 1) === headOf(edge));

  const restrictions = [];
  for (let count = random.below(12); count > 0; count--) {
    const walk = [random.pick(open)];
    for (let length = 2 + random.below(LONGEST_HISTORY); walk.length < length; ) {
      const choices = exitsAfter(walk.at(-1)).filter((exit) => walk.every((edge) => headOf(edge ^ 1) !== headOf(exit)));
      if (choices.length === 0) break;
      walk.push(random.pick(choices));
    }
    if (walk.length < 2) continue;
    const isOnly = random.float() < 0.3;
    const roads = walk.map((edge) => edge >> 1);
    const via = walk.length === 2 ? { viaNode: headOf(walk[0]), viaRoads: [] } : { viaRoads: roads.slice(1, -1) };
    builder.addRestriction({
      tags: { restriction: isOnly ? 'only_x' : 'no_x' },
      from: [roads[0]],
      to: [roads.at(-1)],
      ...via,
    });
    restrictions.push({ walk, isOnly });
  }
  const [barrier, signal] = [random.below(3 * nodes.length), random.below(nodes.length)];
  builder.tagNode(signal, { highway: 'traffic_signals' });
  if (barrier in nodes && barrier !== signal) builder.tagNode(barrier, { barrier: 'bollard' });
  const profile = {
    extends: 'car',
    turnSeconds: random.below(90),
    uTurnSeconds: random.below(90),
    signalSeconds: random.below(60),
  };
  const router = Router.fromNetwork(builder.build(), { profile });
  return {
    router,
    speeds,
    open,
    headOf,
    exitsAfter,
    restrictions,
    signal,
    barrier: barrier === signal ? -1 : barrier,
    ends,
  };
}

function bruteForce({ router, speeds, headOf, exitsAfter, restrictions, signal, barrier, ends }, spots) {
  const { network, roads, profile } = router.engine;
  const vehicle = vehicleOf(profile);
  const secondsOf = (edge) => (network.arrays.edgeMeters[edge >> 1] * 3.6) / speeds[edge];
  const endsWith = (history, part) => part.every((edge, i) => history[history.length - part.length + i] === edge);
  const isBanned = (history, exit) =>
    restrictions.some(({ walk, isOnly }) =>
      isOnly
        ? walk.some((next, i) => i > 0 && endsWith(history, walk.slice(0, i)) && exit !== next)
        : endsWith([...history, exit], walk),
    );
  const turnSeconds = (history, exit) => {
    const arrival = history.at(-1);
    const junction = headOf(arrival);
    const wait = junction === signal ? vehicle.signalSeconds : 0;
    if (isBanned(history, exit)) return Infinity;
    if (exit === (arrival ^ 1)) {
      const twoWay = exitsAfter(arrival).filter((edge) => speeds[edge ^ 1] > 0);
      const allowed = exitsAfter(arrival).filter((edge) => !isBanned([arrival], edge));
      const mayTurn = junction === barrier || twoWay.length <= 1 || allowed.length === 1;
      return mayTurn ? wait + vehicle.uTurnSeconds + turnSecondsFor(vehicle, -180) : Infinity;
    }
    if (junction === barrier) return Infinity;
    if (ends.filter((pair) => pair.includes(junction)).length < 3) return wait;
    const [back, onward] = [arrival ^ 1, exit].map((edge) => exitBearing(network, roads.arrays, edge));
    return wait + turnSecondsFor(vehicle, ((onward - back + 720) % 360) - 180);
  };
  const along = (spot, edge) => (edge & 1 ? 1 - spot.fraction : spot.fraction);

  // A state stands at `fraction` of the last edge of `history`, having passed `passed` of the points.
  const starts = [2 * spots[0].edge, 2 * spots[0].edge + 1].filter((edge) => speeds[edge] > 0);
  const queue = starts.map((edge) => ({ cost: 0, history: [edge], fraction: along(spots[0], edge), passed: 1 }));
  const seen = new Set();
  while (queue.length > 0) {
    const { cost, history, fraction, passed } = queue.sort((a, b) => b.cost - a.cost).pop();
    const key = `${history} ${fraction} ${passed}`;
    if (passed === spots.length || cost === Infinity) return cost;
    if (seen.has(key)) continue;
    seen.add(key);
    const edge = history.at(-1);
    const next = along(spots[passed], edge);
    if (spots[passed].edge === edge >> 1 && next >= fraction) {
      queue.push({ cost: cost + (next - fraction) * secondsOf(edge), history, fraction: next, passed: passed + 1 });
    }
    for (const exit of exitsAfter(edge)) {
      const total = cost + (1 - fraction) * secondsOf(edge) + turnSeconds(history, exit);
      queue.push({ cost: total, history: [...history, exit].slice(-LONGEST_HISTORY), fraction: 0, passed });
    }
  }
  return Infinity;
}

test('every exact algorithm agrees with a brute force under random turn costs, restrictions, barriers and snaps', () => {
  const counts = { routed: 0, unrouted: 0 };
  fc.assert(
    fc.property(fc.noBias(fc.nat()), (seed) => {
      const random = new Random(seed);
      const map = randomMap(random);
      for (let trial = 0; trial < 6; trial++) {
        const spots = Array.from({ length: 2 + (trial % 3) }, () => ({
          edge: random.pick(map.open) >> 1,
          fraction: 0.2 + 0.6 * random.float(),
        }));
        const points = spots.map(({ edge, fraction }) => positionAlong(map.router.engine.network, 2 * edge, fraction));
        const expected = bruteForce(map, spots);
        counts[expected < Infinity ? 'routed' : 'unrouted']++;
        for (const algorithm of ['dijkstra', 'astar', 'hierarchy']) {
          let found = { weight: Infinity, durationSeconds: Infinity };
          try {
            found = map.router.route(points, { algorithm }).properties;
          } catch (error) {
            if (!(error instanceof RoutingError && error.code === 'NoRoute')) throw error;
          }
          expect(found.weight).toBeCloseTo(expected, 1);
          expect(found.durationSeconds).toBeCloseTo(expected, 1);
        }
      }
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(counts.routed).toBeGreaterThan(500);
  expect(counts.unrouted).toBeGreaterThan(50);
});
