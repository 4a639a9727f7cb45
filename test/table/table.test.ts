import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCoordinate } from '../../src/table/coordinate.ts';
import { findLayout } from '../../src/table/layout.ts';
import { formatCell, formatRow } from '../../src/table/write.ts';
import { parsePoints, rejection } from '../helpers/formats.ts';

const EXPECTED = [
  { id: '007', position: [-8.61, 41.15], properties: { name: 'Sé, Porto' } },
  { id: 'b', position: [-8.6, 41.2], properties: { name: 'Depot' } },
];

describe('points from CSV', () => {
  test.each(
    Object.entries({
      clean: 'id,name,lon,lat\n007,"Sé, Porto",-8.61,41.15\nb,Depot,-8.6,41.2\n',
      semicolons: '\ufeffID;name;Longitude;Latitude\r\n007;Sé, Porto;-8,61;41,15\r\nb;Depot;-8,6;41,2',
      tabs: 'LAT\tLNG\tid\tname\r41.15\t-8.61\t007\tSé, Porto\r41.2\t-8.6\tb\tDepot\r',
      quotedCommas: 'id, name, x, y\n007, "Sé, Porto", "-8,61", "41,15"\nb, Depot , −8.6, 41.2\n',
      titleAndGaps:
        'Lat, lon of stops\n\n;id;name;lon;lat;\n;;;;;\n;007;Sé, Porto;-8.61;41.15;\n\n;b;Depot;-8.6;41.2;\n',
      joined:
        'sep=,\nid,name,stop_lon,stop_lat\n007,"Sé, Porto",-8.61,41.15\nid,name,stop_lon,stop_lat\nb,Depot,-8.6,41.2',
    }),
  )('%s', async (_, text) => expect(await parsePoints(text)).toEqual(EXPECTED));

  test('degrees win over projected columns, which come back as they were', async () => {
    expect(await parsePoints('X,Y,Longitude (°),Latitude (°)\n500000,4500000,1,2')).toEqual([
      { id: 1, position: [1, 2], properties: { X: '500000', Y: '4500000' } },
    ]);
  });

  test.each([
    ['id,lon,lat\na,11,97,57,70', /line 2: the row has 5 cells.*decimal commas/],
    ['title\nid,lon,lat\n"a\nb",1,2\n\nc,1,', /line 6: "lat" is empty/],
    ['lon;lat\n11.974.560;57.7', /line 2: "lon" is "11.974.560"/],
    ['lon,lat\n35.6,139.7', /line 2.*swapped/],
    ['x,y\n319000,6400000', /projected/],
    ['11.97,57.70', /no header.*line 1/],
    ['from_lon,from_lat,to_lon,to_lat\n1,2,3,4', /line 1.*"from_lon" and "to_lon"/],
    ['lon,lat,name\n1,2,"open', /not valid CSV.*line 2/],
    ['lon,lat\n', /no points/],
    ['', /empty/],
    ['{"type":"LineString","coordinates":[]}', /feature 1.*"LineString"/],
  ])('%j is refused', async (text, message) => expect((await rejection(parsePoints(text))).message).toMatch(message));
});

test('points from GeoJSON keep their ids and properties', async () => {
  const features = EXPECTED.map(({ id, position, properties }, i) => ({
    type: 'Feature',
    ...(i === 0 ? { id, properties } : { properties: { id, ...properties } }),
    geometry: { type: 'Point', coordinates: [...position, 12] },
  }));
  expect(await parsePoints(JSON.stringify({ type: 'FeatureCollection', features }))).toEqual(EXPECTED);
});

test.each([
  'from_lat,from_lon,to_lat,to_lon',
  'Origin Latitude,Origin Longitude,Destination Latitude,Destination Longitude',
  'lat1,lon1,lat2,lon2',
  'startLat,startLng,endLat,endLng',
  'pickup_latitude,pickup_longitude,dropoff_latitude,dropoff_longitude',
  'O_Y,O_X,D_Y,D_X',
  'start_station_lat,start_station_lon,end_station_lat,end_station_lon',
])('the ends of trips in %s, from a start that is cut short', (header) => {
  const layout = findLayout(
    `Trips\n${header.replaceAll(',', ';')};note\n1,5;2;3;4;a\n1;2;3;4;"cu`,
    ['from', 'to'],
    'f',
  );
  expect(layout).toMatchObject({ delimiter: ';', decimalComma: true, headerLine: 2 });
  expect(layout.places).toEqual([
    { lon: 1, lat: 0 },
    { lon: 3, lat: 2 },
  ]);
});

test('coordinates as people type them', () => {
  for (const cell of ['-8.5', ' -8,5 ', '−8.5', "'-8.5", '-8.5°', '8.5 W', 'W 8° 30′', `8°30'0"W`, '-8.5E+00']) {
    expect(readCoordinate(cell, 'lon'), cell).toBe(-8.5);
  }
  for (const cell of ['', ' ', '0x10', '8.5 N', '-8.5 W', '1,234.5', '8 30', '8°61′', 'Infinity', undefined]) {
    expect(readCoordinate(cell, 'lon'), cell).toBeNaN();
  }
});

describe('writing', () => {
  test('formulas stay text and numbers stay numbers', () => {
    expect(['=1+1', '+a', '-2+3', '@x', ' =1'].map((cell) => formatCell(cell))).toEqual([
      "'=1+1",
      "'+a",
      "'-2+3",
      "'@x",
      "' =1",
    ]);
    expect(formatRow([-8.5, '-8.5', '+3', '-1e-3', '-8,5', Infinity, null])).toBe('-8.5,-8.5,+3,-1e-3,"-8,5",,');
    expect(formatRow([-8.5, '-8,5', 'a;=b'], { delimiter: ';', decimalComma: true })).toBe('-8,5;-8,5;"a;=b"');
  });

  test('any text reads back as itself, but for the apostrophe', () => {
    const text = fc.string({ unit: fc.constantFrom(...'a1=-,;"\n\r\t ') });
    fc.assert(
      fc.property(text, (cell) => {
        const [[, read]] = parse(formatRow(['a', cell, 'b']));
        expect([cell, `'${cell}`]).toContain(read);
      }),
      { seed: 1 },
    );
  });
});
