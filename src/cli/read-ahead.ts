// Reading a city's built file takes as long as loading the command's code, so the two can be made to overlap.
// That takes over a tenth off a whole `wayloom route`.
import { closeSync, openSync, read, statSync } from 'node:fs';

/** As many as Node has threads for reading. */
const PARTS = 4;

let started: { path: string; bytes: Promise<Uint8Array | undefined> } | undefined;

/** The file's bytes, once, if they were read ahead. Any trouble is left for the ordinary read to report. */
export async function takeReadAhead(path: string): Promise<Uint8Array | undefined> {
  const bytes = started?.path === path ? started.bytes : undefined;
  started = undefined;
  return bytes;
}

/** Starts reading a file in the background. */
export function readAhead(path: string): void {
  const reading = new Promise<Uint8Array | undefined>((resolve) => {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size >= 2 ** 31) return resolve(undefined);
    // Shared memory is not counted against the heap, where this much would set off a full collection.
    const bytes = new Uint8Array(new SharedArrayBuffer(stats.size));
    const descriptor = openSync(path, 'r');
    // Most of the time goes on the kernel's handing out memory, which several cores do in parallel.
    const size = Math.ceil(bytes.length / PARTS);
    const starts = Array.from({ length: PARTS }, (_, part) => part * size);
    void Promise.all(starts.map((at) => readAt(descriptor, bytes.subarray(at, at + size), at))).then((areWhole) => {
      closeSync(descriptor);
      resolve(areWhole.every(Boolean) ? bytes : undefined);
    });
  });
  started = { path, bytes: reading.catch(() => undefined) };
}

/** One call, so that the read goes on while the main thread is busy. Tells whether it got all it asked for. */
function readAt(descriptor: number, into: Uint8Array, position: number): Promise<boolean> {
  return new Promise((resolve) => {
    read(descriptor, into, 0, into.length, position, (error, length) => resolve(!error && length === into.length));
  });
}
