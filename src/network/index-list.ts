import { grown, type NumberArray } from '../arrays.ts';

/** A growing list of indexes, in half the room of a `NumberList`. */
export class IndexList {
  items: Uint32Array = new Uint32Array(64);
  length = 0;

  push(index: number): void {
    if (this.length === this.items.length) reserve(this, 1);
    this.items[this.length++] = index;
  }

  view(): Uint32Array {
    return this.items.subarray(0, this.length);
  }
}

/** Makes room for `count` more items at once. Room that is never written to takes no memory, and saves copying. */
export function reserve(list: { items: NumberArray; length: number }, count: number): void {
  if (list.length + count > list.items.length)
    list.items = grown(list.items, Math.max(4 * list.length, list.length + count));
}
