import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { checkInteger } from './errors.ts';

/** Seeded random numbers: the same seed gives the same sequence on every platform. */
export class Random {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    checkInteger('seed', seed, 0, Number.MAX_SAFE_INTEGER);
    // The generator takes 32 bits, and a clock's reading has more.
    this.generator = xoroshiro128plus(seed ^ (seed / 2 ** 32));
    // Small seeds start almost alike.
    this.generator.jump();
  }

  /** Uniform in [0, 1). */
  float(): number {
    return (this.generator.next() >>> 2) / 2 ** 30;
  }

  /** A uniform whole number in [0, count). */
  below(count: number): number {
    return Math.floor(this.float() * count);
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }
}
