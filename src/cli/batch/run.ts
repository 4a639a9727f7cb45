// What `wayloom batch` does. It is apart from the flags so that other commands do not load it.

import { type Plan, planBatch, runBatch } from '../../node/batch/batch.ts';
import type { Runner } from '../../node/batch/chunk.ts';
import { formatOfPath } from '../../node/batch/formats.ts';
import type { BatchSettings } from '../../node/batch/options.ts';
import { type Output, openOutput } from '../../node/batch/output.ts';
import { openPairs } from '../../node/batch/pairs-file.ts';
import { queueRunner } from '../../node/batch/queue.ts';
import { connect } from '../../node/batch/redis.ts';
import { threadRunner } from '../../node/batch/threads.ts';
import type { SettingsOf } from '../../options.ts';
import { formatDuration } from '../../report/text.ts';
import type { Router } from '../../router.ts';
import { required } from '../flags.ts';
import { note } from '../output.ts';
import { withProgress } from '../progress.ts';
import type { BATCH_FLAGS } from './flags.ts';
import { clearProgress, formatCount, formatRows, rowProgress } from './progress.ts';

export async function batch(
  open: () => Promise<Router>,
  flags: SettingsOf<typeof BATCH_FLAGS>,
  request: BatchSettings,
  encoding: string | undefined,
): Promise<void> {
  const pairsFile = required(flags, 'pairs');
  const format = flags.format ?? formatOfPath(flags.output);
  const connection = flags.queue === undefined ? undefined : await connect(flags.queue, notify);
  let output: Output | undefined;
  let runner: Runner | undefined;
  try {
    const pairs = await openPairs(pairsFile, encoding);
    const router = await open();
    const plan = planBatch(router, pairs, format, request);
    output = openOutput(flags.output, plan.runId);
    runner = connection
      ? queueRunner(connection, plan, flags.queueChunks, notify)
      : await withProgress('Preparing', (report) =>
          threadRunner(router, plan.settings.search, Math.min(flags.threads, pairs.recordCount || 1), report),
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
  const { rowCount, errorCount, noticeCount, firstError } = await runBatch(plan, runner, output, ({ recordCount }) =>
    showProgress(recordCount),
  ).finally(clearProgress);

  const seconds = (performance.now() - startedAt) / 1000;
  const speed = `${formatDuration(seconds)}, ${formatCount((rowCount - resumed.rowCount) / seconds)} a second`;
  note(`Wrote ${formatRows(rowCount)}${path ? ` to ${path}` : ''} (${speed}).`);
  if (noticeCount > 0) note(`Rows with a notice: ${formatCount(noticeCount)}`);
  if (errorCount > 0) note(`Rows with an error: ${formatCount(errorCount)}. The first is ${firstError}`);
}
