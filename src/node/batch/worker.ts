// The worker's side of the queue. Each map checksum has a queue of its own, so no worker sees work for another map.
import type { Chunk, ChunkResult, Runner } from './chunk.ts';
import { type Connection, queueName } from './redis.ts';

export interface WorkerOptions {
  mapChecksum: string;
  /** How many chunks to hold at once. */
  concurrency: number;
  /** A chunk goes back to the queue when its worker has been silent for this long. */
  stallSeconds: number;
  notify(message: string): void;
}

/** Machines that come and go can stall a sound chunk several times. */
const MOST_STALLS = 10;

/** Takes chunks until the returned function is called, which lets those in hand finish. */
export function startWorker(
  { bullmq, redis, failure }: Connection,
  runner: Runner,
  { mapChecksum, concurrency, stallSeconds, notify }: WorkerOptions,
): () => Promise<void> {
  // Routing happens on other threads, so this one is always free to renew its locks.
  const worker = new bullmq.Worker<Chunk, ChunkResult>(queueName(mapChecksum), ({ data }) => runner.run(data), {
    connection: redis,
    concurrency,
    lockDuration: Math.round(1000 * stallSeconds),
    stalledInterval: Math.round(500 * stallSeconds),
    maxStalledCount: MOST_STALLS,
    runRetryDelay: 1000,
  });
  worker.on('failed', (job, error) => notify(`Chunk ${job?.id} failed: ${error.message}`));
  worker.on('stalled', (id) => notify(`Chunk ${id} lost its worker and is back in the queue.`));
  worker.on('error', (error) => {
    // The connection reports an outage once; this would on every attempt.
    if (redis.status === 'ready' && !('syscall' in error)) notify(failure(error).message);
  });
  return () => worker.close(redis.status !== 'ready');
}
