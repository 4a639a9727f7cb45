import { formatDuration } from '../report/text.ts';
import { note } from './output.ts';

const QUIET_MS = 1000;
const TERMINAL_EVERY_MS = 250;
const LOG_EVERY_MS = 10_000;

export const formatCount = (count: number): string => Math.round(count).toLocaleString('en-US');

export function describeProgress(done: number, total: number, rate: number): string {
  const share = `${formatCount(done)} of ${formatCount(total)} rows (${Math.floor((100 * done) / total)}%)`;
  return `${share}, ${formatCount(rate)} a second, ${formatDuration((total - done) / rate)} left`;
}

/** Rows done, rate and time left on standard error: one line that changes in a terminal, and a line now and then in a log. */
export class RowProgress {
  private readonly total: number;
  private readonly doneAtStart: number;
  private readonly startedAt = performance.now();
  private dueAt = this.startedAt + QUIET_MS;

  constructor(total: number, doneAtStart: number) {
    this.total = total;
    this.doneAtStart = doneAtStart;
  }

  get seconds(): number {
    return (performance.now() - this.startedAt) / 1000;
  }

  update(done: number): void {
    if (performance.now() < this.dueAt) return;
    const { isTTY, columns } = process.stderr;
    this.dueAt = performance.now() + (isTTY ? TERMINAL_EVERY_MS : LOG_EVERY_MS);
    const line = describeProgress(done, this.total, (done - this.doneAtStart) / this.seconds);
    clearProgress();
    if (isTTY) process.stderr.write(columns ? line.slice(0, columns - 1) : line);
    else note(line);
  }
}

export function clearProgress(): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
}
