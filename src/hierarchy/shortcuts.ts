import type { Hierarchy } from './hierarchy.ts';

/** As a second half: the arc is one of the Graph's own, and its first half is its number there. */
export const ORIGINAL = -1;
const UNNUMBERED = 2 ** 31 - 1;

/** Numbers the shortcuts depth first from the top, which lays each one's parts side by side in memory. */
export function layOutShortcuts(
  firstHalf: ArrayLike<number>,
  secondHalf: ArrayLike<number>,
): Pick<Hierarchy, 'shortcut' | 'children'> {
  const shortcut = new Int32Array(firstHalf.length);
  let shortcutCount = 0;
  for (let arc = 0; arc < shortcut.length; arc++) {
    shortcut[arc] = secondHalf[arc] === ORIGINAL ? ~firstHalf[arc] : UNNUMBERED;
    if (shortcut[arc] === UNNUMBERED) shortcutCount++;
  }
  const children = new Int32Array(2 * shortcutCount);
  const pending: number[] = [];
  for (let top = shortcut.length - 1, next = 0; top >= 0; top--) {
    if (shortcut[top] === UNNUMBERED) pending.push(top);
    while (pending.length > 0) {
      const arc = pending[pending.length - 1];
      const first = firstHalf[arc] | 0;
      const second = secondHalf[arc] | 0;
      if (shortcut[first] === UNNUMBERED) pending.push(first);
      else if (shortcut[second] === UNNUMBERED) pending.push(second);
      else {
        children[2 * next] = shortcut[first];
        children[2 * next + 1] = shortcut[second];
        shortcut[arc] = next++;
        pending.pop();
      }
    }
  }
  return { shortcut, children };
}
