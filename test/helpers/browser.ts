import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { served } from '../server/served.ts';

/** Headless Chromium from PATH. It draws WebGL in software, and no host name resolves in it. */
export function launchBrowser() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error('These tests need chromium on PATH.');
  const args = [
    '--disable-quic',
    '--disable-gpu',
    '--enable-unsafe-swiftshader',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ];
  return chromium.launch({ executablePath, args });
}

/** A new tab, with lists of what it requests and of the errors that it logs. */
export async function openTab(browser, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 700 }, reducedMotion: 'reduce', ...options });
  const [requests, errors] = [[], []];
  page.context().on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    // The browser logs every refusal by the API, and a refusal is an answer.
    if (message.type() === 'error' && !message.text().includes('status of 400')) errors.push(message.text());
  });
  return { page, requests, errors };
}

/** Runs `wayloom serve` on a free port. */
export async function serveForBrowser(args = []) {
  const { url, child } = await served(...args, '--threads', '1');
  return { url: url.origin, close: () => child.kill() };
}

/** Serves `files`, a function from a path to `[type, body]` or nothing, on another loopback origin. */
export async function serveFiles(files) {
  const server = createServer((request, response) => {
    const [type, body] = files(request.url) ?? [];
    response.writeHead(type ? 200 : 404, { 'Content-Type': type ?? 'text/plain', 'Access-Control-Allow-Origin': '*' });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
