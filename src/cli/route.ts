import { type Command, Option } from 'commander';
import type { LonLat } from '../geo/sphere.ts';
import { ALGORITHMS } from '../itinerary/finder.ts';
import { refuseOverwrite } from '../node/files.ts';
import { formatDirections } from '../report/directions.ts';
import type { AlternativeOptions } from '../services/alternatives/index.ts';
import { addClosureFlags, type ClosureFlags, closureFiles, closuresOf } from './closure-flags.ts';
import { addGeneticFlags } from './genetic-flags.ts';
import { type MapFlags, mapCommand, openMap } from './map.ts';
import { print, printJson, summarize, writeRoutes } from './output.ts';
import { parseNumber, parsePosition, repeated } from './parse.ts';
import { noteIfMoved, SNAP_FLAG } from './points.ts';

interface RouteFlags extends MapFlags, ClosureFlags, AlternativeOptions {
  from: LonLat;
  to: LonLat;
  via?: LonLat[];
  alternatives?: boolean;
  json?: boolean;
  output?: string;
}

export function addRoute(program: Command): void {
  const command = mapCommand(program, 'route')
    .description('find the best route between two points')
    .requiredOption('--from <lon,lat>', 'the start', parsePosition)
    .requiredOption('--to <lon,lat>', 'the end', parsePosition)
    .option('--via <lon,lat>', 'a point to pass; repeat for more', repeated(parsePosition))
    .addOption(new Option('--algorithm <name>', 'the search (default: auto)').choices(ALGORITHMS))
    .option('--heuristic-weight <factor>', 'above 1, A* is faster and inexact', parseNumber)
    .option(...SNAP_FLAG, parseNumber)
    .option('--continue-straight', 'never reverse at a via point (default for cars)')
    .option('--no-continue-straight', 'allow reversing at a via point')
    .option('--steps', 'give turn-by-turn directions')
    .option('--json', 'print the route as GeoJSON')
    .option('-o, --output <file>', 'write the route as .geojson or .gpx');
  addGeneticFlags(addClosureFlags(addAlternativeFlags(command))).action(async (map: string, flags: RouteFlags) => {
    refuseOverwrite(flags.output, map, ...closureFiles(flags));
    const options = { ...flags, ...closuresOf(flags), profile: undefined };
    const router = await openMap(map, flags);
    const points = [flags.from, ...(flags.via ?? []), flags.to];
    const routes = flags.alternatives ? router.alternatives(points, options) : [router.route(points, options)];
    for (const [i, waypoint] of routes[0].properties.waypoints.entries()) noteIfMoved(i + 1, waypoint);
    // The type of the output follows from the flags, never from how many routes were found.
    const geojson = flags.alternatives ? { type: 'FeatureCollection', features: routes } : routes[0];
    if (flags.output) writeRoutes(flags.output, routes, geojson);
    if (flags.json) return printJson(geojson);
    for (const route of routes) {
      print(`${summarize(route)} (${router.profile}, ${route.properties.algorithm})`);
      if (flags.steps) print(formatDirections(route));
    }
  });
}

function addAlternativeFlags(command: Command): Command {
  const rule = (flags: string, description: string): Option =>
    new Option(flags, description).argParser(parseNumber).implies({ alternatives: true });
  return command
    .optionsGroup('Alternatives:')
    .option('--alternatives', 'also give routes that differ from the best')
    .addOption(rule('--max-routes <n>', 'how many routes at most, the best included (default: 3)'))
    .addOption(rule('--max-extra <share>', 'how much dearer one may be (default: 0.25)'))
    .addOption(rule('--max-shared <share>', 'how much of one may run on those before it (default: 0.7)'))
    .optionsGroup('Options:');
}
