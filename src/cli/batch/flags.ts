// What `batch` and `worker` share.
import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { checkInteger, invalidInput } from '../../errors.ts';
import { mapCommand } from '../map.ts';
import { parseNumber } from '../parse.ts';

const MOST_THREADS = 1024;
const QUEUE_URL = /rediss?:\/\/.*/gi;

/** A command that takes `--queue`. A slip in typing it must not get the URL's password printed. */
export function queueCommand(program: Command, name: string): Command {
  return mapCommand(program, name)
    .option('--threads <count>', 'how many threads route (default: one for each core)', parseNumber)
    .configureOutput({ outputError: (text, write) => write(text.replace(QUEUE_URL, 'redis://…')) })
    .hook('preAction', (command) => {
      const { queue: _, ...flags } = command.opts();
      if (JSON.stringify([command.args, flags]).match(QUEUE_URL)) {
        throw invalidInput('A Redis URL stands where a file or name was expected. Put it after --queue.');
      }
    });
}

export function threadCountOf({ threads }: { threads?: number }): number {
  return checkInteger('--threads', threads ?? availableParallelism(), 1, MOST_THREADS);
}
