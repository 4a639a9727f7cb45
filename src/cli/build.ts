import type { Command } from 'commander';
import { invalidInput } from '../errors.ts';
import { writeWayloomFile } from '../node/save.ts';
import { addFlags, file, required } from './flags.ts';
import { mapCommand } from './map.ts';
import { note } from './output.ts';
import { withProgress } from './progress.ts';

const OTHER_FORMAT = /\.((geo)?json|gpkg|gpx|km[lz]|csv|xlsx|graphml|shp|fgb|parquet|osm|pbf|zip|gz)$/i;

export function addBuild(program: Command): void {
  const { command, openEach } = mapCommand(
    program,
    'build',
    'import a map and store it, hierarchy included; --profile takes several, such as car,bike',
  );
  const readFlags = addFlags(command, { output: file('the .wayloom file to write') });
  command.action(async (map: string) => {
    const output = required(readFlags().settings, 'output');
    if (OTHER_FORMAT.test(output)) {
      throw invalidInput(`The output is ${output}; expected a .wayloom file. For other formats, see wayloom export.`);
    }
    const routers = await openEach(map);
    // The file knows no date, so today's hierarchy, which `router.prepare` makes too, is not needed.
    for (const { profile, engine } of routers)
      await withProgress(`Preparing ${profile}`, (report) => engine.prepare(report));
    const length = writeWayloomFile(routers[0], output);
    const { roadCount, junctionCount } = routers[0].engine.network;
    const profiles = routers[0].profiles.map(({ name }) => name).join(', ');
    note(
      `Wrote ${output}: ${roadCount} roads, ${junctionCount} junctions, ${profiles}, ${(length / 1e6).toFixed(1)} MB`,
    );
  });
}
