/** Jobs shorter than this show nothing. */
const QUIET_MS = 500;

/** Runs `job` with a progress bar on standard error, if that is a terminal. The job may be synchronous. */
export async function withProgress<T>(
  label: string,
  job: (report: (fraction: number) => void) => T | Promise<T>,
): Promise<T> {
  if (!process.stderr.isTTY) return job(() => {});
  const { SingleBar } = (await import('cli-progress')).default;
  const bar = new SingleBar({ format: `${label} [{bar}] {percentage}%`, clearOnComplete: true, linewrap: true });
  const started = performance.now();
  let isShown = false;
  try {
    return await job((fraction) => {
      if (performance.now() - started < QUIET_MS) return;
      if (!isShown) bar.start(1, 0);
      isShown = true;
      bar.update(fraction);
    });
  } finally {
    bar.stop();
  }
}
