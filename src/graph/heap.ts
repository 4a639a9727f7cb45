import { grown } from '../arrays.ts';

/** A four-way min-heap of whole numbers. It has no decrease-key: callers push again and skip what is out of date. */
export class MinHeap {
  size = 0;
  private keys = new Float64Array(256);
  private items = new Int32Array(256);

  clear(): void {
    this.size = 0;
  }

  /** The least key, or Infinity when the heap is empty. */
  leastKey(): number {
    return this.size === 0 ? Infinity : this.keys[0];
  }

  push(item: number, key: number): void {
    if (this.size + 4 >= this.keys.length) this.grow();
    const { keys, items } = this;
    let slot = this.size++;
    while (slot > 0) {
      const parent = (slot - 1) >> 2;
      const parentKey = keys[parent];
      if (parentKey <= key) break;
      keys[slot] = parentKey;
      items[slot] = items[parent];
      slot = parent;
    }
    keys[slot] = key;
    items[slot] = item;
  }

  pop(): number {
    return this.exchange(0, Infinity);
  }

  /** Pops, and then pushes unless `newKey` is Infinity, in the time of a pop alone. */
  exchange(newItem: number, newKey: number): number {
    const { keys, items } = this;
    const top = items[0];
    const isNew = newKey < Infinity;
    const size = isNew ? this.size : --this.size;
    const key = isNew ? newKey : keys[size];
    const item = isNew ? newItem : items[size];
    // With the slots past the end padded, the least of four children is found without a branch to mispredict.
    keys[size] = keys[size + 1] = keys[size + 2] = Infinity;
    let slot = 0;
    for (let first = 1; first < size; first = 4 * slot + 1) {
      const left = first + +(keys[first + 1] < keys[first]);
      const right = first + 2 + +(keys[first + 3] < keys[first + 2]);
      const child = left + ((right - left) & -+(keys[right] < keys[left]));
      const childKey = keys[child];
      if (childKey >= key) break;
      keys[slot] = childKey;
      items[slot] = items[child];
      slot = child;
    }
    keys[slot] = key;
    items[slot] = item;
    return top;
  }

  private grow(): void {
    this.keys = grown(this.keys, 0);
    this.items = grown(this.items, 0);
  }
}
