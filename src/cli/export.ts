import type { Command } from 'commander';
import { writeAdjacencyJson, writeGraphMl } from '../export/graph.ts';
import { edgeFeaturesOf, junctionsOf } from '../services/adjacency/index.ts';
import { REQUEST_OPTIONS } from '../services/request.ts';
import { addFlags, file } from './flags.ts';
import { mapCommand } from './map.ts';
import { extensionsOf, formatOf, LAYER_FORMATS, write, writeFeatures } from './write.ts';

const FORMATS = ['json', 'graphml', ...LAYER_FORMATS] as const;

export function addExport(program: Command): void {
  const { command, open } = mapCommand(
    program,
    'export',
    'the roads as an adjacency list, a graph or a layer of edges',
  );
  const readFlags = addFlags(command, {
    output: file(
      `write .json or .graphml, or the edges as ${extensionsOf(LAYER_FORMATS)} (default: JSON on standard output)`,
    ),
  });
  const readOptions = addFlags(command, REQUEST_OPTIONS);
  command.action(async (map: string) => {
    const [{ output }, { settings }] = [readFlags().settings, readOptions()];
    const format = formatOf(output, FORMATS);
    const queryGraph = (await open(map)).queryGraphFor(settings);
    if (format === 'json')
      await write(
        output,
        writeAdjacencyJson(() => junctionsOf(queryGraph)),
      );
    else if (format === 'graphml') await write(output, writeGraphMl(queryGraph));
    else await writeFeatures(output, format, { each: () => edgeFeaturesOf(queryGraph), lineLayer: 'edges' });
  });
}
