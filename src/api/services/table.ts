import { haversineMeters } from '../../geo/sphere.ts';
import { choice, number } from '../../options.ts';
import { MATRIX_OPTIONS, matrixFromSnaps, matrixNotices } from '../../services/matrix/index.ts';
import { snapAll } from '../../snap/options.ts';
import { service } from '../call.ts';
import { Numbers } from '../json.ts';
import { checkCount, LIMITS } from '../limits.ts';
import { indexesIn, indexList, matching, named } from '../parameters.ts';
import { limitsOf, osrmWaypointsOf, WAYPOINT_OPTIONS } from '../waypoints.ts';

const OPTIONS = {
  ...MATRIX_OPTIONS,
  ...WAYPOINT_OPTIONS,
  ...named({
    sources: indexList(),
    destinations: indexList(),
    annotations: matching(
      /^(duration|distance)(,(duration|distance))?$/,
      'duration, distance or both',
    )({ default: 'duration' }),
    fallback_speed: number(Number.MIN_VALUE)(),
    fallback_coordinate: choice(['input', 'snapped'])({ default: 'input' }),
    scale_factor: number(Number.MIN_VALUE)({ default: 1 }),
  }),
};

export const tableService = service('table', OPTIONS, (call, settings) => {
  const { points } = call;
  const { annotations: wanted, fallback_speed: fallbackSpeed, scale_factor: scale } = settings;
  checkCount('coordinates', points.length, 1, LIMITS.tablePoints);
  const indexes = (['sources', 'destinations'] as const).map((name) => indexesIn(name, settings[name], points.length));
  const [rows, columns] = indexes.map((list) => (list ?? points).length);
  checkCount('cells', rows * columns, 1, LIMITS.tableCells);
  call.needBySize(Math.max(points.length, rows, columns), 10, 250, 5);

  const queryGraph = call.queryGraph();
  const snaps = snapAll(queryGraph, points, { ...settings, limitsOf: limitsOf(call, settings) }, 1);
  const [sources, targets] = indexes.map((list) => list?.map((index) => snaps[index]) ?? snaps);
  const distances = wanted.includes('distance');
  const cells = matrixFromSnaps(queryGraph, sources, targets, { algorithm: 'auto', distances, weights: false });
  const { durationSeconds, distanceMeters } = cells;
  const fallbackPlace = settings.fallback_coordinate === 'input' ? 'position' : 'location';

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

  return {
    code: 'Ok',
    sources: osrmWaypointsOf(queryGraph, sources, settings),
    destinations: osrmWaypointsOf(queryGraph, targets, settings),
    notices: matrixNotices(queryGraph, sources, targets, cells).notices,
    fallback_speed_cells: fallbackSpeed === undefined ? undefined : estimated,
    durations: wanted.includes('duration') ? new Numbers(durationSeconds, 1, columns) : undefined,
    distances: distances ? new Numbers(distanceMeters, 1, columns) : undefined,
  };
});
