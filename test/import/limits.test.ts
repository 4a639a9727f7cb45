import { expect, test } from 'vitest';
import { ByteReader, chunksOf, MEGABYTE } from '../../src/import/bytes.ts';
import { sheetAsCsv } from '../../src/import/formats/xlsx.ts';
import { Router } from '../../src/index.ts';

const bytesOf = (text) => new TextEncoder().encode(text);

test('a format that is read whole is refused just past its limit', async () => {
  const take = (length) => new ByteReader(chunksOf(new Uint8Array(length))).takeAll('GeoPackage', 2);
  expect(await take(2 * MEGABYTE)).toHaveLength(2 * MEGABYTE);
  await expect(take(2 * MEGABYTE + 1)).rejects.toMatchObject({ code: 'TooBig', message: /GeoPackage.*2 MB/ });
});

test('TopoJSON whose lines all repeat one long arc is refused before it is expanded', async () => {
  const arcs = [Array.from({ length: 10_000 }, (_, i) => [i / 1e5, 0])];
  const geometries = Array.from({ length: 10_000 }, () => ({ type: 'LineString', arcs: [0] }));
  const topology = { type: 'Topology', arcs, objects: { roads: { type: 'GeometryCollection', geometries } } };
  await expect(Router.load(bytesOf(JSON.stringify(topology)))).rejects.toMatchObject({ code: 'TooBig' });
});

test('a workbook that unpacks to too much is refused unread', async () => {
  await expect(sheetAsCsv(new Uint8Array(), 257 * MEGABYTE)).rejects.toThrow(/workbook unpacks to over 256 MB/);
});

test('KML that nests without end is refused', async () => {
  await expect(Router.load(bytesOf(`<kml>${'<Folder>'.repeat(10_000)}`))).rejects.toMatchObject({ code: 'TooBig' });
});
