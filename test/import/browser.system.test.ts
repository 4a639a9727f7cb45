import { execSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { zipSync } from 'fflate';
import { chromium } from 'playwright-core';
import { expect, test } from 'vitest';
import { bytesOf, osmFormats, road, shapefileOf } from '../helpers/formats.ts';

test('each format loads from bytes in a browser', async () => {
  const { pbf, xml } = osmFormats(
    [
      [1, 0, 0],
      [2, 1, 0],
    ],
    [[1, 2]],
  );
  const { shp, dbf } = shapefileOf([road('0,0 111319.5,0', { name: 'a' })]);
  const coordinates = [...gzipSync('p aux sp co 2\nv 1 0 0\nv 2 1000 0\n')];
  const maps = [
    [pbf, {}],
    [gzipSync(xml), {}],
    [zipSync({ 'a.shp': shp, 'a.dbf': dbf }), { crs: 'EPSG:3857' }],
    [bytesOf('p sp 2 2\na 1 2 5\na 2 1 6\n'), { coordinates }],
    [bytesOf('WKT\n"LINESTRING (0 0, 0.001 0)"'), {}],
    [bytesOf('<gpx><rte><rtept lon="0" lat="0"/><rtept lon="0.001" lat="0"/></rte></gpx>'), {}],
    [gzipSync(xml).subarray(0, -3), {}],
  ].map(([bytes, options]) => [[...bytes], options]);

  const { outputFiles } = await build({
    entryPoints: ['dist/index.js'],
    bundle: true,
    globalName: 'wayloom',
    write: false,
    logLevel: 'error',
  });
  const executablePath = execSync('command -v chromium || command -v chromium-browser', { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
    const weights = await page.evaluate(
      (all) =>
        Promise.all(
          all.map(([bytes, { crs, coordinates }]) =>
            wayloom.Router.load(new Uint8Array(bytes), {
              crs,
              coordinates: coordinates && new Uint8Array(coordinates),
              minimize: 'distance',
            }).then(
              (router) =>
                Math.round(
                  router.route([
                    [0.001, 0],
                    [0, 0],
                  ]).properties.weight,
                ),
              (error) => error.code,
            ),
          ),
        ),
      maps,
    );
    expect(weights).toEqual([111, 111, 111, 6, 111, 111, 'InvalidInput']);
  } finally {
    await browser.close();
  }
});
