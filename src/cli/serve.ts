import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { checkInteger, checkNumber } from '../errors.ts';
import { SAMPLE_MAP } from '../node/package-files.ts';
import { shareMap } from '../node/shared-map.ts';
import { baseMapOf } from '../server/base-map.ts';
import { type MapFlags, mapCommand, openProfiles } from './map.ts';
import { note, print } from './output.ts';
import { parseNumber } from './parse.ts';
import { withProgress } from './progress.ts';

interface ServeFlags extends MapFlags {
  port: number;
  host: string;
  threads?: number;
  cors?: string | true;
  timeout: number;
  maxQueue: number;
  baseMap?: string;
}

export function addServe(program: Command): void {
  mapCommand(program, 'serve', '[map]')
    .description("serve OSRM's HTTP API and a map page; with no map, for the sample")
    .option('--port <n>', 'the port; 0 takes a free one', parseNumber, 5000)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--threads <n>', 'worker threads for each of quick and slow requests (default: the cores)', parseNumber)
    .option('--cors [origins]', 'admit these origins and their host names, separated by commas; with none, all')
    .option('--timeout <seconds>', 'the most that one request may take', parseNumber, 30)
    .option('--max-queue <n>', 'requests that may wait for a thread', parseNumber, 256)
    .option('--base-map <url>', 'a MapLibre style, or raster tiles with {z}/{x}/{y}, to show under the roads')
    .action(async (map: string | undefined, flags: ServeFlags) => {
      const options = {
        host: flags.host,
        port: checkInteger('--port', flags.port, 0, 65_535),
        threads: checkInteger('--threads', flags.threads ?? availableParallelism(), 1, 256),
        cors: flags.cors === true ? ['*'] : (flags.cors?.split(',').map((origin) => origin.trim()) ?? []),
        timeoutSeconds: checkNumber('--timeout', flags.timeout, 0.001, 86_400),
        maxQueue: checkInteger('--max-queue', flags.maxQueue, 0),
        baseMap: flags.baseMap,
        onError: (error: unknown) => note(error instanceof Error ? (error.stack ?? error.message) : String(error)),
      };
      if (flags.baseMap !== undefined) baseMapOf(flags.baseMap);
      const { startServer } = await import('../server/server.ts');
      const server = await startServer(await preparedMap(map ?? SAMPLE_MAP, flags), options);
      for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, server.close);
      print(`Serving ${map ?? 'the sample map'} at ${server.url}`);
    });
}

/** Only the shared copy outlives this call. */
async function preparedMap(path: string, flags: MapFlags): Promise<Uint8Array> {
  const routers = await openProfiles(path, flags);
  for (const router of routers) await withProgress(`Preparing ${router.profile}`, (report) => router.prepare(report));
  return shareMap(routers[0]);
}
