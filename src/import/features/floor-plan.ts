/** Roads are not drawn in steps of a degree, which is 111 km. Sea lanes and flights are, but not like a building. */
const LONG_STEP = 1;
const LEAST_SPAN = 5;
const MOST_SPAN = 180;
const LEAST_SEGMENTS = 2;

/**
 * The width and height of lines that pass for degrees and are more likely a plan in metres: most segments are long,
 * and they either lie by the origin or run along the axes.
 */
export function floorPlanSize(xy: Float64Array, lineEnd: Uint32Array): [number, number] | undefined {
  let [count, longCount, squareCount] = [0, 0, 0];
  for (let line = 0, at = 0; line < lineEnd.length; at = 2 * lineEnd[line++]) {
    for (; at < 2 * lineEnd[line] - 2; at += 2, count++) {
      const east = Math.abs(xy[at + 2] - xy[at]);
      const north = Math.abs(xy[at + 3] - xy[at + 1]);
      if (east + north < LONG_STEP) continue;
      longCount++;
      if (east === 0 || north === 0) squareCount++;
    }
  }
  if (count < LEAST_SEGMENTS || 2 * longCount <= count) return undefined;
  const ranges = [0, 1].map((axis) => {
    const values = xy.filter((_, at) => at % 2 === axis).sort();
    return { least: values[0], most: values[values.length - 1] };
  });
  const [width, height] = ranges.map(({ least, most }) => most - least);
  const isByOrigin = ranges.every(({ least, most }) => least <= LEAST_SPAN && most >= -LEAST_SPAN);
  const isSized = Math.min(width, height) >= LEAST_SPAN && width <= MOST_SPAN;
  return isSized && (isByOrigin || 2 * squareCount > count) ? [width, height] : undefined;
}
