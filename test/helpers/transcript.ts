// Runs the `console` blocks of a page of the docs, as a reader would type them.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

const DOCUMENTED_URL = 'http://127.0.0.1:5000';

/** Each command, which follows a `$` and may go on in indented lines, with the output that is shown after it. */
export function transcriptOf(markdown) {
  const blocks = [...markdown.matchAll(/^```console\n(.*?)^```/gms)];
  const entries = blocks.flatMap(([, block]) => block.split(/^\$ /m).slice(1));
  return entries.map((entry) => {
    const [command] = /^.*(\n .*)*/.exec(entry);
    return { command: command.replace(/ +# .*/, ''), shown: entry.slice(command.length).trim() };
  });
}

/** Returns a function that runs a command and gives its output. A server takes a free port, which later ones use. */
export function terminal(options) {
  let url = '';
  return async (command) => {
    if (!command.includes('wayloom serve')) {
      if (command.includes(DOCUMENTED_URL) && !url) throw new Error(`No server runs for: ${command}`);
      return execFileSync('bash', ['-ec', command.replace(DOCUMENTED_URL, url)], { ...options, encoding: 'utf8' });
    }
    const server = spawn('bash', ['-ec', `${command} --port 0`], { ...options, detached: true });
    const exited = once(server, 'exit');
    const [said] = await Promise.race([once(server.stdout, 'data'), exited]);
    if (server.exitCode !== null) throw new Error(`The server did not start: ${command}`);
    onTestFinished(async () => {
      process.kill(-server.pid);
      await exited;
    });
    url = String(said).trim().split(' ').pop();
    return String(said).replace(url, DOCUMENTED_URL);
  };
}
