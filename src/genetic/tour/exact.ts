import { type CostTable, type Tour, tourOf } from './tour.ts';

/** The cheapest tour, by Held and Karp's dynamic programme over sets of stops. Time and memory double with each stop. */
export function exactTour(table: CostTable): Tour {
  const { size, costs } = table;
  const count = size - 1;
  const all = 2 ** count - 1;
  // The cheapest way from stop 0 through a set of the others, ending at one of them. Bit i stands for stop i + 1.
  const best = new Float64Array((all + 1) * count);
  const before = new Uint8Array(best.length);
  const enter = (set: number, stop: number): [cost: number, from: number] => {
    let least = set === 0 ? costs[stop] : Infinity;
    let from = 0;
    for (let left = set; left !== 0; left &= left - 1) {
      const bit = 31 - Math.clz32(left & -left);
      const cost = best[set * count + bit] + costs[(bit + 1) * size + stop];
      if (cost >= least) continue;
      least = cost;
      from = bit + 1;
    }
    return [least, from];
  };
  for (let set = 1; set <= all; set++) {
    for (let bit = 0; bit < count; bit++) {
      if (!(set & (1 << bit))) continue;
      const entry = enter(set ^ (1 << bit), bit + 1);
      best[set * count + bit] = entry[0];
      before[set * count + bit] = entry[1];
    }
  }
  const order = new Int32Array(size);
  for (let at = count, set = all, stop = enter(all, 0)[1]; at > 0; at--) {
    order[at] = stop;
    stop = before[set * count + stop - 1];
    set ^= 1 << (order[at] - 1);
  }
  return tourOf(table, order);
}
