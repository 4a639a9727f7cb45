import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { invalidInput, messageOf, type RoutingError } from '../errors.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it as UTF-8; in a spreadsheet, choose "CSV UTF-8"',
  ENOSPC: 'the disk is full',
};

export function fileError(action: 'read' | 'write', path: string | URL, error: unknown): RoutingError {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return invalidInput(`Cannot ${action} ${path}: ${cause}.`);
}

export function readBytes(path: string | URL): Uint8Array {
  guardInput(path);
  try {
    return readFileSync(path);
  } catch (error) {
    throw fileError('read', path, error);
  }
}

/** Node reads and writes less than 2 GiB in one call. */
const MAX_CALL_BYTES = 2 ** 30;

/** A regular file of any size that an array can hold. */
export function readLargeFile(path: string): Uint8Array {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const bytes = new Uint8Array(fstatSync(descriptor).size);
    for (let at = 0, count = 1; at < bytes.length && count > 0; at += count) {
      count = readSync(descriptor, bytes.subarray(at, at + MAX_CALL_BYTES));
    }
    return bytes;
  } catch (error) {
    throw fileError('read', path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Writes under a temporary name and then renames, so that a failure never damages an existing file. */
export function writeAtomically(path: string, data: string | Uint8Array | Iterable<string>): void {
  let temporary: string | undefined;
  let descriptor: number | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A pipe or device such as /dev/stdout must be written to, not replaced.
    const target = !existing ? path : existing.isFile() ? realpathSync(path) : undefined;
    temporary = target && `${target}.${process.pid}.tmp`;
    descriptor = openSync(temporary ?? path, 'w', existing?.mode);
    for (const piece of typeof data === 'string' || data instanceof Uint8Array ? [data] : gathered(data)) {
      const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
      for (let at = 0; at < bytes.length; at += MAX_CALL_BYTES)
        writeFileSync(descriptor, bytes.subarray(at, at + MAX_CALL_BYTES));
    }
    if (!target || !temporary) return;
    fsyncSync(descriptor);
    closeSync(descriptor);
    descriptor = undefined;
    renameSync(temporary, target);
  } catch (error) {
    if (temporary && existsSync(temporary)) rmSync(temporary);
    throw fileError('write', path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

const WRITE_LENGTH = 1 << 16;

/** Joins small pieces of text into ones that are worth a call to write. */
export function* gathered(pieces: Iterable<string>): Generator<string> {
  let text = '';
  for (const piece of pieces) {
    text += piece;
    if (text.length < WRITE_LENGTH) continue;
    yield text;
    text = '';
  }
  yield text;
}

/** The existing files that a command is to replace, by device and inode, which sees through links. */
const outputs = new Map<string, string>();

function identityOf(file: string | URL | number | undefined): string | undefined {
  try {
    const stats = typeof file === 'number' ? fstatSync(file, { bigint: true }) : statSync(file ?? '', { bigint: true });
    return stats.isFile() ? `${stats.dev} ${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** A command calls this before it reads anything. From then on, reading `path` is refused. */
export function declareOutput(path: string): void {
  const identity = identityOf(path);
  if (identity) outputs.set(identity, path);
}

/** Every reader calls this, so that no output replaces a file that is read. */
export function guardInput(file: string | URL | number | undefined): void {
  const output = outputs.size > 0 && outputs.get(identityOf(file) ?? '');
  if (output) throw invalidInput(`The output ${output} is also an input, which would be lost. Choose another name.`);
}
