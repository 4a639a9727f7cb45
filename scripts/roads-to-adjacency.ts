// Writes any map as a plain JSON adjacency list: a list of junctions, each with the edges that a profile may leave it
// by. `to` is an index into that list. Turn costs, turn restrictions and barriers have no place in such a list.
import { roadClassOf } from '../src/network/tags.ts';
import { writeAtomically } from '../src/node/files.ts';
import { open } from '../src/node/open.ts';
import type { Minimize } from '../src/profile/profile.ts';
import { convert } from './lib/convert.ts';

const usage = 'npx tsx scripts/roads-to-adjacency.ts map.osm.pbf adjacency.json [profile] [time|distance]';

await convert(usage, async (input, output, profile, minimize) => {
  const { network, roads } = (await open(input, { profile, minimize: minimize as Minimize })).engine;
  const { edgeWeight, edgeSeconds } = roads.arrays;
  const junctions = Array.from({ length: network.junctionCount }, (_, junction) => ({
    coordinates: network.junctionPosition(junction),
    edges: [...network.exitsOf(junction)]
      .filter((edge) => edgeWeight[edge] < Infinity)
      .map((edge) => ({
        to: network.destinationOf(edge),
        class: roadClassOf(network.edgeTags(edge >> 1)),
        weight: edgeWeight[edge] / roads.weightScale,
        distanceMeters: network.arrays.edgeMeters[edge >> 1],
        durationSeconds: edgeSeconds[edge],
        sourceId: network.sourceId(network.arrays.edgeRoad[edge >> 1]),
      })),
  }));
  writeAtomically(output, `[\n${junctions.map((junction) => JSON.stringify(junction)).join(',\n')}\n]\n`);
});
