import type { CostTable } from './tour.ts';

/** A gain must beat this share of the costs that it removes, so that rounding never makes moves go in circles. */
const TOLERANCE = 1e-10;

/** Costing a reversal means walking it, and on one-way streets a long one hardly ever pays. */
const MAX_REVERSED = 100;

/** Improves tours by two moves: swapping neighbouring stretches, which keeps every direction, and reversing one. */
export class LocalSearch {
  private readonly size: number;
  private readonly costs: Float64Array;
  private readonly nearest: number[][];
  private readonly place: Int32Array;
  private readonly copy: Int32Array;
  private readonly isPending: Uint8Array;
  private readonly pending: number[] = [];
  private order: Int32Array = new Int32Array(0);

  constructor({ size, costs }: CostTable, nearest: number[][]) {
    this.size = size;
    this.costs = costs;
    this.nearest = nearest;
    this.place = new Int32Array(size);
    this.copy = new Int32Array(size);
    this.isPending = new Uint8Array(size);
  }

  /** Changes `order` in place, looking first at the legs that leave `stops` and then wherever a move was made. */
  improve(order: Int32Array, stops: Iterable<number>): void {
    this.order = order;
    for (let i = 0; i < order.length; i++) this.place[order[i]] = i;
    for (const stop of stops) this.wake(stop);
    while (this.pending.length > 0) {
      const stop = this.pending.pop() as number;
      this.isPending[stop] = 0;
      this.moveAfter(stop);
    }
  }

  private wake(stop: number): void {
    if (!this.isPending[stop]) this.pending.push(stop);
    this.isPending[stop] = 1;
  }

  /** The stop `steps` after `stop`. */
  private after(stop: number, steps: number): number {
    const at = this.place[stop] + steps;
    return this.order[at < this.size ? at : at - this.size];
  }

  private stepsBetween(from: number, to: number): number {
    const steps = this.place[to] - this.place[from];
    return steps > 0 ? steps : steps + this.size;
  }

  /** Makes the first move that gains by sending `a` on to a nearer stop. */
  private moveAfter(a: number): void {
    const { size, costs, nearest } = this;
    const afterA = this.after(a, 1);
    for (const target of nearest[a]) {
      const gain = costs[a * size + afterA] - costs[a * size + target];
      if (gain <= 0) return;
      const steps = this.stepsBetween(a, target);
      const b = this.after(a, steps - 1);
      for (const afterC of nearest[b]) {
        const partial = gain + costs[b * size + target] - costs[b * size + afterC];
        if (partial <= 0) break;
        const end = this.stepsBetween(a, afterC);
        if (end <= steps) continue;
        const c = this.after(a, end - 1);
        if (partial + costs[c * size + afterC] <= costs[c * size + afterA] * (1 + TOLERANCE)) continue;
        this.rewrite(a, end - 1, (i) => (i < end - steps ? steps + i : i - (end - steps) + 1));
        for (const stop of [afterA, b, target, c, afterC, a]) this.wake(stop);
        return;
      }
      const beyond = this.after(target, 1);
      const outer = gain + costs[target * size + beyond] - costs[afterA * size + beyond];
      if (outer > 0 && steps <= MAX_REVERSED && this.gainsByReversing(a, steps, outer)) {
        this.rewrite(a, steps, (i) => steps - i);
        for (const stop of [afterA, target, beyond, a]) this.wake(stop);
        return;
      }
    }
  }

  private gainsByReversing(a: number, steps: number, outerGain: number): boolean {
    const { size, costs } = this;
    let forward = 0;
    let backward = 0;
    for (let i = 1, from = this.after(a, 1); i < steps; i++) {
      const to = this.after(a, i + 1);
      forward += costs[from * size + to];
      backward += costs[to * size + from];
      from = to;
    }
    return outerGain + forward - backward > TOLERANCE * (forward + costs[a * size + this.after(a, 1)]);
  }

  /** Replaces the `count` stops after `a`: the i-th becomes the one that was `stepsOf(i)` after it. */
  private rewrite(a: number, count: number, stepsOf: (i: number) => number): void {
    const { order, place, copy, size } = this;
    for (let i = 0; i < count; i++) copy[i] = this.after(a, stepsOf(i));
    for (let i = 0, at = place[a]; i < count; i++) {
      at = at + 1 < size ? at + 1 : 0;
      order[at] = copy[i];
      place[copy[i]] = at;
    }
  }
}
