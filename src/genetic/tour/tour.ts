/** A square table of finite costs that may differ by direction: from a to b is `costs[a * size + b]`. */
export interface CostTable {
  size: number;
  costs: Float64Array;
}

/** A round through every stop; the last of `order` leads back to the first. */
export interface Tour {
  order: Int32Array;
  cost: number;
}

export function tourOf({ size, costs }: CostTable, order: Int32Array): Tour {
  let cost = costs[order[size - 1] * size + order[0]];
  for (let i = 1; i < size; i++) cost += costs[order[i - 1] * size + order[i]];
  return { order, cost };
}

/** For each stop, the `count` others that are cheapest to go on to, cheapest first. */
export function nearestStops({ size, costs }: CostTable, count: number): number[][] {
  return Array.from({ length: size }, (_, from) => {
    const row = costs.subarray(from * size, (from + 1) * size);
    const nearest: number[] = [];
    // Starting after `from` spreads ties, so that many stops at one address do not all list the same few.
    for (let step = 1; step < size; step++) {
      const to = (from + step) % size;
      let at = nearest.length;
      while (at > 0 && row[to] < row[nearest[at - 1]]) at--;
      if (at < count) nearest.splice(at, 0, to);
      if (nearest.length > count) nearest.pop();
    }
    return nearest;
  });
}
