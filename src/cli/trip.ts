import type { Command } from 'commander';
import { noticeCell } from '../engine/notice.ts';
import { formatMeters } from '../geo/sphere.ts';
import { reported } from '../itinerary/rounding.ts';
import { boolean } from '../options.ts';
import { formatDirections } from '../report/directions.ts';
import { formatDuration, formatTable } from '../report/text.ts';
import { TRIP_OPTIONS, type Trip } from '../services/trip/index.ts';
import type { NamedPoint } from '../table/points.ts';
import { formatRow } from '../table/write.ts';
import { addFlags, file, positions } from './flags.ts';
import { mapCommand } from './map.ts';
import { noteAll, print, printJson, summarize, writeRoutes } from './output.ts';
import { besides, cellsOf, columnsOf, namingPoints, pointFeature, pointsOf, withId, writePieces } from './points.ts';

const FLAGS = {
  points: file('the stops, as CSV or GeoJSON'),
  stop: positions({ help: 'a stop; repeat for more' }),
  json: boolean({ help: 'print the route and the stops as GeoJSON' }),
  csv: boolean({ help: 'print the stops as CSV', excludes: ['json'] }),
  output: file('write .geojson, .gpx or .csv'),
};

/** A stop, with the way there from the start. */
interface Visit {
  point: NamedPoint;
  visit: number;
  distanceMeters: number;
  durationSeconds: number;
  /** Those about the stop. The first visit also has those about the whole trip. */
  notices: string;
}

export function addTrip(program: Command): void {
  const { command, open } = mapCommand(program, 'trip', 'find the best order in which to visit stops');
  const [readFlags, readOptions] = [addFlags(command, FLAGS), addFlags(command, TRIP_OPTIONS)];
  command.action(async (map: string) => {
    const [flags, { options }] = [readFlags().settings, readOptions()];
    const { output } = flags;
    const points = await pointsOf(flags.points, flags.stop, '--stop');
    const router = await open(map);
    const places = points.map(({ position }) => position);
    const trip = namingPoints(points, () => router.trip(places, options));
    const { order, notices, exact } = trip.properties;
    noteAll(notices.map((notice) => withId(points, notice)));

    const visits = visitsOf(trip, points);
    const stops = visits
      .slice(0, order.length)
      .map(({ point, notices: _, ...results }) => pointFeature(point, results));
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
      if (options.steps) print(formatDirections(trip));
    }
  });
}

/** A round trip's start comes again at the end. */
function visitsOf({ properties: { order, legs, waypoints, notices } }: Trip, points: NamedPoint[]): Visit[] {
  let [distanceMeters, durationSeconds] = [0, 0];
  return waypoints.map((_, i) => {
    distanceMeters = reported(distanceMeters + (legs[i - 1]?.distanceMeters ?? 0));
    durationSeconds = reported(durationSeconds + (legs[i - 1]?.durationSeconds ?? 0));
    const own = noticeCell(notices.filter(({ point = order[0] }) => point === order[i]));
    return { point: points[order[i % order.length]], visit: i + 1, distanceMeters, durationSeconds, notices: own };
  });
}

function asCsv(visits: Visit[], columns: string[]): string[] {
  const named = (...names: string[]): string[] => names.map((name) => besides(columns, name));
  return [
    [...named('visit', 'id', 'lon', 'lat'), ...columns, ...named('distance_m', 'duration_s', 'notices')],
    ...visits.map(({ point: { id, position, properties }, visit, distanceMeters, durationSeconds, notices }) => [
      visit,
      id,
      ...position,
      ...cellsOf(properties, columns),
      distanceMeters,
      durationSeconds,
      notices,
    ]),
  ].map((row) => `${formatRow(row)}\n`);
}
