import { expect, test } from 'vitest';
import { Router } from '../../src/index.ts';
import { road } from '../helpers/formats.ts';
import { at, collection, UNIT_METERS } from '../helpers/maps.ts';

test('inspect sums the classes and finds each kind of spot', () => {
  const street = (id, text, tags = {}) => road(text, { highway: 'residential', ...tags }, id);
  const { classes, components, spots, mainMeters } = Router.fromGeoJSON(
    collection(
      street('main', '0,0 10,0'),
      street('short', '2,0.02 2,1.02'),
      street('across', '4,-1 4,1'),
      street('over', '6,-1 6,1', { bridge: 'yes', highway: 'footway' }),
      street('trap', '10,0 11,0', { oneway: 'yes' }),
    ),
  ).inspect();
  const length = (count) => expect.closeTo(count * UNIT_METERS, 1);
  expect(classes).toEqual([
    { name: 'residential', lengthMeters: length(14), openMeters: length(14) },
    { name: 'footway', lengthMeters: length(2), openMeters: 0 },
  ]);
  expect([components.count, mainMeters]).toEqual([4, length(10)]);
  expect(spots.features.map(({ properties }) => `${properties.kind} ${properties.sourceId}`)).toEqual([
    'gap short',
    'crossing main',
    'island across',
    'island short',
    'trap trap',
  ]);
  expect(spots.features[1].geometry.coordinates).toEqual(at(4, 0));
});
