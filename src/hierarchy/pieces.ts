import type { Hierarchy } from './hierarchy.ts';

/** As a second half: the arc is one of the Graph's own, and its first half is its number there. */
export const ORIGINAL = -1;
const UNNUMBERED = 2 ** 31 - 1;

/** Numbers the shortcuts depth first from the top, which lays each one's parts side by side in memory. */
export function layOutPieces(
  firstHalf: ArrayLike<number>,
  secondHalf: ArrayLike<number>,
): Pick<Hierarchy, 'piece' | 'halves'> {
  const piece = new Int32Array(firstHalf.length);
  let shortcutCount = 0;
  for (let arc = 0; arc < piece.length; arc++) {
    piece[arc] = secondHalf[arc] === ORIGINAL ? ~firstHalf[arc] : UNNUMBERED;
    if (piece[arc] === UNNUMBERED) shortcutCount++;
  }
  const halves = new Int32Array(2 * shortcutCount);
  const pending: number[] = [];
  for (let top = piece.length - 1, next = 0; top >= 0; top--) {
    if (piece[top] === UNNUMBERED) pending.push(top);
    while (pending.length > 0) {
      const arc = pending[pending.length - 1];
      const first = firstHalf[arc] | 0;
      const second = secondHalf[arc] | 0;
      if (piece[first] === UNNUMBERED) pending.push(first);
      else if (piece[second] === UNNUMBERED) pending.push(second);
      else {
        halves[2 * next] = piece[first];
        halves[2 * next + 1] = piece[second];
        piece[arc] = next++;
        pending.pop();
      }
    }
  }
  return { piece, halves };
}
