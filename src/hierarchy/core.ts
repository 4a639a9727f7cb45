// Nearly every long query ends up searching the same few top vertices, where the hierarchy is densest. A table of the
// costs between them replaces that part of the search.
import { arcBetween, BACKWARD, FORWARD, type Hierarchy } from './hierarchy.ts';

/** The table stays in proportion to the graph; small graphs can afford a larger share. */
export function coreSizeFor(vertexCount: number): number {
  const root = Math.sqrt(vertexCount);
  return Math.floor(Math.min(vertexCount / 2, Math.max(2 * root, Math.min(5 * root, 1024)), 4096));
}

export function coreTable(
  hierarchy: Pick<Hierarchy, 'rank' | 'firstArc' | 'upper' | 'weight'>,
): Pick<Hierarchy, 'coreCost' | 'corePrevious'> {
  const { firstArc, upper, weight } = hierarchy;
  const vertexCount = hierarchy.rank.length;
  const size = coreSizeFor(vertexCount);
  const start = vertexCount - size;
  const coreCost = new Float64Array(size * size).fill(Infinity);
  const corePrevious = new Uint16Array(size * size);
  for (let source = 0; source < size; source++) {
    const row = source * size;
    const relax = (tail: number, head: number, arc: number): void => {
      const cost = coreCost[row + tail] + weight[arc];
      if (cost >= coreCost[row + head]) return;
      coreCost[row + head] = cost;
      corePrevious[row + head] = tail;
    };
    coreCost[row + source] = 0;
    // Every cheapest path climbs and then descends, so one sweep up and one down find them all.
    for (let low = source; low < size; low++) {
      const list = 2 * (start + low) + FORWARD;
      if (coreCost[row + low] === Infinity) continue;
      for (let arc = firstArc[list]; arc < firstArc[list + 1]; arc++) relax(low, upper[arc] - start, arc);
    }
    for (let low = size - 1; low >= 0; low--) {
      const list = 2 * (start + low) + BACKWARD;
      for (let arc = firstArc[list]; arc < firstArc[list + 1]; arc++) relax(upper[arc] - start, low, arc);
    }
  }
  return { coreCost, corePrevious };
}

/** How many of the highest ranks the table covers. */
export function coreSizeOf({ coreCost }: Pick<Hierarchy, 'coreCost'>): number {
  return Math.sqrt(coreCost.length) | 0;
}

/** Appends the arcs of the cheapest path between two ranks of the core, last arc first. */
export function crossCore(hierarchy: Hierarchy, entry: number, exit: number, arcs: number[]): void {
  const size = coreSizeOf(hierarchy);
  const start = hierarchy.rank.length - size;
  for (let head = exit; head !== entry; ) {
    const tail = start + hierarchy.corePrevious[(entry - start) * size + head - start];
    arcs.push(arcBetween(hierarchy, tail, head));
    head = tail;
  }
}
