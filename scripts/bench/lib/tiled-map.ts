import { deflateSync } from 'node:zlib';
import { PbfWriter } from 'pbf';
import type { Router } from 'wayloom';
import { IN_MAIN, reachabilityOf } from '../../../src/engine/reachability.ts';
import { queryGraphOf } from '../../../src/engine/request-roads.ts';
import { importanceOf } from '../../../src/network/tags.ts';

const BLOCK_ITEMS = 8000;
const LINKS_PER_SIDE = 8;
const SECONDARY_IMPORTANCE = 4;

/** Copies of an OSM map's roads side by side, as a PBF file. Restrictions and barriers are left out. */
export function tiledPbf(router: Router, tileCount: number) {
  const { network } = router.engine;
  const reachability = reachabilityOf(queryGraphOf(router.engine));
  const { pointOsmNodeId, edgeFirstPoint, edgeRoad } = network.arrays;
  const [west, south, east, north] = router.bounds;
  const columns = Math.ceil(Math.sqrt(tileCount));

  const nodeOf = new Map();
  const positions = [];
  const numberOf = (point) => {
    if (!nodeOf.has(pointOsmNodeId[point]))
      nodeOf.set(pointOsmNodeId[point], positions.push(network.position(point)) - 1);
    return nodeOf.get(pointOsmNodeId[point]);
  };
  const ways = [];
  const mainNodes = [];
  for (let edge = 0; edge < network.edgeCount; edge++) {
    const nodes = Array.from({ length: edgeFirstPoint[edge + 1] - edgeFirstPoint[edge] }, (_, i) =>
      numberOf(edgeFirstPoint[edge] + i),
    );
    const tags = network.edgeTags(edge);
    if (edgeRoad[edge] === edgeRoad[edge - 1] && ways.at(-1).nodes.at(-1) === nodes[0])
      ways.at(-1).nodes.push(...nodes.slice(1));
    else ways.push({ tags, nodes });
    if (importanceOf(tags) >= SECONDARY_IMPORTANCE && reachability[2 * edge] === IN_MAIN) mainNodes.push(nodes[0]);
  }
  /** In each band across a side, the main-road node farthest out. */
  const gates = (axis, sign) => {
    const across = mainNodes.toSorted((a, b) => positions[a][1 - axis] - positions[b][1 - axis]);
    const size = Math.floor(across.length / LINKS_PER_SIDE);
    const outermost = (a, b) => (sign * positions[a][axis] > sign * positions[b][axis] ? a : b);
    return Array.from({ length: LINKS_PER_SIDE }, (_, band) =>
      across.slice(band * size, (band + 1) * size).reduce(outermost),
    );
  };
  const sides = [0, 1].map((axis) => [gates(axis, 1), gates(axis, -1)]);

  const chunks = [blob('OSMHeader', (pbf) => pbf.writeStringField(4, 'DenseNodes'))];
  let wayId = 0;
  for (let tile = 0; tile < tileCount; tile++) {
    const idOf = (node, inTile = tile) => inTile * positions.length + node + 1;
    const shift = [(tile % columns) * (east - west), Math.floor(tile / columns) * (north - south)];
    for (let first = 0; first < positions.length; first += BLOCK_ITEMS) {
      const block = positions.slice(first, first + BLOCK_ITEMS);
      const [lons, lats] = [0, 1].map((axis) =>
        block.map((position) => Math.round((position[axis] + shift[axis]) * 1e7)),
      );
      chunks.push(
        nodeBlock(
          block.map((_, i) => idOf(first + i)),
          lons,
          lats,
        ),
      );
    }
    const neighbours = [(tile + 1) % columns === 0 ? tileCount : tile + 1, tile + columns];
    const links = sides.flatMap(([exits, entries], axis) =>
      neighbours[axis] < tileCount
        ? exits.map((exit, i) => ({
            tags: { highway: 'trunk' },
            refs: [idOf(exit), idOf(entries[i], neighbours[axis])],
          }))
        : [],
    );
    // Names differ from tile to tile, as they would in a real region.
    const copies = ways.map(({ tags, nodes }) => ({
      tags: tags.name ? { ...tags, name: `${tags.name} ${tile}` } : tags,
      refs: nodes.map((node) => idOf(node)),
    }));
    const all = [...copies, ...links].map((way) => ({ id: ++wayId, ...way }));
    for (let first = 0; first < all.length; first += BLOCK_ITEMS)
      chunks.push(wayBlock(all.slice(first, first + BLOCK_ITEMS)));
  }
  return { bytes: Buffer.concat(chunks), nodeCount: tileCount * positions.length };
}

const deltas = (values) => values.map((value, i) => value - (values[i - 1] ?? 0));
const message = (pbf, field, write) => pbf.writeMessage(field, (_, inner) => write(inner), null);

function encoded(write) {
  const pbf = new PbfWriter();
  write(pbf);
  return pbf.finish();
}

function blob(type, write) {
  const raw = encoded(write);
  const body = encoded((pbf) => {
    pbf.writeVarintField(2, raw.length);
    pbf.writeBytesField(3, deflateSync(raw, { level: 1 }));
  });
  const header = encoded((pbf) => {
    pbf.writeStringField(1, type);
    pbf.writeVarintField(3, body.length);
  });
  return Buffer.concat([Uint8Array.of(0, 0, 0, header.length), header, body]);
}

function nodeBlock(ids, lons, lats) {
  const writeNodes = (pbf) => {
    pbf.writePackedSVarint(1, deltas(ids));
    pbf.writePackedSVarint(8, deltas(lats));
    pbf.writePackedSVarint(9, deltas(lons));
  };
  return blob('OSMData', (pbf) => message(pbf, 2, (group) => message(group, 2, writeNodes)));
}

function wayBlock(ways) {
  const strings = new Map([['', 0]]);
  const indexOf = (text) => strings.get(text) ?? strings.set(text, strings.size).size - 1;
  const writeWay = (pbf, { id, tags, refs }) => {
    pbf.writeVarintField(1, id);
    pbf.writePackedVarint(2, Object.keys(tags).map(indexOf));
    pbf.writePackedVarint(3, Object.values(tags).map(indexOf));
    pbf.writePackedSVarint(8, deltas(refs));
  };
  return blob('OSMData', (pbf) => {
    message(pbf, 2, (group) => {
      for (const way of ways) message(group, 3, (inner) => writeWay(inner, way));
    });
    message(pbf, 1, (table) => {
      for (const text of strings.keys()) table.writeStringField(1, text);
    });
  });
}
