// How the readers get at files and zlib in Node.
import { createReadStream, existsSync } from 'node:fs';
import { type Chunks, MEGABYTE, type Platform } from '../import/bytes.ts';
import { fileError } from './files.ts';

/** The file with the same stem and another extension, if there is one. */
export function besideOf(path: string, extension: string): string | undefined {
  const stem = path.replace(/\.[^./\\]+(\.gz)?$/i, '');
  return [extension, extension.toUpperCase(), `${extension}.gz`].map((ending) => `${stem}.${ending}`).find(existsSync);
}

export async function* chunksOfFile(path: string): Chunks {
  try {
    yield* createReadStream(path, { highWaterMark: MEGABYTE / 4 });
  } catch (error) {
    throw fileError('read', path, error);
  }
}

export async function nodePlatform(path: string | undefined): Promise<Platform> {
  const [zlib, { pipeline }, { promisify }] = await Promise.all([
    import('node:zlib'),
    import('node:stream'),
    import('node:util'),
  ]);
  const inflate = promisify(zlib.inflate);
  return {
    inflate: (block, maxOutputLength) => inflate(block, { maxOutputLength, chunkSize: MEGABYTE }),
    // A failure reaches whoever reads the result, so the callback has nothing to do.
    gunzip: (chunks) => pipeline(chunks, zlib.createGunzip({ chunkSize: MEGABYTE }), () => {}),
    companion(extension) {
      const found = path === undefined ? undefined : besideOf(path, extension);
      return found === undefined ? undefined : chunksOfFile(found);
    },
  };
}
