// A matrix as text, a piece at a time.
import type { Matrix } from '../services/matrix/index.ts';
import type { NamedPoint } from '../table/points.ts';
import { formatCell, formatRow } from '../table/write.ts';
import { besides, cellsOf, columnsOf } from './points.ts';

export interface NamedMatrix extends Omit<Matrix, 'sources' | 'targets'> {
  sources: Array<NamedPoint & { waypoint: Matrix['sources'][number] }>;
  targets: NamedMatrix['sources'];
}

/** One row for each pair, with both points' columns. */
export function* asPairs({ sources, targets, distanceMeters, durationSeconds }: NamedMatrix): Generator<string> {
  const [from, to] = [sideOf('from', sources), sideOf('to', targets)];
  yield `${from.header},${to.header},distance_m,duration_s,error\n`;
  for (let row = 0, cell = 0; row < sources.length; row++) {
    for (let column = 0; column < targets.length; column++, cell++) {
      const error = sources[row].waypoint && targets[column].waypoint ? 'NoRoute' : 'NoSegment';
      const result =
        durationSeconds[cell] < Infinity ? `${distanceMeters[cell]},${durationSeconds[cell]},` : `,,${error}`;
      yield `${from.rows[row]},${to.rows[column]},${result}\n`;
    }
  }
}

function sideOf(prefix: string, points: readonly NamedPoint[]): { header: string; rows: string[] } {
  const columns = columnsOf(points);
  const names = [...['id', 'lon', 'lat'].map((name) => besides(columns, name)), ...columns];
  return {
    header: formatRow(names.map((name) => `${prefix}_${name}`)),
    rows: points.map(({ id, position, properties }) => formatRow([id, ...position, ...cellsOf(properties, columns)])),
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
export function* asJson({ durationSeconds, distanceMeters, weight: _, ...rest }: NamedMatrix): Generator<string> {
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
