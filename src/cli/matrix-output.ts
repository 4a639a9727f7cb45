// A matrix as text, a piece at a time.
import { type Notice, noticeCell } from '../engine/notice.ts';
import type { Matrix } from '../services/matrix/index.ts';
import type { NamedPoint } from '../table/points.ts';
import { formatCell, formatRow } from '../table/write.ts';
import { besides, cellsOf, columnsOf } from './points.ts';

export interface NamedMatrix extends Omit<Matrix, 'sources' | 'targets'> {
  sources: Array<NamedPoint & { waypoint: Matrix['sources'][number] }>;
  targets: NamedMatrix['sources'];
}

/** One row for each pair, with both points' columns. */
export function* asPairs(matrix: NamedMatrix): Generator<string> {
  const { sources, targets, distanceMeters, durationSeconds, movedCells } = matrix;
  const [from, to] = [sideOf(matrix, 'source'), sideOf(matrix, 'target')];
  const general = matrix.notices.filter(({ side }) => side === undefined);
  const generalCell = formatCell(noticeCell(general));
  yield `${from.header},${to.header},distance_m,duration_s,error,${from.snapTitle},${to.snapTitle},notices\n`;
  for (let row = 0, cell = 0; row < sources.length; row++) {
    for (let column = 0; column < targets.length; column++, cell++) {
      const error = from.errors.get(row) ?? to.errors.get(column) ?? 'NoRoute';
      const result =
        durationSeconds[cell] < Infinity ? `${distanceMeters[cell]},${durationSeconds[cell]},` : `,,${error}`;
      const isMoved = movedCells[cell] === 1;
      const snapMeters = `${snapMetersOf(sources[row], isMoved)},${snapMetersOf(targets[column], isMoved)}`;
      let notices = generalCell;
      if (from.notices[row].length + to.notices[column].length > 0) {
        const own = [...from.notices[row], ...to.notices[column]].filter(
          ({ type }) =>
            type !== 'moved' || isMoved || (!sources[row].waypoint?.movedTo && !targets[column].waypoint?.movedTo),
        );
        notices = formatCell(noticeCell([...general, ...own]));
      }
      yield `${from.rows[row]},${to.rows[column]},${result},${snapMeters},${notices}\n`;
    }
  }
}

function snapMetersOf({ waypoint }: NamedMatrix['sources'][number], isMoved: boolean): number | string {
  return ((isMoved && waypoint?.movedTo) || waypoint)?.snapMeters ?? '';
}

interface Side {
  header: string;
  snapTitle: string;
  rows: string[];
  notices: Notice[][];
  errors: Map<number, string>;
}

function sideOf(matrix: NamedMatrix, side: 'source' | 'target'): Side {
  const [prefix, points] = side === 'source' ? ['from', matrix.sources] : ['to', matrix.targets];
  const columns = columnsOf(points);
  const names = [...['id', 'lon', 'lat'].map((name) => besides(columns, name)), ...columns];
  const notices = points.map((): Notice[] => []);
  for (const notice of matrix.notices) if (notice.side === side) notices[notice.point as number].push(notice);
  return {
    header: formatRow(names.map((name) => `${prefix}_${name}`)),
    snapTitle: `${prefix}_${besides(columns, 'snap_m')}`,
    rows: points.map(({ id, position, properties }) => formatRow([id, ...position, ...cellsOf(properties, columns)])),
    notices,
    errors: new Map(
      matrix.unsnapped
        .filter((point) => point.side === side)
        .map(({ index, isAvoided }) => [index, isAvoided ? 'NoRoute' : 'NoSegment']),
    ),
  };
}

/** One row for each source and one column for each target. */
export function* asGrid({ sources, targets, columns }: NamedMatrix, values: Float64Array): Generator<string> {
  const own = columnsOf(sources);
  yield `${formatRow([besides(own, 'id'), ...own, ...targets.map(({ id }) => id)])}\n`;
  for (const [row, { id, properties }] of sources.entries()) {
    const cells = Array.from(values.subarray(row * columns, (row + 1) * columns), (value) => formatCell(value));
    yield `${formatRow([id, ...cellsOf(properties, own)])},${cells.join(',')}\n`;
  }
}

/** A list for each row, with null where there is no route. */
export function* asJson({
  durationSeconds,
  distanceMeters,
  weight: _,
  movedCells: __,
  ...rest
}: NamedMatrix): Generator<string> {
  yield JSON.stringify(rest).slice(0, -1);
  for (const [name, values] of Object.entries({ durationSeconds, distanceMeters })) {
    yield `,"${name}":[`;
    for (let at = 0; at < values.length; at += rest.columns) {
      yield `${at > 0 ? ',' : ''}${JSON.stringify([...values.subarray(at, at + rest.columns)])}`;
    }
    yield ']';
  }
  yield '}\n';
}
