import { NumberList } from '../arrays.ts';

const doubles = new Float64Array(2);
const words = new Int32Array(doubles.buffer);

/** A hash with one more word in it. */
export function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function hashPair(a: number, b: number): number {
  // Adding 0 turns -0 into 0, whose bits differ.
  doubles[0] = a + 0;
  doubles[1] = b + 0;
  let hash = 0;
  for (let i = 0; i < 4; i++) hash = mixed(hash, words[i]);
  return hash;
}

/** Numbers distinct pairs 0, 1, 2 and so on. Unlike a `Map` it has no size limit and makes no object per key. */
export class PairIndex {
  private readonly pairs = new NumberList();
  /** A pair's number plus one, by open addressing; at most half full. */
  private slots = new Int32Array(1024);

  get size(): number {
    return this.pairs.length >> 1;
  }

  /** The pair's number, or -1. */
  find(a: number, b: number): number {
    return this.slots[this.slotOf(a, b)] - 1;
  }

  /** The pair's number; a new pair gets the next one. */
  intern(a: number, b: number): number {
    const slot = this.slotOf(a, b);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    this.pairs.push(a);
    this.pairs.push(b);
    this.slots[slot] = this.size;
    if (this.pairs.length > this.slots.length) this.rehash();
    return this.size - 1;
  }

  private slotOf(a: number, b: number): number {
    const { slots } = this;
    const pairs = this.pairs.items;
    for (let slot = hashPair(a, b) & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const at = 2 * (slots[slot] - 1);
      if (at < 0 || (pairs[at] === a && pairs[at + 1] === b)) return slot;
    }
  }

  private rehash(): void {
    const pairs = this.pairs.items;
    this.slots = new Int32Array(4 * this.slots.length);
    for (let index = 0; index < this.size; index++)
      this.slots[this.slotOf(pairs[2 * index], pairs[2 * index + 1])] = index + 1;
  }
}
