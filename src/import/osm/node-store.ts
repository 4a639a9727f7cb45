import { NumberList } from '../../arrays.ts';
import { reserve } from '../../network/index-list.ts';

/** The position of every node of a file, by id. Until the last way is read, any of them may be on a road. */
export class NodeStore {
  readonly ids = new NumberList();
  readonly coordinates = new NumberList();
  private isAscending = true;
  private lastFound = 0;
  /** The range of ids is cut into equal buckets, and this holds the index at which each starts. */
  private bucketStart = new Uint32Array(2);
  private bucketsPerId = 0;

  add(id: number, lon: number, lat: number): void {
    const { ids, coordinates } = this;
    if (ids.length > 0 && id <= ids.items[ids.length - 1]) this.isAscending = false;
    if (ids.length === ids.items.length) reserve(ids, 1);
    if (coordinates.length === coordinates.items.length) reserve(coordinates, 2);
    ids.items[ids.length++] = id;
    coordinates.items[coordinates.length++] = lon;
    coordinates.items[coordinates.length++] = lat;
  }

  /** Call before `find`. Of two nodes with one id, the first stays. */
  finish(): void {
    if (this.isAscending) {
      this.makeBuckets();
      return;
    }
    const [ids, coordinates] = [this.ids.view().slice(), this.coordinates.view().slice()];
    const sorted = this.ids.view().sort();
    this.ids.length = 0;
    for (let i = 0; i < sorted.length; i++)
      if (i === 0 || sorted[i] !== sorted[this.ids.length - 1]) this.ids.push(sorted[i]);
    this.makeBuckets();
    for (let old = ids.length - 1; old >= 0; old--) {
      const index = this.find(ids[old]);
      this.coordinates.items[2 * index] = coordinates[2 * old];
      this.coordinates.items[2 * index + 1] = coordinates[2 * old + 1];
    }
  }

  /** The node's index, or -1. */
  find(id: number): number {
    const { items, length } = this.ids;
    if (!(length > 0 && id >= items[0] && id <= items[length - 1])) return -1;
    // A way's nodes were mostly made one after another, which a hash table could not use.
    if (this.lastFound + 1 < length && items[this.lastFound + 1] === id) return ++this.lastFound;
    const bucket = this.bucketOf(id);
    let low = this.bucketStart[bucket];
    for (let high = this.bucketStart[bucket + 1]; low < high; ) {
      const middle = (low + high) >>> 1;
      if (items[middle] < id) low = middle + 1;
      else high = middle;
    }
    this.lastFound = low;
    return items[low] === id ? low : -1;
  }

  private bucketOf(id: number): number {
    return ((id - this.ids.items[0]) * this.bucketsPerId) | 0;
  }

  private makeBuckets(): void {
    const { items, length } = this.ids;
    if (length === 0) return;
    const bucketCount = length >> 2;
    this.bucketsPerId = bucketCount / (items[length - 1] - items[0] + 1);
    const starts = new Uint32Array(bucketCount + 2);
    for (let index = 0; index < length; index++) starts[this.bucketOf(items[index]) + 1]++;
    for (let bucket = 0; bucket <= bucketCount; bucket++) starts[bucket + 1] += starts[bucket];
    this.bucketStart = starts;
  }
}
