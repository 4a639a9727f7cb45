import { type Command, Option } from 'commander';
import { formatMeters, type LonLat } from '../geo/sphere.ts';
import { reported } from '../itinerary/rounding.ts';
import { refuseOverwrite } from '../node/files.ts';
import { formatDirections } from '../report/directions.ts';
import { formatDuration, formatTable } from '../report/text.ts';
import { MATRIX_ALGORITHMS } from '../services/matrix/cells.ts';
import type { Trip, TripOptions } from '../services/trip/index.ts';
import { ORDER_METHODS } from '../services/trip/stop-order.ts';
import type { NamedPoint } from '../table/points.ts';
import { formatRow } from '../table/write.ts';
import { addClosureFlags, type ClosureFlags, closureFiles, closuresOf } from './closure-flags.ts';
import { addEvolutionFlags } from './genetic-flags.ts';
import { type MapFlags, mapCommand, openMap } from './map.ts';
import { print, printJson, summarize, writeRoutes } from './output.ts';
import { parseNumber, parsePosition, repeated } from './parse.ts';
import {
  besides,
  cellsOf,
  columnsOf,
  namingPoints,
  noteIfMoved,
  pointFeature,
  pointsOf,
  SNAP_FLAG,
  writePieces,
} from './points.ts';

interface TripFlags extends MapFlags, ClosureFlags, TripOptions {
  points?: string;
  stop?: LonLat[];
  json?: boolean;
  csv?: boolean;
  output?: string;
}

/** A stop, with the way there from the start. */
interface Visit {
  point: NamedPoint;
  visit: number;
  distanceMeters: number;
  durationSeconds: number;
}

export function addTrip(program: Command): void {
  const command = mapCommand(program, 'trip')
    .description('find the best order in which to visit stops')
    .option('--points <file>', 'the stops, as CSV or GeoJSON')
    .option('--stop <lon,lat>', 'a stop; repeat for more', repeated(parsePosition))
    .option('--round-trip', 'return to the start (default, unless the end is fixed)')
    .option('--no-round-trip', 'end wherever is best')
    .option('--fixed-start', 'start at the first stop (default)')
    .option('--no-fixed-start', 'start wherever is best')
    .option('--fixed-end', 'end at the last stop')
    .addOption(new Option('--method <name>', 'how the order is found (default: auto)').choices(ORDER_METHODS))
    .addOption(new Option('--algorithm <name>', 'the search (default: auto)').choices(MATRIX_ALGORITHMS))
    .option(...SNAP_FLAG, parseNumber)
    .option('--steps', 'give turn-by-turn directions')
    .option('--json', 'print the route and the stops as GeoJSON')
    .addOption(new Option('--csv', 'print the stops as CSV').conflicts('json'))
    .option('-o, --output <file>', 'write .geojson, .gpx or .csv');
  addEvolutionFlags(addClosureFlags(command)).action(async (map: string, flags: TripFlags) => {
    const { output } = flags;
    refuseOverwrite(output, map, flags.points, ...closureFiles(flags));
    const points = await pointsOf(flags.points, flags.stop, '--stop');
    const options = { ...flags, ...closuresOf(flags), profile: undefined };
    const router = await openMap(map, flags);
    const positions = points.map(({ position }) => position);
    const trip = namingPoints(points, () => router.trip(positions, options));
    const { order, waypoints, exact } = trip.properties;
    for (const [i, stop] of order.entries()) noteIfMoved(points[stop].id, waypoints[i]);

    const visits = visitsOf(trip, points);
    const stops = visits.slice(0, order.length).map(({ point, ...results }) => pointFeature(point, results));
    const geojson = { type: 'FeatureCollection', features: [trip, ...stops] };
    if (output && /\.csv$/i.test(output)) await writePieces(output, asCsv(visits, columnsOf(points)));
    else if (output) writeRoutes(output, [trip], geojson);
    if (flags.json) printJson(geojson);
    else if (flags.csv) await writePieces(undefined, asCsv(visits, columnsOf(points)));
    else {
      print(`${summarize(trip)} (${router.profile}, ${order.length} stops, ${exact ? 'exact' : 'genetic'})`);
      const rows = visits.map(({ point, distanceMeters, durationSeconds }) => [
        String(point.id),
        formatMeters(distanceMeters),
        formatDuration(durationSeconds),
      ]);
      print(formatTable(rows));
      if (flags.steps) print(formatDirections(trip));
    }
  });
}

/** A round trip's start comes again at the end. */
function visitsOf({ properties: { order, legs, waypoints } }: Trip, points: NamedPoint[]): Visit[] {
  let [distanceMeters, durationSeconds] = [0, 0];
  return waypoints.map((_, i) => {
    distanceMeters = reported(distanceMeters + (legs[i - 1]?.distanceMeters ?? 0));
    durationSeconds = reported(durationSeconds + (legs[i - 1]?.durationSeconds ?? 0));
    return { point: points[order[i % order.length]], visit: i + 1, distanceMeters, durationSeconds };
  });
}

function asCsv(visits: Visit[], columns: string[]): string[] {
  const named = (...names: string[]): string[] => names.map((name) => besides(columns, name));
  return [
    [...named('visit', 'id', 'lon', 'lat'), ...columns, ...named('distance_m', 'duration_s')],
    ...visits.map(({ point: { id, position, properties }, visit, distanceMeters, durationSeconds }) => [
      visit,
      id,
      ...position,
      ...cellsOf(properties, columns),
      distanceMeters,
      durationSeconds,
    ]),
  ].map((row) => `${formatRow(row)}\n`);
}
