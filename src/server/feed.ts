// The file of speeds that a server follows.
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Piscina } from 'piscina';
import { invalidInput, messageOf } from '../errors.ts';
import { packageFile } from '../node/package-files.ts';
import { describeTraffic } from '../report/traffic.ts';
import type { WayloomFile } from '../storage/file.ts';
import type { Edition } from './editions.ts';
import type { Reading, ReadingTask } from './thread.ts';

/** A file is read once it has been the same at two looks in a row, so that one being written is left alone. */
const POLL_MS = 100;

export class Feed {
  /** Replaced whole, so a request that has taken it sees one set of speeds. */
  edition?: Edition;
  private readonly path: string;
  private readonly notify: (message: string) => void;
  /** A thread of its own, as a large file would hold up requests and must not wait behind them. */
  private readonly reader: Piscina;
  private writtenAt = 0;
  private endsLines = false;
  private fault?: string;
  private isClosed = false;

  /** Throws if the file cannot be used as it is now. */
  static async follow(path: string, map: WayloomFile, notify: (message: string) => void): Promise<Feed> {
    const feed = new Feed(path, map, notify);
    const state = feed.look();
    const fault = await feed.read(state);
    if (fault !== undefined) {
      await feed.close();
      throw invalidInput(fault);
    }
    if (feed.edition) notify(describeTraffic(feed.edition.speeds.report));
    void feed.poll(state.stamp);
    return feed;
  }

  private constructor(path: string, map: WayloomFile, notify: (message: string) => void) {
    this.path = path;
    this.notify = notify;
    this.reader = new Piscina({
      filename: packageFile('dist', 'server-thread.js'),
      name: 'readFeed',
      workerData: { map },
      minThreads: 1,
      maxThreads: 1,
      recordTiming: false,
    });
    this.reader.on('error', (error) => notify(messageOf(error)));
  }

  /** What `/health` says. The age counts from when the file in force was written. */
  get health(): object {
    const { rowCount, unknownCount } = this.edition?.speeds.report ?? {};
    const age = Math.max(0, Math.round(Date.now() - this.writtenAt) / 1000);
    return { age_seconds: age, rows: rowCount, unknown_rows: unknownCount, error: this.fault };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.reader.destroy();
  }

  /** Polling sees what file events miss: a file replaced by renaming, a changed link, a network drive. */
  private async poll(first: string): Promise<void> {
    for (let [tried, seen] = [first, first]; !this.isClosed; await sleep(POLL_MS, undefined, { ref: false })) {
      const state = this.look();
      if (state.stamp === seen && seen !== tried) {
        tried = seen;
        const fault = await this.read(state);
        if (fault && fault !== this.fault && !this.isClosed) this.notify(`The old speeds stay in force: ${fault}`);
        if (!fault && this.fault) this.notify(`${this.path} is in force again.`);
        this.fault = fault;
      }
      seen = state.stamp;
    }
  }

  private look(): { stamp: string; writtenAt: number } {
    try {
      const { ino, size, mtimeMs, ctimeMs } = statSync(this.path);
      return { stamp: `${ino} ${size} ${mtimeMs} ${ctimeMs}`, writtenAt: mtimeMs };
    } catch {
      // Reading it will name the cause.
      return { stamp: '', writtenAt: 0 };
    }
  }

  /** Puts the file in force, or returns why not. */
  private async read({ writtenAt }: { writtenAt: number }): Promise<string | undefined> {
    const task: ReadingTask = { path: this.path, endsLines: this.endsLines };
    const reading: Reading = await this.reader.run(task).catch((error) => ({ fault: messageOf(error) }));
    if ('fault' in reading) return reading.fault;
    this.edition = { number: (this.edition?.number ?? 0) + 1, speeds: reading.speeds };
    this.endsLines = reading.endsLines;
    this.writtenAt = writtenAt;
    return undefined;
  }
}
