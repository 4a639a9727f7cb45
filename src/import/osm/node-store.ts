import { NumberList } from '../../arrays.ts';

/** The position of every node of a file, by id. Until the last way is read, any of them may be on a road. */
export class NodeStore {
  readonly ids = new NumberList();
  readonly coordinates = new NumberList();
  private isAscending = true;
  private lastFound = 0;

  add(id: number, lon: number, lat: number): void {
    const { ids } = this;
    if (ids.length > 0 && id <= ids.items[ids.length - 1]) this.isAscending = false;
    ids.push(id);
    this.coordinates.push(lon);
    this.coordinates.push(lat);
  }

  /** Call before `find`. Of two nodes with one id, the first stays. */
  sort(): void {
    if (this.isAscending) return;
    const [ids, coordinates] = [this.ids.view().slice(), this.coordinates.view().slice()];
    this.ids.view().sort();
    this.ids.length = this.ids.view().reduce((count, id, _, sorted) => {
      if (count > 0 && sorted[count - 1] === id) return count;
      sorted[count] = id;
      return count + 1;
    }, 0);
    for (let old = ids.length - 1; old >= 0; old--) {
      const index = this.find(ids[old]);
      this.coordinates.items[2 * index] = coordinates[2 * old];
      this.coordinates.items[2 * index + 1] = coordinates[2 * old + 1];
    }
  }

  /** The node's index, or -1. A way's nodes were mostly made one after another, which a hash table could not use. */
  find(id: number): number {
    const { items, length } = this.ids;
    let low = this.lastFound;
    let high = low;
    for (let step = 1; low > 0 && items[low] > id; step *= 16) {
      high = low;
      low = Math.max(0, low - step);
    }
    for (let step = 1; high < length - 1 && items[high] < id; step *= 16) {
      low = high + 1;
      high = Math.min(length - 1, high + step);
    }
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (items[middle] < id) low = middle + 1;
      else high = middle;
    }
    this.lastFound = low;
    return length > 0 && items[low] === id ? low : -1;
  }
}
