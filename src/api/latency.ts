/** How long a request may take: microseconds, milliseconds, or more. A thread takes requests up to its own class. */
export const INSTANT = 0;
export const QUICK = 1;
export const SLOW = 2;
export type LatencyClass = typeof INSTANT | typeof QUICK | typeof SLOW;

/** Thrown to hand a request on to a thread for slower ones. It is no Error, because it needs no stack. */
export class Deferral {
  readonly latency: LatencyClass;

  constructor(latency: LatencyClass) {
    this.latency = latency;
  }
}
