import { onTestFinished } from 'vitest';
import { openTab } from '../helpers/browser.ts';
import { at } from '../helpers/maps.ts';

/** Opens the page, and returns the means to use it. Places are `[x, y]` in the units of the test maps. */
export async function visit(browser, url, options = {}) {
  const tab = await openTab(browser, options);
  const { page } = tab;
  onTestFinished(() => page.close());
  const until = (condition, argument = undefined) => page.waitForFunction(condition, argument, { polling: 50 });
  const pixelOf = (place) =>
    page.evaluate(
      (position) => {
        const { map } = window.wayloom.stage.main;
        const [{ x, y }, { left, top }] = [map.project(position), map.getCanvas().getBoundingClientRect()];
        return [left + x, top + y];
      },
      at(...place),
    );
  /** Waits for the answer, and until it is drawn. */
  const settle = () =>
    until(
      () =>
        document.getElementById('result').ariaBusy === 'false' &&
        window.wayloom?.stage.panes.every(({ map }) => map.loaded() && !map.isMoving()),
    );
  /** Does something that must change the state, and waits for the outcome. */
  const change = async (action) => {
    const before = await page.evaluate(() => JSON.stringify({ ...window.wayloom.state, view: 0 }));
    await action();
    await until((before) => JSON.stringify({ ...window.wayloom.state, view: 0 }) !== before, before);
    await settle();
  };
  await page.goto(url);
  await settle();
  return {
    ...tab,
    until,
    settle,
    change,
    pixelOf,
    state: () => page.evaluate(() => window.wayloom.state),
    texts: (selector) => page.locator(selector).allTextContents(),
    click: async (place) => page.mouse.click(...(await pixelOf(place))),
    choose: (text) => change(() => page.getByText(text, { exact: true }).click()),
    async drag(from, to) {
      await page.mouse.move(...(await pixelOf(from)));
      await page.mouse.down();
      await page.mouse.move(...(await pixelOf(to)), { steps: 3 });
      await page.mouse.up();
    },
    /** The properties of what is on the screen from one source, in the whole pane or at one place. */
    drawn: (source, { pane = 0, place = undefined } = {}) =>
      page.evaluate(
        ([source, pane, position]) => {
          const { map } = window.wayloom.stage.panes[pane];
          return map
            .queryRenderedFeatures(position && map.project(position))
            .filter((feature) => feature.source === `wayloom-${source}`)
            .map(({ properties }) => ({ ...properties }));
        },
        [source, pane, place && at(...place)],
      ),
  };
}
