import type { CostTable } from './tour.ts';

/** A gain must beat this share of the costs that it removes, so that rounding never makes moves go in circles. */
const TOLERANCE = 1e-10;

/** Costing a reversal means walking it, and on one-way streets a long one hardly ever pays. */
const MAX_REVERSED = 100;

/**
 * Improves tours by swapping neighbouring stretches, which keeps every direction, by reversing one, and by choosing
 * anew in which state each stop is passed.
 */
export class LocalSearch {
  private readonly size: number;
  private readonly costs: Float64Array;
  private readonly firstState: Int32Array;
  private readonly stateCount: number;
  private readonly least: Float64Array;
  private readonly nearest: number[][];
  /** By stop: its place in the order, and its state. */
  private readonly place: Int32Array;
  private readonly state: Int32Array;
  /** By state: the least cost of the tour up to it, and the state before it on that way. */
  private readonly costUpTo: Float64Array;
  private readonly stateBefore: Int32Array;
  private readonly copy: Int32Array;
  private readonly isPending: Uint8Array;
  private readonly pending: number[] = [];
  private order: Int32Array = new Int32Array(0);

  constructor({ size, firstState, costs }: CostTable, least: Float64Array, nearest: number[][]) {
    this.size = size;
    this.costs = costs;
    this.firstState = firstState;
    this.stateCount = firstState[size];
    this.least = least;
    this.nearest = nearest;
    this.place = new Int32Array(size);
    this.state = new Int32Array(size);
    this.costUpTo = new Float64Array(this.stateCount);
    this.stateBefore = new Int32Array(this.stateCount);
    this.copy = new Int32Array(size);
    this.isPending = new Uint8Array(size);
  }

  /**
   * Changes `order` in place, looking first at the legs that leave `stops` and then wherever a move was made.
   * Returns its cost.
   */
  improve(order: Int32Array, stops: Iterable<number>): number {
    const { pending } = this;
    this.order = order;
    for (let i = 0; i < order.length; i++) this.place[order[i]] = i;
    let cost = this.chooseStates(false);
    for (const stop of stops) this.wake(stop);
    while (pending.length > 0) {
      let hasMoved = false;
      while (pending.length > 0) {
        const stop = pending.pop() as number;
        this.isPending[stop] = 0;
        if (this.moveAfter(stop)) hasMoved = true;
      }
      if (hasMoved) cost = this.chooseStates(true);
    }
    return cost;
  }

  /** Gives each stop its best state for the order, by dynamic programming from stop 0. Returns the tour's cost. */
  private chooseStates(wakesChanged: boolean): number {
    const { size, costs, firstState, stateCount, costUpTo, stateBefore, state } = this;
    costUpTo[0] = 0;
    for (let step = 1, from = 0; step <= size; step++) {
      const to = this.after(0, step);
      for (let b = firstState[to]; b < firstState[to + 1]; b++) {
        let least = Infinity;
        for (let a = firstState[from]; a < firstState[from + 1]; a++) {
          const cost = costUpTo[a] + costs[a * stateCount + b];
          if (cost >= least) continue;
          least = cost;
          stateBefore[b] = a;
        }
        costUpTo[b] = least;
      }
      from = to;
    }
    for (let step = size - 1, chosen = stateBefore[0]; step > 0; step--, chosen = stateBefore[chosen]) {
      const stop = this.after(0, step);
      if (wakesChanged && state[stop] !== chosen) this.wake(stop);
      state[stop] = chosen;
    }
    return costUpTo[0];
  }

  private cost(from: number, to: number): number {
    return this.costs[this.state[from] * this.stateCount + this.state[to]];
  }

  /** The stop's next state, which for a stop on a two-way road is the other direction. */
  private turned(stop: number): number {
    const next = this.state[stop] + 1;
    return next < this.firstState[stop + 1] ? next : this.firstState[stop];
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
  private moveAfter(a: number): boolean {
    const { size, least, nearest } = this;
    const afterA = this.after(a, 1);
    const leg = this.cost(a, afterA);
    for (const target of nearest[a]) {
      if (least[a * size + target] >= leg) return false;
      if (target === afterA) continue;
      const steps = this.stepsBetween(a, target);
      if (this.swapStretches(a, steps, leg - this.cost(a, target)) || this.pullIn(a, steps) || this.reverse(a, steps)) {
        for (const stop of [afterA, target, a]) this.wake(stop);
        return true;
      }
    }
    return false;
  }

  /** Puts a stretch that begins `steps` after `a` right after `a`, if that adds to `gain`. */
  private swapStretches(a: number, steps: number, gain: number): boolean {
    const { size, least } = this;
    const b = this.after(a, steps - 1);
    const freed = gain + this.cost(b, this.after(a, steps));
    for (const afterC of this.nearest[b]) {
      if (least[b * size + afterC] >= freed) break;
      const end = this.stepsBetween(a, afterC);
      if (end <= steps) continue;
      const c = this.after(a, end - 1);
      const added = this.cost(b, afterC) + this.cost(c, this.after(a, 1));
      if (freed + this.cost(c, afterC) <= added * (1 + TOLERANCE)) continue;
      this.rewrite(a, end - 1, (i) => (i < end - steps ? steps + i : i - (end - steps) + 1));
      for (const stop of [b, c, afterC]) this.wake(stop);
      return true;
    }
    return false;
  }

  /** Puts the one stop that is `steps` after `a` right after `a`, in whichever state gains. */
  private pullIn(a: number, steps: number): boolean {
    const { costs, state, stateCount, firstState } = this;
    const afterA = this.after(a, 1);
    const before = this.after(a, steps - 1);
    const stop = this.after(a, steps);
    const beyond = this.after(stop, 1);
    const removed = this.cost(a, afterA) + this.cost(before, stop) + this.cost(stop, beyond);
    for (let own = firstState[stop]; own < firstState[stop + 1]; own++) {
      const added =
        costs[state[a] * stateCount + own] + costs[own * stateCount + state[afterA]] + this.cost(before, beyond);
      if (removed <= added * (1 + TOLERANCE)) continue;
      state[stop] = own;
      this.rewrite(a, steps, (i) => (i === 0 ? steps : i));
      for (const other of [before, beyond]) this.wake(other);
      return true;
    }
    return false;
  }

  /** Reverses the `steps` stops after `a`, and turns each round, if that gains. */
  private reverse(a: number, steps: number): boolean {
    const { costs, state, stateCount } = this;
    const first = this.after(a, 1);
    const last = this.after(a, steps);
    const beyond = this.after(last, 1);
    let removed = this.cost(a, first) + this.cost(last, beyond);
    let added =
      costs[state[a] * stateCount + this.turned(last)] + costs[this.turned(first) * stateCount + state[beyond]];
    if (added >= removed || steps > MAX_REVERSED) return false;
    for (let i = 1, from = first; i < steps; i++) {
      const to = this.after(a, i + 1);
      removed += this.cost(from, to);
      added += costs[this.turned(to) * stateCount + this.turned(from)];
      from = to;
    }
    if (removed <= added * (1 + TOLERANCE)) return false;
    for (let i = 1; i <= steps; i++) state[this.after(a, i)] = this.turned(this.after(a, i));
    this.rewrite(a, steps, (i) => steps - i);
    this.wake(beyond);
    return true;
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
