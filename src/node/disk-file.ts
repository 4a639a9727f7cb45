import { closeSync, fstatSync, openSync, read, readSync } from 'node:fs';
import { invalidInput } from '../errors.ts';
import type { ByteSource } from '../storage/container.ts';
import { fileError, MAX_CALL_BYTES } from './files.ts';

/** As many as Node has threads for reading. */
const PARTS = 4;

const abandoned = new FinalizationRegistry(closeSync);

/** A regular file that is held open, so that it can still be read after its name is given to another or removed. */
export class DiskFile implements ByteSource {
  readonly length: number;
  private readonly path: string;
  private readonly descriptor: number;
  /** The start of the file, if that was read ahead. */
  private ahead: Uint8Array = new Uint8Array();

  constructor(path: string) {
    this.path = path;
    this.descriptor = this.attempt(() => openSync(path, 'r'));
    abandoned.register(this, this.descriptor, this);
    this.length = fstatSync(this.descriptor).size;
  }

  read(offset: number, length: number): Uint8Array {
    if (offset + length <= this.ahead.length) return this.ahead.subarray(offset, offset + length);
    const bytes = new Uint8Array(length);
    for (let at = 0; at < length; ) {
      const part = bytes.subarray(at, at + MAX_CALL_BYTES);
      const count = this.attempt(() => readSync(this.descriptor, part, 0, part.length, offset + at));
      if (count === 0) throw invalidInput(`${this.path} was truncated after it was opened. Open it again.`);
      at += count;
    }
    return bytes;
  }

  /** Reads up to `end` in the background. Any trouble is left for `read` to report. */
  async readAhead(end: number): Promise<void> {
    // Shared memory is not counted against the heap, where this much would set off a full collection.
    const bytes = new Uint8Array(new SharedArrayBuffer(Math.min(end, 2 * MAX_CALL_BYTES)));
    // Most of the time goes on the kernel's handing out memory, which several cores do in parallel.
    const size = Math.ceil(bytes.length / PARTS);
    const reads = Array.from({ length: PARTS }, (_, index) => {
      const part = bytes.subarray(index * size, (index + 1) * size);
      // One call each, so that the read goes on while the main thread is busy.
      return new Promise((resolve) => {
        read(this.descriptor, part, 0, part.length, index * size, (_error, count) => resolve(count === part.length));
      });
    });
    if ((await Promise.all(reads)).every(Boolean)) this.ahead = bytes;
  }

  close(): void {
    if (abandoned.unregister(this)) closeSync(this.descriptor);
  }

  private attempt<T>(call: () => T): T {
    try {
      return call();
    } catch (error) {
      throw fileError('read', this.path, error);
    }
  }
}
