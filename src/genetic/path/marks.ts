export const UNMARKED = -1;

/** A whole number for some of many slots. Only marks that bear the current stamp count, so `clear` takes no time. */
export class Marks {
  private readonly words: Int32Array;
  private stamp = 1;

  constructor(slotCount: number) {
    this.words = new Int32Array(2 * slotCount);
  }

  clear(): void {
    if (++this.stamp < 2 ** 30) return;
    this.words.fill(0);
    this.stamp = 1;
  }

  get(slot: number): number {
    return this.words[2 * slot] === this.stamp ? this.words[2 * slot + 1] : UNMARKED;
  }

  set(slot: number, value: number): void {
    this.words[2 * slot] = this.stamp;
    this.words[2 * slot + 1] = value;
  }
}
