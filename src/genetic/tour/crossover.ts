// Edge assembly crossover. Where two tours differ, their legs form closed chains that alternate between the two.
// Taking a chain's legs from the father still leaves every stop one way in and one way out, but may split the tour
// into several rounds, which are then joined at the least cost.
import type { Random } from '../../random.ts';

/** The stop that follows each stop. */
export function successorsIn(order: Int32Array): Int32Array {
  const next = new Int32Array(order.length);
  for (let i = 0; i < order.length; i++) next[order[i]] = order[i + 1 < order.length ? i + 1 : 0];
  return next;
}

export function crossTours(
  costs: Float64Array,
  nearest: number[][],
  mother: Int32Array,
  father: Int32Array,
  random: Random,
): Int32Array {
  const size = mother.length;
  const next = successorsIn(mother);
  const fatherNext = successorsIn(father);
  const fatherBefore = new Int32Array(size);
  for (let stop = 0; stop < size; stop++) fatherBefore[fatherNext[stop]] = stop;
  const isSeen = new Uint8Array(size);
  for (let start = 0; start < size; start++) {
    if (isSeen[start] || next[start] === fatherNext[start]) continue;
    const isTaken = random.float() < 0.5;
    for (let stop = start; !isSeen[stop]; ) {
      isSeen[stop] = 1;
      const onward = fatherBefore[next[stop]];
      if (isTaken) next[stop] = fatherNext[stop];
      stop = onward;
    }
  }
  joinRounds(costs, nearest, next);
  const order = new Int32Array(size);
  for (let i = 1; i < size; i++) order[i] = next[order[i - 1]];
  return order;
}

function joinRounds(costs: Float64Array, nearest: number[][], next: Int32Array): void {
  const size = next.length;
  const before = new Int32Array(size);
  const roundOf = new Int32Array(size).fill(-1);
  const rounds: number[][] = [];
  for (let start = 0; start < size; start++) {
    if (roundOf[start] >= 0) continue;
    const stops: number[] = [];
    for (let stop = start; roundOf[stop] < 0; stop = next[stop]) {
      roundOf[stop] = rounds.length;
      before[next[stop]] = stop;
      stops.push(stop);
    }
    rounds.push(stops);
  }
  for (const stops of rounds.toSorted((a, b) => a.length - b.length)) {
    if (stops.length === size) return;
    const round = roundOf[stops[0]];
    // Two stops of different rounds join them by swapping their successors.
    let [least, inner, outer] = [Infinity, stops[0], roundOf.findIndex((other) => other !== round)];
    for (const a of stops) {
      for (const target of nearest[a]) {
        if (roundOf[target] === round) continue;
        const b = before[target];
        const added = costs[a * size + target] + costs[b * size + next[a]];
        const cost = added - costs[a * size + next[a]] - costs[b * size + target];
        if (cost < least) [least, inner, outer] = [cost, a, b];
      }
    }
    [next[inner], next[outer]] = [next[outer], next[inner]];
    before[next[inner]] = inner;
    before[next[outer]] = outer;
    for (const stop of stops) {
      roundOf[stop] = roundOf[outer];
      rounds[roundOf[outer]].push(stop);
    }
  }
}
