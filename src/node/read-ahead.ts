// Reading a city's built file takes as long as loading the command's code, so the two can be made to overlap.
import { closeSync, openSync, read, statSync } from 'node:fs';

const pending = new Map<string, Promise<Uint8Array | undefined>>();

/** Starts reading a file in the background. Any trouble is left for the ordinary read to report. */
export function readAhead(path: string): void {
  const reading = new Promise<Uint8Array | undefined>((resolve) => {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size >= 2 ** 31) return resolve(undefined);
    // Shared memory is not counted against the heap, where this much would set off a full collection.
    const bytes = new Uint8Array(new SharedArrayBuffer(stats.size));
    const descriptor = openSync(path, 'r');
    // One call, so that the read goes on while the main thread is busy.
    read(descriptor, bytes, 0, bytes.length, 0, (error, length) => {
      closeSync(descriptor);
      resolve(error || length < bytes.length ? undefined : bytes);
    });
  });
  pending.set(
    path,
    reading.catch(() => undefined),
  );
}

/** The bytes, if `readAhead` was asked for them and got them. */
export function takeReadAhead(path: string): Promise<Uint8Array | undefined> | undefined {
  const bytes = pending.get(path);
  pending.delete(path);
  return bytes;
}
