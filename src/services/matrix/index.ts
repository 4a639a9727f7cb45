import type { QueryGraph } from '../../engine/query-graph.ts';
import { invalidInput, quote, RoutingError, worded } from '../../errors.ts';
import { ALGORITHM_OPTION } from '../../itinerary/finders.ts';
import { boolean, choice, type OptionsOf, type SettingsOf } from '../../options.ts';
import { STOP_OPTIONS, snapLimitsOf } from '../../snap/options.ts';
import { type Snap, snapPoint } from '../../snap/snap.ts';
import { REQUEST_OPTIONS } from '../request.ts';
import { type Waypoint, waypointOf } from '../route-feature.ts';
import { type Cells, matrixFromSnaps } from './cells.ts';
import { type MatrixNotice, matrixNotices } from './notices.ts';

export type { Endpoint } from './lines.ts';
export { type MatrixNotice, matrixFromSnaps, matrixNotices };

export const MATRIX_OPTIONS = {
  /**
   * `auto` takes the hierarchy if it is prepared, or if preparing it is quicker than searching without it. A* has
   * nothing to aim at when there are many targets, so `astar` is Dijkstra's algorithm here.
   */
  algorithm: choice(['auto', 'astar', 'dijkstra', 'hierarchy'])({ ...ALGORITHM_OPTION, parameter: undefined }),
  /** False leaves `distanceMeters` empty. */
  distances: boolean({ default: true }),
  /** False leaves `weight` empty. */
  weights: boolean({ default: true }),
  ...STOP_OPTIONS,
  ...REQUEST_OPTIONS,
};
export type MatrixOptions = OptionsOf<typeof MATRIX_OPTIONS>;

/** A point with no road in reach, or inside an avoided area. Its cells are Infinity. */
export interface Unsnapped {
  side: 'source' | 'target';
  index: number;
  isAvoided?: true;
  message: string;
}

export interface MatrixWaypoint extends Waypoint {
  /** Where the point was put for those of `movedCells` that it is part of. */
  movedTo?: Waypoint;
}

export interface Matrix extends Omit<Cells, 'penalizedCells'> {
  /** The nearest road point of each source; null if there is none. */
  sources: Array<MatrixWaypoint | null>;
  targets: Array<MatrixWaypoint | null>;
  unsnapped: Unsnapped[];
  notices: MatrixNotice[];
}

const MAX_CELLS = 100_000_000;

export function matrix(
  queryGraph: QueryGraph,
  sources: unknown,
  targets: unknown,
  settings: SettingsOf<typeof MATRIX_OPTIONS>,
): Matrix {
  const [from, to] = [checkList('sources', sources), checkList('targets', targets)];
  if (from.length * to.length > MAX_CELLS) {
    const size = `${from.length} × ${to.length} cells; the limit is ${MAX_CELLS}`;
    throw new RoutingError('TooBig', `The matrix has ${size}. Ask for a block of rows at a time.`);
  }
  // With one list of points, `approaches` may name each once; otherwise it names the sources and then the targets.
  const isOneList = to === from && [settings.approaches].flat().length <= from.length;
  const limitsOf = snapLimitsOf(settings, from.length + (isOneList ? 0 : to.length));
  const unsnapped: Unsnapped[] = [];
  const snapSide = (side: Unsnapped['side'], points: unknown[], offset: number): Array<Snap | undefined> =>
    Array.from(points, (point, index) => {
      try {
        return snapPoint(queryGraph, point, index, limitsOf(offset + index));
      } catch (error) {
        if (!(error instanceof RoutingError)) throw error;
        const { code, message, details } = error;
        if (code !== 'NoSegment' && code !== 'NoRoute') throw invalidInput(`Among the ${side}s: ${message}`, details);
        unsnapped.push({ side, index, message: worded(error.fault), ...(code === 'NoRoute' && { isAvoided: true }) });
        return undefined;
      }
    });
  const sourceSnaps = snapSide('source', from, 0);
  if (isOneList) for (const point of [...unsnapped]) unsnapped.push({ ...point, side: 'target' });
  const targetSnaps = isOneList ? sourceSnaps : snapSide('target', to, from.length);
  const cells = matrixFromSnaps(queryGraph, sourceSnaps, targetSnaps, settings);
  const { notices, moved } = matrixNotices(queryGraph, sourceSnaps, targetSnaps, cells);
  const [sourceWaypoints, targetWaypoints] = [sourceSnaps, targetSnaps].map((snaps, side) =>
    snaps.map((snap, i) => {
      const movedSnap = moved[side][i];
      return snap ? { ...waypointOf(snap), ...(movedSnap && { movedTo: waypointOf(movedSnap) }) } : null;
    }),
  );
  const { penalizedCells: _, ...shown } = cells;
  return { ...shown, sources: sourceWaypoints, targets: targetWaypoints, unsnapped, notices };
}

function checkList(name: string, points: unknown): unknown[] {
  if (Array.isArray(points)) return points;
  throw invalidInput(`The ${name} are ${quote(points)}; expected a list of points, as [[lon, lat], [lon, lat]].`);
}
