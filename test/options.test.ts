import { expect, test } from 'vitest';
import { answer } from '../src/api/answer.ts';
import { Graph, Grid, Router, shortestPath } from '../src/index.ts';
import { at, collection, failure, line } from './helpers/maps.ts';

const roads = collection(
  line(
    [
      [0, 0],
      [4, 0],
    ],
    { highway: 'path', surface: 'sand' },
  ),
  line(
    [
      [0, 0],
      [2, 1],
      [4, 0],
    ],
    { highway: 'residential' },
  ),
);
const ends = [at(0, 0), at(4, 0)];
const router = Router.fromGeoJSON(roads);
const ask = (on, url) => JSON.parse(answer(on, { url }).body);

test.each([
  [() => router.route(ends, { avoids: [] }), /no option "avoids" for route\. Did you mean avoid\?/],
  [() => Router.fromGeoJSON(roads, { profle: 'bike' }), /Did you mean profile\?/],
  [() => router.withProfile({ bbox: [0, 0, 1, 1] }), /no option "bbox"/],
  [() => router.trip(ends, { vehicles: 2 }), /no option "vehicles" for trip\. Its options are roundTrip/],
  [() => router.matrix(ends, ends, { steps: true }), /no option "steps"/],
  [() => router.alternatives(ends, { heuristicWeight: 2 }), /no option "heuristicWeight"/],
  [() => router.route(ends, { fitness: () => 1 }), /fitness has no effect without algorithm: "genetic"/],
  [() => router.route(ends, { algorithm: 'dijkstra', heuristicWeight: 2 }), /without algorithm: "astar"/],
  [() => router.trip(ends, { method: 'exact', seed: 2 }), /seed has no effect/],
  [() => router.compare({ cull: 2, sweep: { option: 'cull', values: [1] } }), /both given and swept/],
  [() => router.route(ends, { steps: 'yes' }), /steps is "yes"; expected true or false/],
  [() => router.route(ends, 'bike'), /options of route are "bike"/],
  [() => Grid.parse('0 0').route([0, 0], [1, 0], { diagonal: true }), /Did you mean diagonals\?/],
  [() => Grid.parse('0 0').evolve([0, 0], [1, 0], { crossoverRate: 1 }), /without method: "paths"/],
  [() => shortestPath(Graph.fromArcs([[0, 1, 1]]), 0, 1, { reopens: true }), /Did you mean reopen\?/],
])('%# is refused', (action, message) => {
  expect(failure(action)).toMatchObject({ code: 'InvalidInput', message: expect.stringMatching(message) });
});

test("a router's default algorithm serves the options that need it, and A*'s options choose A*", () => {
  expect(router.withProfile({ algorithm: 'genetic' }).route(ends, { seed: 2 }).properties.algorithm).toBe('genetic');
  const prepared = Router.fromGeoJSON(roads).prepare();
  expect(prepared.route(ends, { heuristicWeight: 2 }).properties.algorithm).toBe('astar');
});

test.each([
  ['a request', (own) => own.route(ends, { profile: 'bike', minimize: 'distance' })],
  ['a request over HTTP', (own) => ask(own, `/route/v1/bike/${ends.join(';')}?minimize=distance`)],
  ['another router', (own) => own.withProfile({ profile: 'bike', minimize: 'distance' })],
  ['other speeds', (own) => own.withProfile({ profile: 'bike', speeds: { residential: 1 } })],
])('%s does not change what a later request gets', (_, action) => {
  const expected = Router.fromGeoJSON(roads, { profile: 'bike' }).route(ends);
  const own = Router.fromGeoJSON(roads);
  action(own);
  expect(own.route(ends, { profile: 'bike' })).toEqual(expected);
  expect(ask(own, `/route/v1/bike/${ends.join(';')}`).routes[0].duration).toBeCloseTo(
    expected.properties.durationSeconds,
    0,
  );
});

test('a request adds no profile to the built file', () => {
  const own = Router.fromGeoJSON(roads);
  own.route(ends, { profile: 'foot' });
  expect(own.profiles.map(({ name }) => name)).toEqual(['car']);
});

test.each([
  ['walk', 'foot'],
  ['FOOT', 'foot'],
  ['Cycling', 'bike'],
  ['truck', 'truck'],
  ['hgv', 'truck'],
  ['driving', 'car'],
])('over HTTP, %s is %s', (alias, profile) => {
  const { duration } = ask(router, `/route/v1/${alias}/${ends.join(';')}`).routes[0];
  expect(duration).toBeCloseTo(router.route(ends, { profile }).properties.durationSeconds, 0);
});

test('each interface words a remedy in its own terms', () => {
  const far = [at(0, 0), at(0, 200)];
  expect(failure(() => router.route(far)).message).toMatch(/raise maxSnapMeters\.$/);
  expect(ask(router, `/route/v1/car/${far.join(';')}`).message).toMatch(/raise radiuses\.$/);
  expect(ask(router, `/isochrone/v1/car/${far[1]}?seconds=5`).message).toMatch(/raise radius\.$/);
});
