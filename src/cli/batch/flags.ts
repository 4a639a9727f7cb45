// What `batch` and `worker` share.
import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { invalidInput } from '../../errors.ts';
import { choice, integer, text } from '../../options.ts';
import { file } from '../flags.ts';
import { type MapCommand, mapCommand } from '../map.ts';

export const threads = integer(1, 1024)({ default: availableParallelism(), help: 'how many threads route' });
export const BATCH_FLAGS = {
  pairs: file('a CSV, or .csv.gz, with from_lon, from_lat, to_lon and to_lat'),
  output: file('a .csv, or .geojsonl with geometry (default: standard output)'),
  format: choice(['csv', 'geojsonl'])({ help: "the output's format, if its name does not say" }),
  threads,
  queue: text({ help: 'have workers route, through redis://host:port', argument: 'url' }),
  queueChunks: integer(1, 10_000)({ default: 64, help: 'the most chunks in the queue at once', needs: ['queue'] }),
};

const QUEUE_URL = /rediss?:\/\/.*/gi;

/** A command that takes `--queue`. A slip in typing it must not get the URL's password printed. */
export function queueCommand(program: Command, name: string, description: string): MapCommand {
  const made = mapCommand(program, name, description);
  made.command
    .configureOutput({ outputError: (text, write) => write(text.replace(QUEUE_URL, 'redis://…')) })
    .hook('preAction', (command) => {
      const { queue: _, ...flags } = command.opts();
      if (JSON.stringify([command.args, flags]).match(QUEUE_URL)) {
        throw invalidInput('A Redis URL stands where a file or name was expected. Put it after --queue.');
      }
    });
  return made;
}
