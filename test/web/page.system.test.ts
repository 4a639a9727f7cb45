import { afterAll, expect, test } from 'vitest';
import { formatMeters } from '../../src/geo/sphere.ts';
import { Router } from '../../src/index.ts';
import { formatDuration } from '../../src/report/text.ts';
import { launchBrowser, serveForBrowser } from '../helpers/browser.ts';
import { scratchFolder } from '../helpers/cli.ts';
import { at, collection, line } from '../helpers/maps.ts';
import { visit } from './driver.ts';
import { MARKUP, TOWN, writeTown } from './town.ts';

const townFile = writeTown(scratchFolder());
const router = Router.fromGeoJSON(TOWN);
const CHOSEN = '.choice[aria-pressed=true]';
const [browser, server] = await Promise.all([launchBrowser(), serveForBrowser([townFile])]);

afterAll(async () => {
  server.close();
  await browser.close();
});

/** A link that has the whole town in view. */
const link = (places, more = '') =>
  `${server.url}/#points=${places.map((place) => at(...place)).join(';')}&view=15/0.0055/0.005${more}`;

/** The page must show the time and distance that the library gives for the page's points. */
async function expectRoute(tab, options = {}) {
  const { durationSeconds, distanceMeters } = router.route((await tab.state()).points, options).properties;
  const expected = [formatDuration(durationSeconds), formatMeters(Math.round(distanceMeters))];
  expect(await tab.texts(`${CHOSEN} :is(strong, span)`)).toEqual(expected);
}

/** Near (3, 5), but inside a block: a click on one of the example's lines would take that line. */
const OFF_THE_ROADS = [3.45, 5.4];

test('points are clicked, dragged, pulled from the line and removed, and the link brings them back', async () => {
  const tab = await visit(browser, server.url);
  const places = async () => (await tab.state()).points.map((point) => point.map((value) => Math.round(value * 1000)));
  await tab.change(() => tab.click(OFF_THE_ROADS));
  expect(await tab.page.textContent('#hint')).toContain('place the end');
  await tab.change(() => tab.click([7, 5]));
  await expectRoute(tab);
  await tab.change(() => tab.drag([7, 5], [8, 5]));
  await tab.change(() => tab.drag([5.5, 5], [5, 7]));
  expect((await places()).join(' ')).toBe('3,5 5,7 8,5');
  await expectRoute(tab);
  expect(await tab.drawn('route', { place: [5.5, 5] })).toEqual([]);

  await tab.choose('foot');
  await tab.change(() => tab.page.selectOption('[name=algorithm]', 'genetic'));
  const options = { profile: 'foot', algorithm: 'genetic', seed: 1 };
  await expectRoute(tab, options);
  await tab.page.waitForURL(/algorithm=genetic/);
  const state = await tab.state();
  await tab.page.reload();
  await tab.settle();
  expect(await tab.state()).toEqual(state);
  await expectRoute(tab, options);

  await tab.change(() => tab.page.getByLabel('Remove via point 1').click());
  await tab.choose('Reverse');
  expect((await places()).join(' ')).toBe('8,5 3,5');

  const end = tab.page.locator('#points input').last();
  await end.fill('0.002°W, 0.009');
  await end.press('Enter');
  expect(await end.evaluate((field) => field.validationMessage)).toContain('longitude');
  await end.fill('0.002, 0.009');
  await tab.change(() => end.press('Enter'));
  expect((await places()).join(' ')).toBe('8,5 2,9');
  expect(tab.errors).toEqual([]);
});

test('names stay text, a drawn area is avoided, and an alternative can be chosen', async () => {
  const tab = await visit(
    browser,
    link([
      [2, 5],
      [8, 5],
    ]),
  );
  expect((await tab.texts('.directions span'))[0]).toBe(`Head east on ${MARKUP}`);
  expect(await tab.texts(`${CHOSEN} small`)).toEqual([`via ${MARKUP}`]);
  expect(await tab.page.locator('#result img, #result b').count()).toBe(0);
  expect(await tab.drawn('route', { place: [5, 5] })).not.toEqual([]);

  await tab.page.click('#sketch');
  for (const corner of [
    [4.5, 4.5],
    [5.5, 4.5],
    [5.5, 5.5],
    [4.5, 5.5],
  ])
    await tab.click(corner);
  await tab.change(() => tab.click([4.5, 4.5]));
  const [corners] = (await tab.state()).avoid;
  await expectRoute(tab, { avoid: { type: 'Polygon', coordinates: [[...corners, corners[0]]] } });
  expect(await tab.drawn('route', { place: [5, 5] })).toEqual([]);
  expect(await tab.drawn('avoid', { place: [5, 5] })).not.toEqual([]);

  await tab.change(() =>
    tab.page.goto(
      link([
        [0, 0],
        [10, 10],
      ]),
    ),
  );
  const [[best], [other]] = [await tab.drawn('route', { place: [5, 0] }), await tab.drawn('route', { place: [0, 5] })];
  expect([best, other].filter(Boolean)).toHaveLength(1);
  const unused = best ? [0, 5.5] : [5.5, 0];
  await tab.change(() => tab.click(unused));
  expect((await tab.state()).route).toBeGreaterThan(0);
  expect(await tab.drawn('route', { place: unused })).not.toEqual([]);
  expect(tab.errors).toEqual([]);
});

test('A* stands beside the population, which a slider and a play button take through its generations', async () => {
  const tab = await visit(
    browser,
    link([
      [1, 2],
      [9, 7],
    ]),
  );
  await tab.change(() => tab.page.click('.invitation'));
  const { generations, routes, optimal } = await (
    await fetch(`${server.url}/compare/v1/car/${at(1, 2)};${at(9, 7)}?trace=true&seed=1`)
  ).json();
  const last = generations.length - 1;
  expect((await tab.drawn('explored')).length).toBeGreaterThan(20);
  expect(await tab.page.textContent('#first-caption')).toContain(`${optimal.work} vertices`);
  const curve = await tab.page.locator('.curve .best').getAttribute('d');
  expect(curve.split(' ')).toHaveLength(2 * generations.length);
  const expectGeneration = async (index) => {
    const pieces = new Set(generations[index].routes.flatMap((route) => routes[route].pieces));
    const { features } = await tab.page.evaluate(() =>
      window.wayloom.stage.panes[1].map.getSource('wayloom-population').getData(),
    );
    expect(features).toHaveLength(pieces.size);
    expect(await tab.drawn('population', { pane: 1 })).not.toEqual([]);
    expect(await tab.page.textContent('#second-caption')).toContain(`generation ${index} of ${last},`);
  };
  await expectGeneration(0);

  await tab.change(() => tab.page.getByLabel('Generation', { exact: true }).fill(String(last - 2)));
  await expectGeneration(last - 2);
  await tab.change(() => tab.page.getByLabel('Play').click());
  await expectGeneration(last);
  await tab.page.waitForURL(new RegExp(`generation=${last}`));

  await tab.page.locator('#second-map').getByLabel('Zoom in').click();
  await tab.settle();
  const zooms = await tab.page.evaluate(() => window.wayloom.stage.panes.map(({ map }) => map.getZoom()));
  expect(zooms[0]).toBe(zooms[1]);
  expect(tab.errors).toEqual([]);
});

test('it shows isochrones, loops, and the gap that stops a route', async () => {
  const tab = await visit(
    browser,
    link([
      [5, 5],
      [12.5, 5],
    ]),
  );
  expect(await tab.page.textContent('.failure')).toMatch(/No route.*gap of 5\.56 m/);
  expect(await tab.page.textContent('.trouble')).toBe('Gap in the roads');
  const { x, y, width, height } = await tab.page.locator('.trouble').boundingBox();
  const [gapX, gapY] = await tab.pixelOf([10.025, 5]);
  expect(Math.hypot(x + width / 2 - gapX, y + height / 2 - gapY)).toBeLessThan(3);

  await tab.choose('Reach');
  await tab.choose('foot');
  expect(await tab.page.locator('.trouble').count()).toBe(0);
  expect(await tab.texts('.bands b')).toEqual(['2 min', '4 min', '6 min']);
  const bandsAt = async (place) => new Set((await tab.drawn('bands', { place })).map(({ color }) => color)).size;
  expect([await bandsAt([5.5, 5]), await bandsAt([9, 5]), await bandsAt([9, 9])]).toEqual([3, 1, 0]);

  await tab.choose('Loop');
  await tab.page.fill('[name=km]', '2');
  await tab.change(() => tab.page.keyboard.press('Enter'));
  const { distanceMeters } = router.loop(at(5, 5), { profile: 'foot', distanceMeters: 2000, seed: 1 }).properties;
  expect(await tab.texts('.choice strong')).toEqual([formatMeters(distanceMeters)]);
  expect(await tab.drawn('route', { place: [5, 5] })).not.toEqual([]);
  expect(tab.errors).toEqual([]);
});

test('a dropped file is drawn and routed in the browser, and a faulty one changes nothing', async () => {
  const tab = await visit(browser, server.url);
  const drop = (name, text) =>
    tab.page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      },
      [name, text],
    );
  const trail = line(
    [
      [20, 20],
      [23, 20],
      [23, 24],
    ],
    { highway: 'footway', name: 'Trail' },
  );
  const trails = JSON.stringify(collection(trail));
  await tab.change(() => drop('<i>trails.geojson', trails));
  tab.requests.length = 0;
  expect(await tab.page.textContent('#map-name')).toBe('<i>trails.geojson, 1 road');
  await tab.change(() => tab.page.goto(`${server.url}/#file=<i>trails.geojson&points=${at(20, 20)};${at(23, 24)}`));
  expect(await tab.texts(`${CHOSEN} :is(span, small)`)).toEqual(['778 m', 'via Trail']);
  expect(new Set((await tab.drawn('roads')).map(({ name }) => name))).toEqual(new Set(['Trail']));
  expect(tab.requests.filter((url) => !url.includes('/page/'))).toEqual([]);

  await drop('notes.txt', 'Dear reader');
  await tab.page.getByText('notes.txt was not read. The map is in no known format').waitFor();
  expect(await tab.drawn('route')).not.toEqual([]);

  await tab.page.reload();
  await tab.page.getByText('This link was made on the file <i>trails.geojson').waitFor();
  await tab.change(() => drop('<i>trails.geojson', trails));
  expect(await tab.texts(`${CHOSEN} span`)).toEqual(['778 m']);
  await tab.choose("Back to the server's map");
  await expectRoute(tab);
  expect(tab.errors).toEqual([]);
});

test('on a phone the map and the result share the screen, and taps make a route', async () => {
  const viewport = { width: 360, height: 700 };
  const tab = await visit(browser, server.url, { viewport, isMobile: true, hasTouch: true });
  const tap = (place) => tab.change(async () => tab.page.touchscreen.tap(...(await tab.pixelOf(place))));
  for (const place of [OFF_THE_ROADS, [7, 5], [5, 5]]) await tap(place);
  expect(await tab.texts('#points .pin')).toEqual(['A', '1', 'B']);
  await expectRoute(tab);
  const [map, result] = [await tab.page.locator('main').boundingBox(), await tab.page.locator(CHOSEN).boundingBox()];
  expect(map.width).toBe(viewport.width);
  expect(map.height).toBeGreaterThan(viewport.height / 2);
  expect(result.y + result.height).toBeLessThan(viewport.height);
  expect(await tab.page.locator('aside').evaluate((panel) => panel.scrollWidth)).toBe(viewport.width);
  expect(tab.errors).toEqual([]);
});
