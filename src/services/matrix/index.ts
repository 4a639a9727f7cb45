import type { QueryGraph } from '../../engine/query-graph.ts';
import { invalidInput, quote, RoutingError } from '../../errors.ts';
import { type Snap, snapLimitsOf, snapPoint } from '../../snap/snap.ts';
import { type Waypoint, waypointOf } from '../route/index.ts';
import { type CellOptions, type Cells, checkMatrixSize, matrixFromSnaps } from './cells.ts';

export { matrixFromSnaps };

export interface MatrixOptions extends CellOptions {
  /** How far from a road a point may lie. Default 5000. */
  maxSnapMeters?: number;
}

/** A point with no road in reach. Its row or column is all Infinity. */
export interface Unsnapped {
  side: 'source' | 'target';
  index: number;
  message: string;
}

export interface Matrix extends Cells {
  /** The nearest road point of each source; null if there is none. */
  sources: Array<Waypoint | null>;
  targets: Array<Waypoint | null>;
  unsnapped: Unsnapped[];
}

export function matrix(queryGraph: QueryGraph, sources: unknown, targets: unknown, options: MatrixOptions): Matrix {
  const [from, to] = [checkList('sources', sources), checkList('targets', targets)];
  checkMatrixSize(from.length, to.length);
  const limits = snapLimitsOf(options);
  const unsnapped: Unsnapped[] = [];
  const snapSide = (side: Unsnapped['side'], points: unknown[]): Array<Snap | undefined> =>
    Array.from(points, (point, index) => {
      try {
        return snapPoint(queryGraph, point, index, limits);
      } catch (error) {
        if (!(error instanceof RoutingError)) throw error;
        if (error.code !== 'NoSegment') throw invalidInput(`Among the ${side}s: ${error.message}`, error.details);
        unsnapped.push({ side, index, message: error.message });
        return undefined;
      }
    });
  const sourceSnaps = snapSide('source', from);
  if (to === from) for (const point of [...unsnapped]) unsnapped.push({ ...point, side: 'target' });
  const targetSnaps = to === from ? sourceSnaps : snapSide('target', to);
  return {
    ...matrixFromSnaps(queryGraph, sourceSnaps, targetSnaps, options),
    sources: sourceSnaps.map((snap) => (snap ? waypointOf(snap) : null)),
    targets: targetSnaps.map((snap) => (snap ? waypointOf(snap) : null)),
    unsnapped,
  };
}

function checkList(name: string, points: unknown): unknown[] {
  if (Array.isArray(points)) return points;
  throw invalidInput(`The ${name} are ${quote(points)}; expected a list of points, as [[lon, lat], [lon, lat]].`);
}
