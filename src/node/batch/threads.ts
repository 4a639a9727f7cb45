import { Piscina } from 'piscina';
import type { Router } from '../../router/router.ts';
import { packageFile } from '../package-files.ts';
import { shareMap } from '../shared-map.ts';
import type { Chunk, ChunkResult, Runner } from './chunk.ts';

/** Threads that share the router's map. Prepare it first if chunks will ask for the hierarchy. */
export function threadRunner(router: Router, threadCount: number): Runner {
  const pool = new Piscina<Chunk, ChunkResult>({
    filename: packageFile('dist', 'batch-thread.js'),
    workerData: shareMap(router),
    minThreads: threadCount,
    maxThreads: threadCount,
    // With its next chunk at hand, a thread never waits for the main one.
    concurrentTasksPerWorker: 2,
  });
  return { capacity: 4 * threadCount, run: (chunk) => pool.run(chunk), close: () => pool.destroy() };
}
