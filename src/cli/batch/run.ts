// What `wayloom batch` does. It is apart from the flags so that other commands do not load it.
import { checkInteger } from '../../errors.ts';
import { type Plan, planBatch, runBatch } from '../../node/batch/batch.ts';
import type { Runner } from '../../node/batch/chunk.ts';
import { type Format, formatOfPath } from '../../node/batch/formats.ts';
import { type Output, openOutput } from '../../node/batch/output.ts';
import { openPairs } from '../../node/batch/pairs-file.ts';
import { queueRunner } from '../../node/batch/queue.ts';
import { connect } from '../../node/batch/redis.ts';
import { threadRunner } from '../../node/batch/threads.ts';
import { refuseOverwrite } from '../../node/files.ts';
import { formatDuration } from '../../report/text.ts';
import { type MapFlags, openMap } from '../map.ts';
import { note } from '../output.ts';
import { withProgress } from '../progress.ts';
import { threadCountOf } from './flags.ts';
import { clearProgress, formatCount, formatRows, rowProgress } from './progress.ts';

export interface BatchFlags extends MapFlags {
  pairs: string;
  output?: string;
  format?: Format;
  threads?: number;
  maxSnapMeters?: number;
  queue?: string;
  queueChunks: number;
}

const MOST_QUEUE_CHUNKS = 10_000;

export async function batch(map: string, flags: BatchFlags): Promise<void> {
  refuseOverwrite(flags.output, map, flags.pairs, flags.profile);
  const format = flags.format ?? formatOfPath(flags.output);
  const threadCount = threadCountOf(flags);
  const queueChunks = checkInteger('--queue-chunks', flags.queueChunks, 1, MOST_QUEUE_CHUNKS);
  const connection = flags.queue === undefined ? undefined : await connect(flags.queue, notify);
  let output: Output | undefined;
  let runner: Runner | undefined;
  try {
    const pairs = await openPairs(flags.pairs);
    const router = await openMap(map, flags);
    const plan = planBatch(router, pairs, { format, maxSnapMeters: flags.maxSnapMeters });
    output = openOutput(flags.output, plan.runId);
    runner = connection
      ? queueRunner(connection, plan, queueChunks, notify)
      : await withProgress('Preparing', (report) =>
          threadRunner(router, plan.settings.search, Math.min(threadCount, pairs.recordCount || 1), report),
        );
    await runAndReport(plan, runner, output, flags.output);
  } finally {
    output?.close();
    await runner?.close();
    connection?.redis.disconnect();
  }
}

function notify(message: string): void {
  clearProgress();
  note(message);
}

async function runAndReport(plan: Plan, runner: Runner, output: Output, path?: string): Promise<void> {
  const { resumed } = output;
  if (resumed.chunkCount > 0) note(`Resuming after ${formatRows(resumed.rowCount)}.`);
  else if (output.hasOtherRun) note(`The unfinished ${path} had other pairs, map or options. Starting from the top.`);

  const startedAt = performance.now();
  const showProgress = rowProgress(plan.pairs.recordCount);
  const { rowCount, errorCount, movedCount, firstError } = await runBatch(plan, runner, output, ({ recordCount }) =>
    showProgress(recordCount),
  ).finally(clearProgress);

  const seconds = (performance.now() - startedAt) / 1000;
  const speed = `${formatDuration(seconds)}, ${formatCount((rowCount - resumed.rowCount) / seconds)} a second`;
  note(`Wrote ${formatRows(rowCount)}${path ? ` to ${path}` : ''} (${speed}).`);
  if (movedCount > 0) note(`Rows with a point moved to the main network: ${formatCount(movedCount)}`);
  if (errorCount > 0) note(`Rows with an error: ${formatCount(errorCount)}. The first is ${firstError}`);
}
