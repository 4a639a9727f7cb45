import type { Router } from '../router.ts';
import { writeAtomically } from './files.ts';

/** Writes a `.wayloom` file. If writing fails, an existing file stays as it was. */
export async function save(router: Router, path: string): Promise<void> {
  writeAtomically(path, router.toBytes());
}
