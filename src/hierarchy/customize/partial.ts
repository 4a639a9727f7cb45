import { arcBetween, FORWARD, listBetween } from '../hierarchy.ts';
import { Customization, customize } from './customization.ts';

/** With more changed arcs than this for each list, following the changes costs more than it saves. */
const MOST_CHANGED = 0.01;
const ALWAYS_FOLLOWED = 100;

/**
 * The same as `customize` gives, to the last bit, but quicker where the weights differ from those of `base` in few
 * arcs. `base` is left as it is.
 */
export function recustomize(base: Customization, inputWeight: Float64Array): Customization {
  const { topology, firstArc, weight: before } = base;
  const listCount = firstArc.length - 1;
  const isStale = new Uint8Array(listCount + 1);
  if (markInputs(base, inputWeight, isStale) > Math.max(ALWAYS_FOLLOWED, MOST_CHANGED * listCount))
    return customize(topology, inputWeight);

  const customization = new Customization(topology, inputWeight, before.slice());
  const after = customization.weight;
  for (let stale = isStale.indexOf(1); stale >= 0 && stale < listCount; stale = isStale.indexOf(1, (stale | 1) + 1)) {
    // Both lists of a rank come first, since each triangle above it has an arc in either.
    for (let list = stale; list <= (stale | 1); list++) if (isStale[list]) customization.customizeList(list);
    for (let list = stale; list <= (stale | 1); list++) {
      for (let arc = firstArc[list]; arc < firstArc[list + 1]; arc++) {
        if (after[arc] !== before[arc]) markAbove(base, after, list, arc, isStale);
      }
    }
  }
  return customization;
}

/** Marks the lists of the Graph's arcs that changed, and counts those arcs. */
function markInputs(
  { topology, inputWeight: before }: Customization,
  after: Float64Array,
  isStale: Uint8Array,
): number {
  let count = 0;
  for (let input = 0; input < after.length; input++) {
    if (after[input] === before[input]) continue;
    isStale[topology.inputList[input]] = 1;
    count++;
  }
  return count;
}

/** Marks the lists with a shortcut that took its weight from a changed arc, or that the arc now makes cheaper. */
function markAbove(base: Customization, after: Float64Array, list: number, arc: number, isStale: Uint8Array): void {
  const { firstArc, upper, weight: before } = base;
  const isForward = (list & 1) === FORWARD;
  for (let other = firstArc[list ^ 1], end = firstArc[(list ^ 1) + 1]; other < end; other++) {
    const tail = upper[isForward ? other : arc];
    const head = upper[isForward ? arc : other];
    if (tail === head || isStale[listBetween(tail, head)]) continue;
    const known = before[arcBetween(base, tail, head)];
    const wasBest = before[arc] + before[other] === known && known < Infinity;
    if (wasBest || after[arc] + after[other] < known) isStale[listBetween(tail, head)] = 1;
  }
}
