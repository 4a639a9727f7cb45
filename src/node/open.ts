import { existsSync } from 'node:fs';
import { isWayloomFile } from '../router/container.ts';
import { type OpenOptions, Router } from '../router/router.ts';
import { readBytes } from './files.ts';

/** Opens any readable map, or a `.wayloom` file. */
export async function open(path: string, options: OpenOptions = {}): Promise<Router> {
  const bytes = readBytes(path);
  if (isWayloomFile(bytes)) return Router.fromWayloomFile(bytes, options);
  const [{ readMap }, zlib] = await Promise.all([import('../import/read-map.ts'), import('node:zlib')]);
  const network = await readMap(bytes, {
    inflate: (block, maxOutputLength) => zlib.inflateSync(block, { maxOutputLength, chunkSize: 1 << 20 }),
    gunzip: (file) => zlib.gunzipSync(file, { chunkSize: 1 << 20 }),
    async companion(extension) {
      const stem = path.replace(/\.[^./]+(\.gz)?$/, '');
      const found = [`${stem}.${extension}`, `${stem}.${extension}.gz`].find(existsSync);
      return found === undefined ? undefined : readBytes(found);
    },
  });
  return Router.fromNetwork(network, options);
}
