// Writes any map as a JSON adjacency list, as `wayloom export` does.
import { writeAdjacencyJson } from '../src/export/graph.ts';
import { writeAtomically } from '../src/node/files.ts';
import { open } from '../src/node/open.ts';
import type { Minimize } from '../src/profile/profile.ts';
import { convert } from './lib/convert.ts';

const usage = 'npx tsx scripts/roads-to-adjacency.ts map.osm.pbf adjacency.json [profile] [time|distance]';

await convert(usage, async (input, output, profile, minimize) => {
  const router = await open(input, { profile, minimize: minimize as Minimize });
  writeAtomically(
    output,
    writeAdjacencyJson(() => router.toAdjacencyList()),
  );
});
