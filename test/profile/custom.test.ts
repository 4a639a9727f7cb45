import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { at, collection, failure, line, UNIT_METERS } from '../helpers/maps.ts';

const roads = collection(
  line(
    [
      [0, 0],
      [2, 0],
    ],
    { highway: 'residential', maxheight: '3', toll_cents: 90 },
    'short',
  ),
  line(
    [
      [0, 0],
      [0, 2],
      [2, 2],
      [2, 0],
    ],
    { highway: 'tertiary', toll_cents: 10 },
    'long',
  ),
);
const ends = [at(0, 0), at(2, 0)];
const routeWith = (options, points = ends) => Router.fromGeoJSON(roads, options).route(points).properties;

test.each([
  [{}, 'short'],
  [{ speeds: { residential: 5 } }, 'long'],
  [{ speeds: { residential: 5 }, minimize: 'distance' }, 'short'],
  [{ profile: 'any', speeds: { residential: 0 } }, 'long'],
  [{ profile: { extends: 'car', heightMeters: 3.8 } }, 'long'],
  [{ profile: { extends: 'bike', weightFactors: { residential: 4 } } }, 'long'],
  [{ profile: (properties) => ({ cost: properties.toll_cents }) }, 'long'],
  [{ profile: (_, { id }) => (id === 'short' ? null : { speedKmh: 10 }) }, 'long'],
  [{ profile: { extends: 'car', road: () => undefined } }, 'short'],
])('%o takes the %s road', (options, id) => {
  expect(routeWith(options).sourceIds).toEqual([id]);
});

test('a weight factor changes the weight and not the duration', () => {
  const plain = routeWith({});
  const wary = routeWith({ profile: { extends: 'car', weightFactors: { residential: 1.5 } } });
  expect(wary.durationSeconds).toBe(plain.durationSeconds);
  expect(wary.weight).toBeCloseTo(1.5 * plain.weight, 4);
});

test('a function prices each direction, and a cost is shared out by length', () => {
  const profile = () => ({ forward: { cost: 0.3, speedKmh: 3.6 }, backward: null });
  const { weight, durationSeconds } = routeWith({ profile }, [at(0, 0), at(1, 0)]);
  expect(weight).toBeCloseTo(0.15, 6);
  expect(durationSeconds).toBeCloseTo(UNIT_METERS, 2);
  expect(failure(() => routeWith({ profile }, ends.toReversed())).code).toBe('NoRoute');
});

test('one price for both directions leaves a one-way street one-way', () => {
  const street = collection(
    line(
      [
        [0, 0],
        [2, 0],
      ],
      { highway: 'primary', oneway: 'yes' },
    ),
  );
  const router = Router.fromGeoJSON(street, { profile: { extends: 'car', road: () => ({ speedKmh: 9 }) } });
  expect(failure(() => router.route(ends.toReversed())).code).toBe('NoRoute');
});

test.each([
  [{ profile: () => ({ cost: -1 }) }, /cost of feature "short" is -1/],
  [{ profile: () => ({ cost: Number.NaN }) }, /cost of feature "short" is NaN/],
  [{ profile: ({ absent }) => ({ speedKmh: absent * 2 }) }, /speed of feature "short" is NaN/],
  [{ profile: () => 50 }, /gave 50 for feature "short"/],
  [{ profile: 'lorry' }, /expected one of car, truck, bike, foot, any/],
  [{ profile: { extends: 'car', height: 3 } }, /"height".*heightMeters/],
  [{ profile: { speeds: {} } }, /extends/],
  [{ speeds: { primary: -3 } }, /speeds.primary is -3/],
  [{ speeds: { nonsense: 10 } }, /speeds names "nonsense"/],
  [{ speeds: { residental: 5 } }, /Did you mean "residential"/],
  [{ profile: { extends: 'bike', weightFactors: { primery: 2 } } }, /weightFactors.*"primary"/],
  [{ profile: { extends: 'bike', surfaceSpeeds: { gravle: 2 } } }, /surfaceSpeeds.*"gravel"/],
  [{ minimize: 'fuel' }, /time, distance/],
])('%o is refused with its cause', (options, message) => {
  expect(failure(() => routeWith(options))).toMatchObject({
    code: 'InvalidInput',
    message: expect.stringMatching(message),
  });
});

test('a class that only OSM or only the map has may be given a speed', () => {
  const lane = line(
    [
      [0, 0],
      [2, 0],
    ],
    { highway: 'towpath' },
    'lane',
  );
  const router = Router.fromGeoJSON(collection(...roads.features, lane), { speeds: { towpath: 90, busway: 30 } });
  expect(router.route(ends).properties.sourceIds).toEqual(['lane']);
});
