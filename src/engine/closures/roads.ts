// The edges of roads that are named by id or by kind.
import { type Groups, groupBy } from '../../arrays.ts';
import { invalidInput, quote } from '../../errors.ts';
import type { Network, SourceId } from '../../network/network.ts';
import { isFerry, type Tags, table } from '../../network/tags.ts';

export type RoadKind = 'tolls' | 'motorways' | 'ferries';

const TOLL_KEYS = table({
  car: ['toll:motorcar', 'toll:motor_vehicle'],
  truck: ['toll:hgv', 'toll:motor_vehicle', 'toll:motorcar'],
  bike: ['toll:bicycle'],
  foot: ['toll:foot'],
});

const KIND_NAMES = table<RoadKind>({
  toll: 'tolls',
  tolls: 'tolls',
  motorway: 'motorways',
  motorways: 'motorways',
  ferry: 'ferries',
  ferries: 'ferries',
});

export function kindNamed(name: string): RoadKind | undefined {
  return KIND_NAMES[name.toLowerCase()];
}

function isOfKind(tags: Tags, kind: RoadKind, vehicle: string): boolean {
  if (kind === 'ferries') return isFerry(tags);
  if (kind === 'motorways') return tags.highway === 'motorway' || tags.highway === 'motorway_link';
  const toll = [...(TOLL_KEYS[vehicle] ?? []), 'toll'].map((key) => tags[key]).find((value) => value !== undefined);
  return toll !== undefined && !/^(no|false|0|)$/i.test(toll);
}

export function edgesOfKind({ arrays, tagSets, edgeCount }: Network, kind: RoadKind, vehicle: string): number[] {
  const matches = Array.from({ length: tagSets.length }, (_, set) => isOfKind(tagSets.get(set), kind, vehicle));
  const edges: number[] = [];
  for (let edge = 0; edge < edgeCount; edge++) if (matches[arrays.roadTags[arrays.edgeRoad[edge]]]) edges.push(edge);
  return edges;
}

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

export function edgesWithId(network: Network, id: SourceId): Uint32Array {
  const index = network.cache.get(indexIds);
  const number = index.numberOf.get(keyOf(id));
  if (number !== undefined)
    return index.edges.members.subarray(index.edges.first[number], index.edges.first[number + 1]);
  throw invalidInput(
    `No road on this map has the id ${quote(id)}; expected an id as in a route's sourceIds, such as ${quote(network.sourceId(0))}. The kinds of road to avoid are tolls, motorways and ferries.`,
  );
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
