import { driveSide } from '@rapideditor/country-coder';
import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { keepsLeftAt } from '../../src/network/place.ts';
import { KEEPS_LEFT } from '../../src/profile/road-graph.ts';
import { Random } from '../../src/random.ts';
import { collection } from '../helpers/maps.ts';

const street = ([lon, lat], tags = {}) => ({
  type: 'Feature',
  properties: { highway: 'residential', ...tags },
  geometry: {
    type: 'LineString',
    coordinates: [
      [lon, lat],
      [lon + 0.001, lat],
    ],
  },
});
const MALTA = [14.45, 35.9];
const HONG_KONG = [114.17, 22.3];
const SHENZHEN = [114.06, 22.54];

test.each([
  ['Europe/Malta', MALTA, 'left'],
  ['Europe/Gibraltar', [-5.35, 36.14], 'right'],
  ['Asia/Hong_Kong', HONG_KONG, 'left'],
  ['Asia/Shanghai', SHENZHEN, 'right'],
  ['Asia/Bangkok', [100.5, 13.7], 'left'],
  ['Asia/Bangkok', [105.8, 21], 'right'],
  ['America/St_Thomas', [-64.93, 18.34], 'left'],
  ['Pacific/Fiji', [179.99, -16.8], 'left'],
  ['Etc/GMT', [0, 0], 'right'],
])('a map in %s at %j keeps %s, also once stored', async (timeZone, position, drivingSide) => {
  const { engine } = await Router.load(Router.fromGeoJSON(collection(street(position))).toBytes());
  expect(engine.network.place).toMatchObject({ timeZone, drivingSide });
  expect(engine.roads.drivingSide).toBe(drivingSide);
});

test("a road's tag beats its place, and the option beats both", () => {
  const roads = collection(street(HONG_KONG), street(SHENZHEN), street([114.18, 22.31], { driving_side: 'right' }));
  const sides = (options) => {
    const { edgeFlags } = Router.fromGeoJSON(roads, options).engine.roads.arrays;
    return [0, 2, 4].map((directedEdge) => (edgeFlags[directedEdge] & KEEPS_LEFT ? 'left' : 'right'));
  };
  expect(sides({})).toEqual(['left', 'right', 'right']);
  expect(sides({ drivingSide: 'left' })).toEqual(['left', 'left', 'left']);
  expect(sides({ drivingSide: 'right' })).toEqual(['right', 'right', 'right']);
});

test('the rings agree with the borders that they were made from', () => {
  const random = new Random(1);
  const points = Array.from({ length: 20_000 }, () => [360 * random.float() - 180, 120 * random.float() - 55]);
  expect(points.filter(keepsLeftAt).length).toBeGreaterThan(1000);
  expect(points.filter((point) => keepsLeftAt(point) !== (driveSide(point) === 'left'))).toEqual([]);
});
