import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { checkInteger } from './errors.ts';

/** Seeded random numbers: the same seed gives the same sequence on every platform. */
export class Random {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(checkInteger('seed', seed, 0, 2 ** 32 - 1));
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
