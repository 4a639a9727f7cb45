import { execSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, test } from 'vitest';
import { scratchFolder, wayloom } from '../helpers/cli.ts';

const inScratch = scratchFolder();

test('the demo prints both routes and the comparison, and its report opens offline', async () => {
  const { status, stdout } = wayloom(['demo'], { cwd: inScratch() });
  expect(status).toBe(0);
  const [byAstar, byHierarchy] = stdout.match(/[\d.]+ km, \d+ min/g);
  expect(byHierarchy).toBe(byAstar);
  expect(stdout).toMatch(/^GA classic .*^GA default .*^GA thorough .*wayloom-demo\.html/ms);

  const executablePath = execSync('command -v chromium', { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    const [requests, errors] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => errors.push(message.text()));
    const url = pathToFileURL(inScratch('wayloom-demo.html')).href;
    await page.goto(url);
    expect([requests, errors]).toEqual([[url], []]);
    const roadWidths = await page.$$eval('figure use', (uses) => uses.map((use) => use.getBBox().width));
    expect(roadWidths.map((width) => width > 300)).toEqual(Array(6).fill(true));
    expect(await page.locator('.charts svg').count()).toBe(3);
    expect(await page.locator('tr').count()).toBe(8);
  } finally {
    await browser.close();
  }
});
