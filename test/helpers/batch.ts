import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { Random } from '../../src/random.ts';
import { CLI } from './cli.ts';
import { at, collection, line } from './maps.ts';

const SIZE = 12;

/** A lattice of streets, full of equally good routes, and an island at (30, 0) to (31, 0). */
export const LATTICE = collection(
  ...Array.from({ length: 2 * SIZE }, (_, street) => {
    const points = Array.from({ length: SIZE }, (_, i) => (street < SIZE ? [i, street] : [street - SIZE, i]));
    return line(points, { highway: street % 5 === 0 ? 'primary' : 'residential' });
  }),
  line(
    [
      [30, 0],
      [31, 0],
    ],
    { highway: 'residential' },
  ),
);

/** Seeded pairs on the lattice. One in fifty ends on the island. */
export function latticePairs(count) {
  const random = new Random(1);
  const point = () => at(random.below(100 * (SIZE - 1)) / 100, random.below(100 * (SIZE - 1)) / 100);
  return Array.from({ length: count }, (_, i) => [point(), i % 50 === 7 ? at(30.5, 0) : point()]);
}

export function writePairs(path, pairs) {
  writeFileSync(path, `id,from_lon,from_lat,to_lon,to_lat\n${pairs.map((pair, i) => `${i},${pair}\n`).join('')}`);
  return path;
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 45_000, interval: 10 });

/** Starts a program that is killed when the test ends. */
export function start(program, args, options = {}) {
  const child = spawn(program, args, options);
  const running = {
    output: '',
    status: once(child, 'close').then(([status]) => status),
    says: (text) => until(() => running.output.includes(text)),
    signal: (signal) => child.kill(signal),
    kill(signal = 'SIGKILL') {
      child.kill(signal);
      return running.status;
    },
  };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (running.output += text));
  onTestFinished(() => running.kill());
  return running;
}

export const startWayloom = (args, options = {}) => start(process.execPath, [CLI, ...args], options);

/** The paths of the files that an unfinished run keeps beside its output. */
export function workFiles(output, ending = '') {
  return readdirSync(dirname(output))
    .filter((name) => name.startsWith(`${basename(output)}.`) && name.endsWith(ending))
    .map((name) => join(dirname(output), name));
}

export const untilCheckpoint = (output) => until(() => workFiles(output, '.checkpoint').length > 0);

export const textOf = (path) => readFileSync(path, 'utf8');
