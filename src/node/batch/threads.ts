import { Piscina } from 'piscina';
import type { Router } from '../../router.ts';
import { packageFile } from '../package-files.ts';
import { shareMap, shareSpeeds } from '../shared-map.ts';
import type { Chunk, ChunkResult, Runner } from './chunk.ts';
import { type Search, shareTransit } from './searches.ts';

/** Threads that share the router's map. They can run `search` and the simpler searches. */
export function threadRunner(
  router: Router,
  search: Search,
  threadCount: number,
  onProgress?: (fraction: number) => void,
): Runner {
  if (search !== 'astar') router.prepare(onProgress);
  const pool = new Piscina<Chunk, ChunkResult>({
    filename: packageFile('dist', 'batch-thread.js'),
    workerData: {
      map: shareMap(router),
      speeds: router.speeds && shareSpeeds(router.speeds),
      transit: search === 'transit' ? shareTransit(router) : undefined,
    },
    minThreads: threadCount,
    maxThreads: threadCount,
    // With its next chunk at hand, a thread never waits for the main one.
    concurrentTasksPerWorker: 2,
  });
  return { capacity: 4 * threadCount, run: (chunk) => pool.run(chunk), close: () => pool.destroy() };
}
