import { type Command, Option } from 'commander';
import type { Feature } from 'geojson';
import { invalidInput, RoutingError } from '../errors.ts';
import type { LonLat } from '../geo/sphere.ts';
import { refuseOverwrite } from '../node/files.ts';
import type { Router } from '../router.ts';
import { DIRECTIONS, type IsochroneOptions } from '../services/isochrone/index.ts';
import type { NamedPoint } from '../table/points.ts';
import { addClosureFlags, type ClosureFlags, closureFiles, closuresOf } from './closure-flags.ts';
import { type MapFlags, mapCommand, openMap } from './map.ts';
import { note } from './output.ts';
import { parseNumber, parseNumbers, parsePosition, repeated } from './parse.ts';
import { namingPoints, noteIfMoved, pointFeature, pointsOf, propertiesWith, SNAP_FLAG, writePieces } from './points.ts';

interface IsochroneFlags extends MapFlags, ClosureFlags, IsochroneOptions {
  from?: LonLat[];
  to?: LonLat[];
  points?: string;
  each?: boolean;
  output?: string;
}

export function addIsochrone(program: Command): void {
  const positions = (flags: string, description: string): Option =>
    new Option(flags, description).argParser(repeated(parsePosition)).conflicts('direction');
  const command = mapCommand(program, 'isochrone')
    .description('the areas within given times or distances, as GeoJSON')
    .addOption(positions('--from <lon,lat>', 'a point to start from; repeat for more').conflicts('to'))
    .addOption(positions('--to <lon,lat>', 'a point to get to; repeat for more'))
    .option('--points <file>', 'CSV or GeoJSON points')
    .addOption(new Option('--direction <way>', 'from the points of the file (default), or to them').choices(DIRECTIONS))
    .option('--minutes <limit,...>', 'limits in minutes, such as 5,10,15', parseNumbers)
    .option('--seconds <limit,...>', 'limits in seconds', parseNumbers)
    .option('--meters <limit,...>', 'limits in metres', parseNumbers)
    .option('--each', 'areas for each point by itself, not for the nearest of them')
    .option('--roads', 'add the reachable road lines')
    .option(...SNAP_FLAG, parseNumber)
    .addOption(new Option('--json', 'the output is GeoJSON with or without this').hideHelp())
    .option('-o, --output <file>', 'write to a file');
  addClosureFlags(command).action(async (map: string, flags: IsochroneFlags) => {
    const { seconds, minutes, meters, roads, maxSnapMeters, direction = flags.to ? 'to' : 'from' } = flags;
    if (!(seconds ?? minutes ?? meters)) throw invalidInput('Give the limits, such as --minutes 5,10 or --meters 500.');
    refuseOverwrite(flags.output, map, flags.points, ...closureFiles(flags));
    const points = await pointsOf(flags.points, flags.from ?? flags.to, '--from or --to');
    const options = { ...closuresOf(flags), seconds, minutes, meters, roads, maxSnapMeters, direction };
    const router = await openMap(map, flags);
    const features = (flags.each ? separateAreas : jointAreas)(router, points, options);
    if (flags.points && !flags.each) for (const point of points) features.push(pointFeature(point, { kind: 'point' }));
    await writePieces(flags.output, asCollection(features));
  });
}

function jointAreas(router: Router, points: NamedPoint[], options: IsochroneOptions): Feature[] {
  const positions = points.map(({ position }) => position);
  const { features, waypoints } = namingPoints(points, () => router.isochrone(positions, options));
  for (const [i, waypoint] of waypoints.entries()) noteIfMoved(points[i].id, waypoint);
  return features;
}

/** A point with no road near it costs only its own areas. */
function separateAreas(router: Router, points: NamedPoint[], options: IsochroneOptions): Feature[] {
  const features = points.flatMap((point) => {
    try {
      const own = jointAreas(router, [point], options);
      return own.map((feature) => ({ ...feature, properties: propertiesWith(point, feature.properties ?? {}) }));
    } catch (error) {
      if (!(error instanceof RoutingError) || error.code !== 'NoSegment') throw error;
      note(error.message);
      return [];
    }
  });
  if (features.length === 0) throw new RoutingError('NoSegment', 'No point has a road near it.');
  return features;
}

function* asCollection(features: Feature[]): Generator<string> {
  yield '{"type":"FeatureCollection","features":[\n';
  for (const [i, feature] of features.entries()) yield `${i > 0 ? ',\n' : ''}${JSON.stringify(feature)}`;
  yield '\n]}\n';
}
