// Finding roads by the ids that their source gave them.
import { type Groups, groupBy } from '../arrays.ts';
import type { Network, SourceId } from './network.ts';

interface IdIndex {
  numberOf: Map<SourceId, number>;
  edges: Groups;
}

/** 123, "123" and "way/123" name the same road: flags and object keys are text, and exports add the prefix. */
function keyOf(id: SourceId): SourceId {
  if (typeof id === 'number') return id;
  const bare = id.replace(/^way\/(?=-?\d+$)/, '');
  return String(Number(bare)) === bare ? Number(bare) : bare;
}

/** Undefined if no road has the id. */
export function edgesOfRoad(network: Network, id: SourceId): Uint32Array | undefined {
  const { numberOf, edges } = network.cache.get(indexIds);
  const number = numberOf.get(keyOf(id));
  return number === undefined ? undefined : edges.members.subarray(edges.first[number], edges.first[number + 1]);
}

function indexIds(network: Network): IdIndex {
  const numberOf = new Map<SourceId, number>();
  const roadNumber = new Uint32Array(network.roadCount);
  for (let road = 0; road < network.roadCount; road++) {
    const key = keyOf(network.sourceId(road));
    if (!numberOf.has(key)) numberOf.set(key, numberOf.size);
    roadNumber[road] = numberOf.get(key) as number;
  }
  const edgeNumber = network.arrays.edgeRoad.map((road) => roadNumber[road]);
  return { numberOf, edges: groupBy(edgeNumber, numberOf.size) };
}
