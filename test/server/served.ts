import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { CLI } from '../helpers/cli.ts';

/** Starts `wayloom serve` on a free loopback port. */
export async function served(...args) {
  const child = spawn(process.execPath, [CLI, 'serve', ...args, '--port', '0'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(child, 'exit');
  const url = new URL(
    String((await once(child.stdout, 'data'))[0])
      .trim()
      .split(' ')
      .pop(),
  );
  const send = (path, { body, ...options } = {}) =>
    new Promise((resolve, reject) => {
      request(
        { host: url.hostname, port: url.port, path, method: body ? 'POST' : 'GET', ...options },
        async (response) => {
          const text = Buffer.concat(await response.toArray()).toString();
          resolve({ status: response.statusCode, headers: response.headers, json: text && JSON.parse(text) });
        },
      )
        .on('error', reject)
        .end(body);
    });
  return { child, exited, url, send };
}
