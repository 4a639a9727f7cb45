import { accumulate } from '../../arrays.ts';

export const MISSING = -1;

/** Finds ids in a list of them. Of two that are equal it finds the one with the higher version, or else the first. */
export class IdIndex {
  /** Whether each id is greater than the one before, as in nearly all files. Then none repeats. */
  readonly isAscending: boolean;
  private readonly sorted: Float64Array;
  /** Where in the list each of `sorted` is, unless the two are the same. */
  private readonly places?: Int32Array;
  /** The range of ids is cut into equal buckets, and this holds the index at which each starts. */
  private readonly bucketStart: Uint32Array;
  private readonly bucketsPerId: number;

  constructor(ids: Float64Array, versions: Uint32Array) {
    this.isAscending = isAscending(ids);
    const sorted = this.isAscending ? ids : withoutRepeats(ids.toSorted());
    const bucketCount = sorted.length >> 2;
    this.sorted = sorted;
    this.bucketsPerId = bucketCount / (sorted[sorted.length - 1] - sorted[0] + 1);
    this.bucketStart = new Uint32Array(bucketCount + 2);
    countByBucket(sorted, this.bucketsPerId, this.bucketStart);
    accumulate(this.bucketStart);
    if (this.isAscending) return;
    const ranks = this.find(ids);
    const places = new Int32Array(sorted.length).fill(MISSING);
    for (let place = 0; place < ids.length; place++) {
      const known = places[ranks[place]];
      if (known === MISSING || versions[place] > versions[known]) places[ranks[place]] = place;
    }
    this.places = places;
  }

  /** The place of each of `ids`, or `MISSING`. */
  find(ids: Float64Array): Int32Array {
    const { sorted, places } = this;
    const ranks = new Int32Array(ids.length);
    if (sorted.length === 0) return ranks.fill(MISSING);
    lookUp(ids, sorted, this.bucketStart, this.bucketsPerId, ranks);
    return places ? ranks.map((rank) => (rank === MISSING ? rank : places[rank])) : ranks;
  }
}

function isAscending(ids: Float64Array): boolean {
  for (let i = 1, { length } = ids; i < length; i++) if (ids[i] <= ids[i - 1]) return false;
  return true;
}

function withoutRepeats(sorted: Float64Array): Float64Array {
  let length = 1;
  for (let i = 1; i < sorted.length; i++) if (sorted[i] !== sorted[length - 1]) sorted[length++] = sorted[i];
  return sorted.subarray(0, length);
}

function countByBucket(sorted: Float64Array, bucketsPerId: number, counts: Uint32Array): void {
  for (let i = 0, least = sorted[0], { length } = sorted; i < length; i++) {
    counts[(((sorted[i] - least) * bucketsPerId) | 0) + 1]++;
  }
}

function lookUp(
  ids: Float64Array,
  sorted: Float64Array,
  bucketStart: Uint32Array,
  bucketsPerId: number,
  indexes: Int32Array,
): void {
  const last = sorted.length - 1;
  const least = sorted[0];
  const greatest = sorted[last];
  for (let i = 0, index = 0, { length } = ids; i < length; i++) {
    const id = ids[i];
    // A way's nodes were mostly made one after another, which a hash table could not use.
    index = Math.min(index + 1, last);
    if (sorted[index] !== id && id >= least && id <= greatest) {
      const bucket = ((id - least) * bucketsPerId) | 0;
      index = bucketStart[bucket];
      // A binary search with no branch to mispredict.
      for (let count = bucketStart[bucket + 1] - index; count > 1; ) {
        const half = count >> 1;
        index += half & -+(sorted[index + half] <= id);
        count -= half;
      }
    }
    indexes[i] = index | -+(sorted[index] !== id);
  }
}
