import type { CostTable, Tour } from './tour.ts';

/** The cheapest tour, by Held and Karp's dynamic programme over sets of stops. Time and memory double with each stop. */
export function exactTour({ size, firstState, costs }: CostTable): Tour {
  const width = firstState[size];
  const all = 2 ** (size - 1) - 1;
  // The cheapest way from stop 0 through a set of the others, ending in a state. Bit i stands for stop i + 1.
  const best = new Float64Array((all + 1) * width);
  let [lastStop, lastState] = [0, 0];
  /** The cost of entering `state` after all of `set`. It leaves the stop and state before in the two variables. */
  const enter = (set: number, state: number): number => {
    let least = set === 0 ? costs[state] : Infinity;
    for (let left = set; left !== 0; left &= left - 1) {
      const stop = 32 - Math.clz32(left & -left);
      for (let from = firstState[stop]; from < firstState[stop + 1]; from++) {
        const cost = best[set * width + from] + costs[from * width + state];
        if (cost >= least) continue;
        least = cost;
        lastStop = stop;
        lastState = from;
      }
    }
    return least;
  };
  for (let set = 1; set <= all; set++) {
    for (let stop = 1; stop < size; stop++) {
      const before = set & ~(1 << (stop - 1));
      for (let state = firstState[stop]; before !== set && state < firstState[stop + 1]; state++) {
        best[set * width + state] = enter(before, state);
      }
    }
  }
  const order = new Int32Array(size);
  const cost = enter(all, 0);
  for (let at = size - 1, set = all; at > 0; at--) {
    order[at] = lastStop;
    set ^= 1 << (lastStop - 1);
    enter(set, lastState);
  }
  return { order, cost };
}
