import type { Command } from 'commander';
import { refuseOverwrite, writeAtomically } from '../node/files.ts';
import { type MapFlags, mapCommand, openProfiles } from './map.ts';
import { note } from './output.ts';
import { withProgress } from './progress.ts';

export function addBuild(program: Command): void {
  mapCommand(program, 'build')
    .description('import a map and store it, hierarchy included; --profile takes several, such as car,bike')
    .requiredOption('-o, --output <file>', 'the .wayloom file to write')
    .action(async (map: string, flags: MapFlags & { output: string }) => {
      refuseOverwrite(flags.output, map);
      const routers = await openProfiles(map, flags);
      for (const router of routers)
        await withProgress(`Preparing ${router.profile}`, (report) => router.prepare(report));
      const bytes = routers[0].toBytes();
      writeAtomically(flags.output, bytes);
      const { roadCount, junctionCount } = routers[0].engine.network;
      const profiles = routers[0].profiles.map(({ name }) => name).join(', ');
      note(
        `Wrote ${flags.output}: ${roadCount} roads, ${junctionCount} junctions, ${profiles}, ${(bytes.length / 1e6).toFixed(1)} MB`,
      );
    });
}
