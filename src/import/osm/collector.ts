import { NumberList } from '../../arrays.ts';
import { invalidInput, quote } from '../../errors.ts';
import { haversineMeters } from '../../geo/sphere.ts';
import { type BuildOptions, type NetworkBuilder, nodeLongitude } from '../../network/builder.ts';
import { boxTest } from '../../network/crop.ts';
import { IndexList, reserve } from '../../network/index-list.ts';
import type { Network } from '../../network/network.ts';
import { PairIndex } from '../../network/pair-index.ts';
import { affectsTravel, roadClassOf, type Tags } from '../../network/tags.ts';
import { FerryRoutes } from './ferry-routes.ts';
import { IdIndex, MISSING } from './id-index.ts';
import type { Member } from './member.ts';

/** Nodes farther than this from a bbox are not even stored. It is more than any road's segment is long. */
const BOX_MARGIN_DEGREES = 0.25;
const MAX_RESTRICTION_MEMBERS = 100;

/**
 * Gathers OSM objects, which may come in any order, and hands the roads among them to the builder. Until the last way
 * is read any node may be on a road, so all become nodes of the builder.
 */
export class OsmCollector {
  readonly builder: NetworkBuilder;
  readonly ferryRoutes = new FerryRoutes();
  private readonly options: BuildOptions;
  private readonly nodeTags = new Map<number, Tags>();
  /** The node ids of every road, one road after another; `wayEnd` says where each stops. */
  private readonly wayRefs = new NumberList();
  private readonly wayEnd = new IndexList();
  private readonly unnamedNodes = new PairIndex();
  private readonly restrictions: Array<{ tags: Tags; members: Member[] }> = [];
  private readonly isNearBox?: ReturnType<typeof boxTest>;
  private reachesAntimeridian = false;

  constructor(builder: NetworkBuilder, options: BuildOptions) {
    this.builder = builder;
    this.options = options;
    this.isNearBox = options.bbox && boxTest(options.bbox, BOX_MARGIN_DEGREES);
  }

  node(id: number, lon: number, lat: number): void {
    this.reserveNodes(1);
    this.addNode(checkId(id), lon, lat);
  }

  /** Many nodes at once, whose ids are known to be numbers. */
  manyNodes(count: number, ids: Float64Array, lons: Float64Array, lats: Float64Array): void {
    this.reserveNodes(count);
    for (let i = 0; i < count; i++) this.addNode(ids[i], lons[i], lats[i]);
  }

  private addNode(id: number, lon: number, lat: number): void {
    if (!(Math.abs(lon) <= 360 && Math.abs(lat) <= 90)) {
      throw invalidInput(`Node ${id} is at longitude ${lon}, latitude ${lat}; expected degrees within ±180 and ±90.`);
    }
    if (this.isNearBox?.(lon, lat, lon, lat) === false) return;
    const { nodeOsmIds, nodeCoordinates } = this.builder;
    const node = nodeOsmIds.length++;
    const isInside = Math.abs(lon) < 180;
    if (!isInside) this.reachesAntimeridian = true;
    nodeOsmIds.items[node] = id;
    nodeCoordinates.items[2 * node] = isInside ? lon : nodeLongitude(lon);
    nodeCoordinates.items[2 * node + 1] = lat;
    nodeCoordinates.length += 2;
  }

  private reserveNodes(count: number): void {
    reserve(this.builder.nodeOsmIds, count);
    reserve(this.builder.nodeCoordinates, 2 * count);
  }

  /** An id for a way's vertex that the source gives only as a position. It is fractional, so no real id equals it. */
  unnamedNode(lon: number, lat: number): number {
    const id = this.unnamedNodes.intern(lon, lat) + 0.5;
    this.node(id, lon, lat);
    return id;
  }

  tagNode(id: number, tags: Tags): void {
    if (affectsTravel(tags)) this.nodeTags.set(id, tags);
  }

  way(id: number, tags: Tags, nodeIds: ArrayLike<number>): void {
    if (roadClassOf(tags) === undefined) this.ferryRoutes.way(id, tags, nodeIds);
    else this.road(id, this.builder.roads.tagSet(tags), nodeIds);
  }

  road(id: number, tagSet: number, nodeIds: ArrayLike<number>, count = nodeIds.length): void {
    this.builder.roads.add(checkId(id), tagSet);
    reserve(this.wayRefs, count);
    const { items, length } = this.wayRefs;
    for (let i = 0; i < count; i++) items[length + i] = checkId(nodeIds[i]);
    this.wayRefs.length += count;
    this.wayEnd.push(this.wayRefs.length);
  }

  relation(tags: Tags, members: Member[]): void {
    if (tags.type === 'restriction' || tags.type?.startsWith('restriction:')) this.restrictions.push({ tags, members });
    else this.ferryRoutes.relation(tags, members);
  }

  finish(): Network {
    const { builder } = this;
    const nodes = new IdIndex(builder.nodeOsmIds.view());
    for (const { id, tags, nodeIds } of this.ferryRoutes.ferries((ids) => this.metersAlong(nodes.find(ids))))
      this.way(id, tags, nodeIds);
    const ways = new IdIndex(builder.roads.numericIds.view());
    const nodesOf = (ids: Float64Array): Int32Array => {
      const found = nodes.find(ids);
      return this.reachesAntimeridian ? found.map((node) => (node === MISSING ? node : builder.twinOf(node))) : found;
    };
    // Merged extracts repeat the ways along their seam.
    this.addWays(
      nodesOf(this.wayRefs.view()),
      ways.isAscending ? undefined : ways.find(builder.roads.numericIds.view()),
    );
    const tagged = nodesOf(Float64Array.from(this.nodeTags.keys()));
    [...this.nodeTags.values()].forEach((tags, i) => {
      if (tagged[i] !== MISSING) builder.tagNode(tagged[i], tags);
    });
    for (const { tags, members } of this.restrictions) this.addRestriction(tags, members, ways, nodesOf);
    // The ids made up for bare positions are not OSM's.
    const ids = builder.nodeOsmIds.view();
    if (this.unnamedNodes.size > 0) ids.set(ids.map((id) => (Number.isInteger(id) ? id : 0)));
    return builder.build(this.options);
  }

  /** NaN if a node is missing. */
  private metersAlong(nodes: Int32Array): number {
    const xy = this.builder.nodeCoordinates.items;
    let meters = 0;
    for (let i = 1; i < nodes.length; i++) {
      const [from, to] = [2 * nodes[i - 1], 2 * nodes[i]];
      meters += haversineMeters(xy[from], xy[from + 1], xy[to], xy[to + 1]);
    }
    return meters;
  }

  /** A way is broken where a clipped extract lacks one of its nodes; the gap is never bridged. */
  private addWays(nodes: Int32Array, firstWithId: Int32Array | undefined): void {
    const { builder } = this;
    const wayEnd = this.wayEnd.view();
    const gapFrom = (at: number): number => {
      const gap = nodes.indexOf(MISSING, at);
      return gap < 0 ? nodes.length : gap;
    };
    builder.lines.reserve(nodes.length);
    for (let road = 0, start = 0, gap = -1, { length } = wayEnd; road < length; start = wayEnd[road++]) {
      if (firstWithId && firstWithId[road] !== road) continue;
      const end = wayEnd[road];
      if (gap < start) gap = gapFrom(start);
      if (gap < end) this.skipMissing('parts of ways whose nodes are missing from the file');
      for (; gap < end; gap = gapFrom(start)) {
        builder.addLine(road, nodes, start, gap);
        start = gap + 1;
      }
      builder.addLine(road, nodes, start, end);
    }
  }

  /** Under a bbox, what is missing was most likely cut off. */
  private skipMissing(reason: string): void {
    if (!this.isNearBox) this.builder.skip(reason);
  }

  private addRestriction(tags: Tags, members: Member[], ways: IdIndex, nodesOf: IdIndex['find']): void {
    const refsOf = (role: string, type: string): Float64Array =>
      new Float64Array(members.filter((member) => member.role === role && member.type === type).map(({ ref }) => ref));
    const [from, viaRoads, to] = ['from', 'via', 'to'].map((role) => [...ways.find(refsOf(role, 'way'))]);
    const viaNodes = [...nodesOf(refsOf('via', 'node'))];
    const values = Object.values(tags).join();
    const isWellFormed =
      members.length <= MAX_RESTRICTION_MEMBERS &&
      (viaRoads.length > 0 ? viaNodes.length === 0 : viaNodes.length === 1) &&
      (from.length === 1 || (from.length > 1 && values.includes('no_entry'))) &&
      (to.length === 1 || (to.length > 1 && values.includes('no_exit')));
    if (!isWellFormed) this.builder.skip('turn restrictions with the wrong members');
    else if ([from, viaRoads, viaNodes, to].flat().includes(MISSING)) {
      this.skipMissing('turn restrictions with a member that is missing or no road');
    } else this.builder.addRestriction({ tags, from, viaNode: viaNodes[0], viaRoads, to });
  }
}

function checkId(id: number): number {
  if (Number.isFinite(id)) return id;
  throw invalidInput(`The OSM data is damaged: an object has the id ${quote(id)}; expected a number.`);
}

/** Overpass answers a query that ran out of time or memory with what it has so far, and a remark. */
export function checkRemark(remark: unknown): void {
  if (typeof remark !== 'string' || !remark.includes('runtime error')) return;
  throw invalidInput(`The Overpass answer is incomplete: ${quote(remark.trim())}. Ask again, for a smaller area.`);
}
