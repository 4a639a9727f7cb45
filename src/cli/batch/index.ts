import type { Command } from 'commander';
import { BATCH_OPTIONS } from '../../node/batch/options.ts';
import { addFlags } from '../flags.ts';
import { BATCH_FLAGS, queueCommand } from './flags.ts';

export function addBatch(program: Command): void {
  const { command, open, takeEncoding } = queueCommand(
    program,
    'batch',
    'route every row of a CSV of pairs; after a kill, the same command resumes',
  );
  const [readFlags, readOptions] = [addFlags(command, BATCH_FLAGS), addFlags(command, BATCH_OPTIONS)];
  command.action(async (map: string) =>
    (await import('./run.ts')).batch(() => open(map), readFlags().settings, readOptions().settings, takeEncoding()),
  );
}
