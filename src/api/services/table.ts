import { haversineMeters } from '../../geo/sphere.ts';
import { matrixFromSnaps } from '../../services/matrix/index.ts';
import type { Snap } from '../../snap/snap.ts';
import type { Call } from '../call.ts';
import { checkCount, LIMITS } from '../limits.ts';
import { badOption } from '../options.ts';
import { jsonWithTables } from '../table-writer.ts';
import { waypointWriter } from '../waypoints.ts';

export function tableService(call: Call): Uint8Array<ArrayBuffer> {
  const { options, points } = call;
  checkCount('coordinates', points.length, 1, LIMITS.tablePoints);
  const limits = call.snapLimits();
  const [sourceIndexes, targetIndexes] = ['sources', 'destinations'].map((name) =>
    options.indexes(name, points.length),
  );
  const annotations = options.text('annotations') ?? 'duration';
  const wanted = annotations.split(',');
  if (wanted.some((name) => name !== 'duration' && name !== 'distance')) {
    throw badOption('annotations', annotations, 'duration, distance or both');
  }
  const fallbackSpeed = options.number('fallback_speed', Number.MIN_VALUE);
  const fallbackPlace =
    options.choice('fallback_coordinate', ['input', 'snapped']) === 'input' ? 'position' : 'location';
  const scale = options.number('scale_factor', Number.MIN_VALUE) ?? 1;
  const writeWaypoint = waypointWriter(options);
  options.finish();
  const [rows, columns] = [(sourceIndexes ?? points).length, (targetIndexes ?? points).length];
  checkCount('cells', rows * columns, 1, LIMITS.tableCells);
  call.needBySize(Math.max(points.length, rows, columns), 10, 250, 5);

  const queryGraph = call.queryGraph();
  const snaps = call.snap(queryGraph, limits);
  const pick = (indexes?: number[]): Snap[] => indexes?.map((index) => snaps[index]) ?? snaps;
  const [sources, targets] = [pick(sourceIndexes), pick(targetIndexes)];
  const distances = wanted.includes('distance');
  const { durationSeconds, distanceMeters } = matrixFromSnaps(queryGraph, sources, targets, {
    distances,
    weights: false,
  });

  const estimated: number[][] = [];
  for (let cell = 0; fallbackSpeed !== undefined && cell < durationSeconds.length; cell++) {
    if (durationSeconds[cell] < Infinity) continue;
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    const meters = haversineMeters(...sources[row][fallbackPlace], ...targets[column][fallbackPlace]);
    durationSeconds[cell] = meters / fallbackSpeed;
    if (distances) distanceMeters[cell] = meters;
    estimated.push([row, column]);
  }
  for (let cell = 0; scale !== 1 && cell < durationSeconds.length; cell++) durationSeconds[cell] *= scale;

  const tables: Record<string, Float64Array> = {};
  if (wanted.includes('duration')) tables.durations = durationSeconds;
  if (distances) tables.distances = distanceMeters;
  const rest = {
    code: 'Ok',
    sources: writeWaypoint && sources.map((snap) => writeWaypoint(queryGraph, snap)),
    destinations: writeWaypoint && targets.map((snap) => writeWaypoint(queryGraph, snap)),
    fallback_speed_cells: fallbackSpeed === undefined ? undefined : estimated,
  };
  return jsonWithTables(rest, tables, columns);
}
