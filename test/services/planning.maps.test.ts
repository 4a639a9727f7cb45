import { bbox } from '@turf/turf';
import { expect, test } from 'vitest';
import { open } from '../../src/node/index.ts';
import { Random } from '../../src/random.ts';
import { expectGoodAlternatives } from '../helpers/alternatives.ts';
import { judgeArea, roadSamples } from '../helpers/isochrones.ts';
import { dataFile } from '../helpers/maps.ts';
import { expectValidArea } from '../helpers/polygons.ts';
import { farthestInsertion } from '../helpers/tours.ts';
import { cellOf, totalsOf } from '../helpers/town.ts';

const malta = (await open(dataFile('osm', 'malta.osm.pbf'), { profile: 'car' })).prepare();
const random = new Random(1);
// Off the ferry lines, which pass far from any other road.
const samples = roadSamples(malta, 5000).filter(
  (sample) => malta.matrix([sample], [], { avoid: 'ferries', maxSnapMeters: 1 }).sources[0],
);
const points = (count) => Array.from({ length: count }, () => random.pick(samples));

test('matrix cells are the single routes', () => {
  const [sources, targets] = [points(25), points(25)];
  const matrix = malta.matrix(sources, targets);
  expect(malta.matrix(sources, targets, { algorithm: 'dijkstra' }).weight).toEqual(matrix.weight);
  for (const [i, from] of sources.entries()) {
    for (const [j, to] of targets.entries()) expect(cellOf(matrix, i, j)).toEqual(totalsOf(malta, [from, to]));
  }
});

test('guided searches under closures are exact, and far smaller', () => {
  const avoid = [
    'ferries',
    ...malta
      .route([
        [14.51, 35.9],
        [14.38, 35.95],
      ])
      .properties.sourceIds.slice(5, 25),
  ];
  malta.prepareLandmarks();
  const work = { plain: 0, landmarks: 0 };
  for (let trial = 0; trial < 60; trial++) {
    const ends = points(2);
    const expected = totalsOf(malta, ends, { avoid, algorithm: 'dijkstra' });
    expect(totalsOf(malta, ends, { avoid }).weight).toBe(expected.weight);
    if (expected.weight === Infinity) continue;
    const [plain, guided] = [false, true].map(
      (landmarks) => malta.route(ends, { algorithm: 'astar', landmarks }).properties,
    );
    expect(guided.weight).toBe(plain.weight);
    work.plain += plain.settledVertices;
    work.landmarks += guided.settledVertices;
  }
  expect(work.plain).toBeGreaterThan(4 * work.landmarks);
});

test('most pairs have alternatives, which keep to the rules', () => {
  const pairs = Array.from({ length: 60 }, () => points(2)).filter((ends) => totalsOf(malta, ends).weight < Infinity);
  expect(pairs.filter((ends) => expectGoodAlternatives(malta, ends).length > 1).length).toBeGreaterThan(
    pairs.length / 3,
  );
});

test('a hundred stops are ordered better than by farthest insertion', () => {
  const savings = Array.from({ length: 4 }, () => {
    const stops = points(160).filter(
      (stop) => stop[1] < 35.99 && malta.matrix([stop, [14.48, 35.89]]).weight.every((weight) => weight < 3000),
    );
    // A matrix, and so the tour made from it, lets the car turn round at every stop.
    const { weight, waypoints } = malta.trip(stops.slice(0, 100), { continueStraight: false }).properties;
    const places = waypoints.slice(1).map(({ location }) => location);
    return 1 - weight / farthestInsertion(100, malta.matrix(places).weight);
  });
  expect(savings.reduce((a, b) => a + b) / savings.length).toBeGreaterThan(0.04);
});

test.each([
  ['malta', 'car', [14.48, 35.89], { minutes: [3, 15] }],
  ['andorra', 'car', [1.52, 42.507], { minutes: [5, 30], direction: 'to' }],
  ['monaco', 'foot', [7.42, 43.735], { meters: [300, 1000] }],
  ['baltimore', 'bike', [-76.6, 39.29], { minutes: [2, 10] }],
])('isochrones in %s by %s', async (map, profile, centre, options) => {
  const router = await open(dataFile('osm', `${map}.osm.pbf`), { profile });
  for (const area of router.isochrone(centre, options).features) {
    expectValidArea(area);
    const [west, south, east, north] = bbox(area);
    const isNear = ([lon, lat]) =>
      lon > west - 0.005 && lon < east + 0.005 && lat > south - 0.005 && lat < north + 0.005;
    const { covered, precise } = judgeArea(router, [centre], area, roadSamples(router, 3000, isNear), {
      direction: options.direction,
    });
    expect(covered).toBeGreaterThanOrEqual(0.99);
    expect(precise).toBeGreaterThanOrEqual(0.9);
  }
});
