import { type Command, Option } from 'commander';
import { formatMeters, formatPosition, type LonLat } from '../geo/sphere.ts';
import { refuseOverwrite } from '../node/files.ts';
import { formatDirections } from '../report/directions.ts';
import { ALGORITHMS } from '../router/finder.ts';
import type { RouteOptions } from '../router/route.ts';
import { addGeneticFlags } from './genetic-flags.ts';
import { type MapFlags, mapCommand, openMap } from './map.ts';
import { note, print, printJson, summarize, writeRoutes } from './output.ts';
import { parseNumber, parsePosition, repeated } from './parse.ts';

interface RouteFlags extends MapFlags, RouteOptions {
  from: LonLat;
  to: LonLat;
  via?: LonLat[];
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
    .option('--max-snap-meters <meters>', 'how far from a road a point may lie (default: 5000)', parseNumber)
    .option('--continue-straight', 'never reverse at a via point (default for cars)')
    .option('--no-continue-straight', 'allow reversing at a via point')
    .option('--steps', 'give turn-by-turn directions')
    .option('--json', 'print the route as GeoJSON')
    .option('-o, --output <file>', 'write the route as .geojson or .gpx');
  addGeneticFlags(command).action(async (map: string, flags: RouteFlags) => {
    refuseOverwrite(flags.output, map);
    const router = await openMap(map, flags);
    const route = router.route([flags.from, ...(flags.via ?? []), flags.to], { ...flags, profile: undefined });
    route.properties.waypoints.forEach(({ location, movedToMainNetwork, snapMeters }, i) => {
      if (!movedToMainNetwork) return;
      const place = `${formatPosition(location)}, ${formatMeters(snapMeters)} away`;
      note(`The road nearest to point ${i + 1} gave no route, so the point was moved to the main network at ${place}.`);
    });
    if (flags.output) writeRoutes(flags.output, [route]);
    if (flags.json) printJson(route);
    else {
      print(`${summarize(route)} (${router.profile}, ${route.properties.algorithm})`);
      if (flags.steps) print(formatDirections(route));
    }
  });
}
