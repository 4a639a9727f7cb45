import { Piscina } from 'piscina';
import { type Reply, refusal } from '../api/errors.ts';
import { type LatencyClass, QUICK, SLOW } from '../api/latency.ts';
import { packageFile } from '../node/package-files.ts';
import type { WayloomFile } from '../storage/file.ts';
import type { Task } from './thread.ts';

export interface PoolOptions {
  /** Worker threads in each of the two pools. */
  threads: number;
  /** Requests that may wait for a thread, in each pool. */
  maxQueue: number;
  timeoutSeconds: number;
}

/** Worker threads in two pools, so that requests of milliseconds never wait behind requests of seconds. */
export class Pools {
  private readonly pools = new Map<LatencyClass, { piscina: Piscina; pending: number }>();
  private readonly options: PoolOptions;

  constructor(map: WayloomFile, options: PoolOptions, onError: (error: unknown) => void) {
    this.options = options;
    for (const latency of [QUICK, SLOW] as const) {
      // Piscina replaces a thread that dies, or that is stopped for taking too long.
      const piscina = new Piscina({
        filename: packageFile('dist', 'server-thread.js'),
        workerData: { map, latency },
        minThreads: 1,
        maxThreads: options.threads,
        idleTimeout: Infinity,
        recordTiming: false,
      });
      piscina.on('error', onError);
      this.pools.set(latency, { piscina, pending: 0 });
    }
  }

  async run(latency: LatencyClass, task: Task): Promise<Reply> {
    const { threads, maxQueue, timeoutSeconds } = this.options;
    const pool = this.pools.get(latency) as { piscina: Piscina; pending: number };
    if (pool.pending >= threads + maxQueue) return overloaded(`${maxQueue} requests are waiting already`);
    const mustWait = pool.pending >= threads;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), 1000 * timeoutSeconds);
    let reply: Reply | LatencyClass;
    pool.pending++;
    try {
      reply = await pool.piscina.run(task, { signal: deadline.signal });
    } catch (error) {
      if (!deadline.signal.aborted) throw error;
      if (mustWait) return overloaded(`the request was not done within ${timeoutSeconds} s`);
      return refusal(
        400,
        'TooBig',
        `The request took longer than the limit of ${timeoutSeconds} s. Ask for less at a time.`,
      );
    } finally {
      pool.pending--;
      clearTimeout(timer);
    }
    return typeof reply === 'number' ? this.run(reply, task) : reply;
  }

  async close(): Promise<void> {
    await Promise.all([...this.pools.values()].map(({ piscina }) => piscina.destroy()));
  }
}

function overloaded(cause: string): Reply {
  return refusal(503, 'Overloaded', `The server is overloaded: ${cause}. Try again shortly.`);
}
