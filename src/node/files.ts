import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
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
export const MAX_CALL_BYTES = 2 ** 30;

/** Process ids mean something only on one host, and a folder may be shared between hosts or containers. */
const thisHost = (): string => encodeURIComponent(process.getBuiltinModule('node:os').hostname());
const TEMPORARY_ENDING = /^\.(\d+)(?:@(.*))?\.tmp$/;
const DAY_MS = 86_400_000;

type Part = string | Uint8Array;

/** Writes under a temporary name and then renames, so that a failure never damages an existing file. */
export function writeAtomically(path: string, data: string | Uint8Array | Iterable<Part>): void {
  const parts = typeof data === 'string' || ArrayBuffer.isView(data) ? [data] : data;
  let temporary: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A pipe or device such as /dev/stdout must be written to, not replaced.
    if (existing && !existing.isFile()) {
      writeParts(path, parts);
      return;
    }
    const target = existing ? realpathSync(path) : path;
    temporary = `${target}.${process.pid}@${thisHost()}.tmp`;
    writeParts(temporary, parts, existing?.mode);
    renameSync(temporary, target);
  } catch (error) {
    if (temporary && existsSync(temporary)) rmSync(temporary);
    throw fileError('write', path, error);
  }
}

function writeParts(path: string, parts: Iterable<Part>, mode?: number): void {
  const descriptor = openSync(path, 'w', mode);
  try {
    for (const given of parts) {
      const part = typeof given === 'string' ? Buffer.from(given) : given;
      for (let at = 0; at < part.length; at += MAX_CALL_BYTES) {
        writeFileSync(descriptor, part.subarray(at, at + MAX_CALL_BYTES));
      }
    }
    if (fstatSync(descriptor).isFile()) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Removes the temporary files of processes that were killed while they wrote `path`. */
export function removeAbandoned(path: string): void {
  try {
    const target = existsSync(path) ? realpathSync(path) : path;
    const [folder, name] = [dirname(target), basename(target)];
    for (const other of readdirSync(folder)) {
      const match = other.startsWith(name) && TEMPORARY_ENDING.exec(other.slice(name.length));
      if (!match) continue;
      const [, pid, host = thisHost()] = match;
      const file = join(folder, other);
      const isAbandoned = host === thisHost() ? hasEnded(Number(pid)) : Date.now() - statSync(file).mtimeMs > DAY_MS;
      if (isAbandoned) rmSync(file, { force: true });
    }
  } catch {
    // What cannot be listed or removed is no reason to lose a build.
  }
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process is there.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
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
