// The real OSRM clients, on a page of another origin, drawing routes from this server.
import { readFileSync } from 'node:fs';
import { distance, length, lineString } from '@turf/turf';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { open, SAMPLE_MAP } from '../../src/node/index.ts';
import { launchBrowser, openTab, serveFiles, serveForBrowser } from '../helpers/browser.ts';

const POINTS = [
  [11.9302, 57.6887],
  [11.9746, 57.6969],
  [12.0049, 57.7262],
];
const SCRIPTS = {
  '/leaflet.js': 'leaflet/dist/leaflet.js',
  '/routing-machine.js': 'leaflet-routing-machine/dist/leaflet-routing-machine.js',
  '/maplibre.js': 'maplibre-gl/dist/maplibre-gl.js',
  '/directions.js': '@maplibre/maplibre-gl-directions/dist/maplibre-gl-directions.js',
};
const PAGE = '<!doctype html><link rel="icon" href="data:,"><div id="map" style="width: 600px; height: 400px"></div>';
const fileAt = (url) =>
  SCRIPTS[url] ? ['text/javascript; charset=utf-8', readFileSync(`node_modules/${SCRIPTS[url]}`)] : ['text/html', PAGE];
const [browser, server, site] = await Promise.all([launchBrowser(), serveForBrowser(), serveFiles(fileAt)]);
const router = await open(SAMPLE_MAP);

afterAll(async () => {
  server.close();
  site.close();
  await browser.close();
});

async function pageWith(...scripts) {
  const { page, requests, errors } = await openTab(browser);
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
    expect(requests.filter((url) => !/^(blob:)?http:\/\/127\.0\.0\.1:/.test(url))).toEqual([]);
  });
  await page.goto(site.url);
  for (const url of scripts) await page.addScriptTag({ url });
  return page;
}

const meters = { units: 'meters' };

test('leaflet-routing-machine draws a route through a via point, then alternatives, and reports a failure', async () => {
  const page = await pageWith('/leaflet.js', '/routing-machine.js');
  await page.evaluate((serviceUrl) => {
    const map = L.map('map').setView([57.7, 11.97], 12);
    window.control = L.Routing.control({
      router: L.Routing.osrmv1({ serviceUrl }),
      showAlternatives: true,
      createMarker: () => null,
      defaultErrorHandler() {},
    }).addTo(map);
  }, `${server.url}/route/v1`);
  const routeThrough = (points) =>
    page.evaluate(
      (points) =>
        new Promise((resolve) => {
          control.once('routingerror', ({ error }) => resolve(JSON.parse(error.target.responseText)));
          control.once('routesfound', ({ routes }) => resolve(JSON.parse(JSON.stringify(routes))));
          control.setWaypoints(points.map(([lon, lat]) => L.latLng(lat, lon)));
        }),
      points,
    );

  const [{ summary, coordinates, waypointIndices, instructions }] = await routeThrough(POINTS);
  const { distanceMeters, durationSeconds, waypoints } = router.route(POINTS).properties;
  expect(summary.totalDistance).toBeCloseTo(distanceMeters, 0);
  expect(summary.totalTime).toBeCloseTo(durationSeconds, 0);
  const drawn = coordinates.map(({ lng, lat }) => [lng, lat]);
  expect(length(lineString(drawn), meters) / distanceMeters).toBeCloseTo(1, 2);
  expect(waypointIndices).toHaveLength(3);
  for (const [i, { location }] of waypoints.entries()) {
    expect(distance(drawn[waypointIndices[i]], location, meters)).toBeLessThan(1);
  }
  expect(await page.locator('.leaflet-overlay-pane path[stroke=red]').first().getAttribute('d')).toMatch(/^M(.+L){10}/);
  expect(await page.locator('.leaflet-routing-alt tr').count()).toBe(instructions.length);
  expect(await page.textContent('.leaflet-routing-alt tr')).toContain('Head ');

  const routes = await routeThrough([
    [11.9086, 57.6817],
    [12.0103, 57.7282],
  ]);
  expect(routes).toHaveLength(2);
  expect(await page.locator('.leaflet-routing-alt').count()).toBe(2);
  expect(await routeThrough([POINTS[0], [20, 50]])).toMatchObject({ code: 'NoSegment' });
});

test('maplibre-gl-directions draws each leg, by GET and by POST and in every geometry format', async () => {
  const page = await pageWith('/maplibre.js');
  await page.addScriptTag({ type: 'module', content: "import D from '/directions.js'; window.Directions = D;" });
  await page.waitForFunction(() => window.Directions);
  await page.evaluate(async () => {
    const style = { version: 8, sources: {}, layers: [] };
    window.map = new maplibregl.Map({ container: 'map', style, center: [11.97, 57.707], zoom: 11 });
    await map.once('load');
  });
  const { legs, waypoints } = router.route(POINTS).properties;
  for (const settings of [
    {},
    { requestOptions: { geometries: 'geojson', overview: 'full', alternatives: 'true' }, bearings: true },
    { requestOptions: { geometries: 'polyline6' }, makePostRequest: true },
  ]) {
    const { lines, rendered } = await page.evaluate(
      async ([settings, points]) => {
        const directions = new Directions(map, settings);
        await directions.setWaypoints(points);
        await map.once('idle');
        const isLeg = ({ properties }) => properties.route === 'SELECTED';
        const { features } = await map.getSource('maplibre-gl-directions').getData();
        const rendered = map.queryRenderedFeatures().filter(isLeg);
        directions.destroy();
        return { lines: features.filter(isLeg), rendered: rendered.map(({ properties }) => properties.legIndex) };
      },
      [{ ...settings, api: `${server.url}/route/v1` }, POINTS],
    );
    expect(new Set(rendered)).toEqual(new Set([0, 1]));
    for (const [index, leg] of legs.entries()) {
      const drawn = lines
        .filter(({ properties }) => properties.legIndex === index)
        .flatMap(({ geometry }) => geometry.coordinates);
      expect(distance(drawn[0], waypoints[index].location, meters)).toBeLessThan(1);
      expect(distance(drawn.at(-1), waypoints[index + 1].location, meters)).toBeLessThan(1);
      expect(length(lineString(drawn), meters) / leg.distanceMeters).toBeCloseTo(1, 1);
    }
  }
});
