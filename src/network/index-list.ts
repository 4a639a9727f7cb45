import { grown } from '../arrays.ts';

/** A growing list of indexes, in half the room of a `NumberList`. */
export class IndexList {
  items: Uint32Array = new Uint32Array(64);
  length = 0;

  push(index: number): void {
    if (this.length === this.items.length) this.items = grown(this.items, 0);
    this.items[this.length++] = index;
  }

  view(): Uint32Array {
    return this.items.subarray(0, this.length);
  }
}
