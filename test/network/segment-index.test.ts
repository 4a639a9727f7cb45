import * as turf from '@turf/turf';
import { expect, test } from 'vitest';
import { haversineMeters } from '../../src/geo/sphere.ts';
import { Router } from '../../src/index.ts';
import { Random } from '../../src/random.ts';
import { at, collection, line } from '../helpers/maps.ts';

test('distances agree with Turf from a millimetre to half the globe', () => {
  const random = new Random(1);
  for (let i = 0; i < 2000; i++) {
    const from = [360 * random.float() - 180, 178 * random.float() - 89];
    const meters = 10 ** (10.27 * random.float() - 3);
    const to = turf.destination(from, meters, 360 * random.float(), { units: 'meters' }).geometry.coordinates;
    expect(haversineMeters(...from, ...to) / turf.distance(from, to, { units: 'meters' })).toBeCloseTo(1, 10);
  }
});

test('the index finds the nearest accepted edge where roads are cut into many short ones', () => {
  const random = new Random(2);
  const SIDE = 14;
  const range = [...Array(SIDE).keys()];
  const corners = range.map((y) => range.map((x) => [x + 0.4 * random.float(), y + 0.4 * random.float()]));
  const columns = range.filter(() => random.float() < 0.6).map((x) => corners.map((row) => row[x]));
  const roads = collection(...[...corners, ...columns].map((points) => line(points)));
  const { network } = Router.fromGeoJSON(roads, { profile: 'any' }).engine;
  const { edgeFirstPoint } = network.arrays;
  const shapes = Array.from({ length: network.edgeCount }, (_, edge) => {
    const length = edgeFirstPoint[edge + 1] - edgeFirstPoint[edge];
    return turf.lineString(Array.from({ length }, (_, i) => network.position(edgeFirstPoint[edge] + i)));
  });
  for (let i = 0; i < 80; i++) {
    const query = at(30 * random.float() - 8, SIDE * random.float());
    const accepts = (edge) => edge % 4 === i % 4;
    const distances = shapes.map((shape, edge) =>
      accepts(edge) ? turf.pointToLineDistance(query, shape, { units: 'meters' }) : Infinity,
    );
    const [hit] = network.index.nearest(query, Infinity, accepts);
    expect(hit.meters).toBeCloseTo(Math.min(...distances), 1);
    expect(distances[hit.edge]).toBeCloseTo(hit.meters, 1);
  }
});
