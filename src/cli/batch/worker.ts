import type { Command } from 'commander';
import { checkNumber } from '../../errors.ts';
import { type MapFlags, openMap } from '../map.ts';
import { note } from '../output.ts';
import { parseNumber } from '../parse.ts';
import { withProgress } from '../progress.ts';
import { queueCommand, threadCountOf } from './flags.ts';

interface WorkerFlags extends MapFlags {
  queue: string;
  threads?: number;
  stallSeconds: number;
}

export function addWorker(program: Command): void {
  queueCommand(program, 'worker')
    .description('route the chunks that wayloom batch --queue submits for the same map and profile')
    .requiredOption('--queue <url>', 'the Redis or Valkey server, as redis://host:port')
    .option('--stall-seconds <seconds>', "how long until a silent worker's chunks go to others", parseNumber, 10)
    .action(work);
}

async function work(map: string, flags: WorkerFlags): Promise<void> {
  const threadCount = threadCountOf(flags);
  const stallSeconds = checkNumber('--stall-seconds', flags.stallSeconds, 1, 3600);
  const [{ connect }, { mapChecksum }, { searchFor }, { threadRunner }, { startWorker }] = await Promise.all([
    import('../../node/batch/redis.ts'),
    import('../../node/batch/map-checksum.ts'),
    import('../../node/batch/searches.ts'),
    import('../../node/batch/threads.ts'),
    import('../../node/batch/worker.ts'),
  ]);
  const connection = await connect(flags.queue, note);
  try {
    const router = await openMap(map, flags);
    const checksum = mapChecksum(router);
    const search = searchFor(router.engine, Infinity);
    const runner = await withProgress('Preparing', (report) => threadRunner(router, search, threadCount, report));
    const options = { mapChecksum: checksum, concurrency: 2 * threadCount, stallSeconds, notify: note };
    const stop = startWorker(connection, runner, options);
    const signalled = firstSignal();
    note(`Taking work for the map checksum ${checksum} (profile ${router.profile}) from ${connection.address}.`);
    await signalled;
    note('Finishing the chunks in hand.');
    await stop();
    await runner.close();
  } finally {
    connection.redis.disconnect();
  }
}

/** A second signal ends the process at once, as usual. */
function firstSignal(): Promise<void> {
  return new Promise((resolve) => {
    const onSignal = (): void => {
      process.off('SIGINT', onSignal).off('SIGTERM', onSignal);
      resolve();
    };
    process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  });
}
