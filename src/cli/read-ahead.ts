// Reading a city's built file takes as long as loading the command's code, so the two can be made to overlap.
// That takes over a tenth off a whole `wayloom route`.
import { statSync } from 'node:fs';
import { DiskFile } from '../node/disk-file.ts';
import { directoryOf, headerOf, isWayloomFile } from '../storage/container.ts';
import type { FileContents } from '../storage/file.ts';

let started: { path: string; file: Promise<DiskFile | undefined> } | undefined;

/** The file, once, if it was read ahead. Any trouble is left for the ordinary read to report. */
export async function takeReadAhead(path: string): Promise<DiskFile | undefined> {
  const file = started?.path === path ? started.file : undefined;
  started = undefined;
  return file;
}

/** Starts reading a built file in the background: the network, and the profile if there is no choice of one. */
export function readAhead(path: string): void {
  const start = async (): Promise<DiskFile | undefined> => {
    if (!statSync(path).isFile()) return undefined;
    const file = new DiskFile(path);
    if (!isWayloomFile(file.read(0, 8))) return undefined;
    const header = headerOf(file);
    const { contents, entries } = directoryOf<FileContents>(file, header);
    const firstOfProfiles = contents.profiles.length > 1 && entries.find(([section]) => section !== 'network');
    await file.readAhead(firstOfProfiles ? header.start + firstOfProfiles[3] : file.length);
    return file;
  };
  started = { path, file: start().catch(() => undefined) };
}
