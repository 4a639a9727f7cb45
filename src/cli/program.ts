import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { RoutingError } from '../errors.ts';
import { packageFile } from '../node/package-files.ts';
import { addBatch } from './batch.ts';
import { addBuild } from './build.ts';
import { addCompare } from './compare.ts';
import { addDemo } from './demo.ts';
import { addGrid } from './grid/index.ts';
import { addInspect } from './inspect.ts';
import { addIsochrone } from './isochrone.ts';
import { addLoop } from './loop.ts';
import { addMatrix } from './matrix.ts';
import { note } from './output.ts';
import { addRoute } from './route.ts';
import { addServe } from './serve.ts';
import { addTrip } from './trip.ts';
import { addWorker } from './worker.ts';

const NO_ROUTE = 1;
const BAD_INPUT = 2;

const program = new Command('wayloom')
  .description('Routing on OSM and GeoJSON roads. Positions are lon,lat.')
  .version(JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version)
  .showHelpAfterError('Add --help to see the usage.')
  .exitOverride();

addDemo(program);
addBuild(program);
addRoute(program);
addCompare(program);
addInspect(program);
addMatrix(program);
addIsochrone(program);
addTrip(program);
addLoop(program);
addBatch(program);
addWorker(program);
addServe(program);
addGrid(program);

// A reader that stops early, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  else if (error instanceof RoutingError) {
    note(`${error.code}: ${error.message}`);
    process.exitCode = error.code === 'NoRoute' || error.code === 'NoSegment' ? NO_ROUTE : BAD_INPUT;
  } else throw error;
}
