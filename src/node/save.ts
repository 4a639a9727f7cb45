import type { Router } from '../router.ts';
import { pack } from '../storage/container.ts';
import { removeAbandoned, writeAtomically } from './files.ts';
import { zlib } from './platform.ts';

/** Writes a `.wayloom` file. If writing fails, an existing file stays as it was. */
export async function save(router: Router, path: string): Promise<void> {
  writeWayloomFile(router, path);
}

/** Returns the file's length. */
export function writeWayloomFile(router: Router, path: string): number {
  const parts = pack(router.toWayloomFile('packed'), zlib().crc32);
  removeAbandoned(path);
  writeAtomically(path, parts);
  return parts.reduce((length, part) => length + part.length, 0);
}
