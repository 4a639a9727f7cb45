import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { Grid, parseScenarios } from '../../src/index.ts';
import { costsOf } from '../helpers/grids.ts';
import { failure } from '../helpers/maps.ts';

const X = Infinity;
const EXPECTED = [
  [1, X, 1],
  [X, 1, 1],
];

describe('text', () => {
  test.each([
    '0 1 0\n1 0 0',
    '\uFEFF  0  1  0 \r\n\r\n -1  2  0\r\n',
    '0,1,0\r1,0,0',
    '0, 1, 0,\n1, 0, 0,\n,,,',
    'sep=;\n"0";"1";"0"\n"1";"0";"0"',
    '0\t1\t0\n1\t0\t0',
    '0 1 0\n−1 0 0',
    '0 1 0;\n1 0 0;',
    '# made by numpy\n0.0e+00 1.0e+00 0.0e+00\n1.0e+00 0.0e+00 0.0e+00',
    '0,0;1,0;0,0\n1,0;0,0;0,0',
    '[[0,1,0],[1,0,0]]',
    '[\n  [0, 1, 0],\n  [1, 0, 0]\n]',
    '[\n [\n  0,\n  1,\n  0\n ],\n [\n  1,\n  0,\n  0\n ]\n]',
    '[[0 1 0]\n [1 0 0]]',
    '010\n100',
    '.#.\n#..',
    'type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@G\r\nTS.\r\n',
  ])('reads %j', (text) => expect(costsOf(Grid.parse(text))).toEqual(EXPECTED));

  test('reads a single column', () => expect(costsOf(Grid.parse('0\n-1\n2'))).toEqual([[1], [X], [1]]));

  test('tells gates, buildings and the outside apart', () => {
    const grid = Grid.parse('0 1 2 -1');
    expect([0, 1, 2, 3].map((x) => grid.kindAt([x, 0]))).toEqual(['free', 'blocked', 'gate', 'outside']);
  });

  test('takes terrain from a table, or from the numbers themselves', () => {
    expect(costsOf(Grid.parse('.T~', { costs: { T: 5, '~': X } }))).toEqual([[1, 5, X]]);
    expect(costsOf(Grid.parse('1;2,5;0;-9999', { numbersAreCosts: true }))).toEqual([[1, 2.5, X, X]]);
  });

  test.each([
    ['0 1 0\n0 1', /ragged at row 1, column 2: that row has 2 cells, but row 0 has 3/],
    ['0 1\n0 1 0', /ragged at row 1, column 2/],
    ['0 1 0\n0 1 7', /Unknown symbol "7" at row 1, column 2.*numbersAreCosts/],
    ['...\n.?.', /Unknown symbol "\?" at row 1, column 1/],
    ['a,b\n0,1', /Unknown symbol "a" at row 0, column 0.*headings/],
    ['0,1,0\n0,,1', /empty cell at row 1, column 1/],
    [' \n', /empty/],
    ['0\u0000 \u00001', /neither UTF-8 text nor a PNG/],
    ['type octile\nheight 3\nwidth 2\nmap\n..\n..', /2 rows, but its header says 3/],
    ['type octile\nheight 2\nwidth 2\nmap\n..\n.', /row 1: it has 1 columns, but the header says 2/],
    ['type octile\nheight 2\nmap\n..\n..', /header is incomplete/],
    ['version 1\n0 a.map 2 2 0 0 1 1 1.41', /list of scenarios/],
  ])('refuses %j', (text, message) => expect(failure(() => Grid.parse(text)).message).toMatch(message));

  test('does not guess whether a comma marks thousands', () => {
    expect(failure(() => Grid.parse('1,500;2', { numbersAreCosts: true })).message).toMatch(/"1,500" at row 0/);
  });

  test.each([0, -1, Number.NaN, '2'])('refuses the cost %j', (cost) => {
    expect(failure(() => Grid.parse('0', { costs: { 0: cost } })).message).toMatch(/above 0/);
    expect(failure(() => Grid.parse('0').setCost([0, 0], cost)).message).toMatch(/above 0/);
  });
});

test('arrays may hold numbers, booleans or characters', () => {
  expect(costsOf(Grid.fromArray([Uint8Array.of(0, 1, 0), [true, false, false]]))).toEqual(EXPECTED);
  expect(costsOf(Grid.fromArray(['.#.', '@..']))).toEqual(EXPECTED);
  expect(failure(() => Grid.fromArray([0, 1])).message).toMatch(/Row 0 is 0/);
  expect(failure(() => Grid.fromArray([[0, null]])).message).toMatch(/null at row 0, column 1/);
});

test('a seed fixes a random grid', () => {
  const make = (seed) => costsOf(Grid.random({ width: 100, height: 90, seed }));
  expect(make(5)).toEqual(make(5));
  expect(make(5)).not.toEqual(make(6));
  expect(make(5).flat().filter(Number.isFinite).length / 9000).toBeCloseTo(2 / 3, 1);
  expect(failure(() => Grid.random({ width: 1e5, height: 1e5 })).code).toBe('TooBig');
});

describe('PNG', () => {
  const png = (image, options) => encode({ width: 3, height: 2, ...image }, options);
  const pixels = (light, dark) => [light, dark, light, dark, light, light].flat();
  const palette = [
    [0, 0, 90],
    [255, 255, 0],
  ];
  const colour = { channels: 3, data: Uint8Array.from(pixels([0, 255, 0], [255, 0, 0])) };

  test.each([
    ['grey', { channels: 1, data: Uint8Array.from(pixels(128, 127)) }],
    ['16-bit grey', { channels: 1, depth: 16, data: Uint16Array.from(pixels(60000, 300)) }],
    ['1-bit grey', { channels: 1, depth: 1, data: Uint8Array.of(0b10100000, 0b01100000) }],
    ['colour', colour],
    ['interlaced colour', colour, { interlace: 'Adam7' }],
    ['ink on a clear ground', { channels: 4, data: Uint8Array.from(pixels([0, 0, 0, 0], [0, 0, 0, 255])) }],
    ['a 4-bit palette', { channels: 1, depth: 4, palette, data: Uint8Array.of(0x10, 0x10, 0x01, 0x10) }],
  ])('reads %s', async (_, image, options) => expect(costsOf(await Grid.load(png(image, options)))).toEqual(EXPECTED));

  test('gives colours their costs', async () => {
    expect(costsOf(await Grid.load(png(colour), { costs: { '#FF0000': 3 } }))[0]).toEqual([1, 3, 1]);
  });

  test('refuses a file that is cut short, and a huge one before decoding it', async () => {
    await expect(Grid.load(png(colour).subarray(0, 50))).rejects.toThrow(/damaged or cut short/);
    await expect(Grid.load(png(colour).fill(1, 16, 24))).rejects.toMatchObject({ code: 'TooBig' });
  });
});

test('reads scenarios', () => {
  expect(parseScenarios('version 1\r\n0\tmy map.map\t3\t2\t0\t1\t2\t0\t2.41\r\n')).toEqual([
    { map: 'my map.map', width: 3, height: 2, from: [0, 1], to: [2, 0], length: 2.41 },
  ]);
  expect(failure(() => parseScenarios('version 1\n0 a.map 3 2 0 1')).message).toMatch(/Scenario 1 is/);
});
