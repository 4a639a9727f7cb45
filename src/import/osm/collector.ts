import { NumberList } from '../../arrays.ts';
import { invalidInput, quote } from '../../errors.ts';
import type { BuildOptions, NetworkBuilder } from '../../network/builder.ts';
import { boxTest } from '../../network/crop.ts';
import { IndexList, reserve } from '../../network/index-list.ts';
import type { Network } from '../../network/network.ts';
import { PairIndex } from '../../network/pair-index.ts';
import { affectsTravel, roadClassOf, type Tags } from '../../network/tags.ts';
import { NodeStore } from './node-store.ts';

export interface Member {
  type: string;
  ref: number;
  role: string;
}

export const NO_ROAD = -1;
const MISSING = -1;
/** Nodes farther than this from a bbox are not even stored. It is more than any road's segment is long. */
const BOX_MARGIN_DEGREES = 0.25;
const MAX_RESTRICTION_MEMBERS = 100;

/** Gathers OSM objects, which may come in any order, and hands the roads among them to the builder. */
export class OsmCollector {
  readonly builder: NetworkBuilder;
  private readonly options: BuildOptions;
  private readonly nodes = new NodeStore();
  private readonly nodeTags = new Map<number, Tags>();
  /** The node ids of every road, one road after another; `wayEnd` says where each stops. */
  private readonly wayRefs = new NumberList();
  private readonly wayEnd = new IndexList();
  /** A way's number here is its road's number in the builder. */
  private readonly ways = new PairIndex();
  private readonly unnamedNodes = new PairIndex();
  private readonly restrictions: Array<{ tags: Tags; members: Member[] }> = [];
  private readonly isNearBox?: ReturnType<typeof boxTest>;

  constructor(builder: NetworkBuilder, options: BuildOptions) {
    this.builder = builder;
    this.options = options;
    this.isNearBox = options.bbox && boxTest(options.bbox, BOX_MARGIN_DEGREES);
  }

  node(id: number, lon: number, lat: number): void {
    if (!(Math.abs(lon) <= 360 && Math.abs(lat) <= 90)) {
      throw invalidInput(`Node ${id} is at longitude ${lon}, latitude ${lat}; expected degrees within ±180 and ±90.`);
    }
    if (this.isNearBox?.(lon, lat, lon, lat) === false) return;
    this.nodes.add(checkId(id), lon, lat);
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

  /** The number by which `way` knows a way's tags; `NO_ROAD` if they are not a road's. */
  tagSet(tags: Tags): number {
    return roadClassOf(tags) === undefined ? NO_ROAD : this.builder.roads.tagSet(tags);
  }

  way(id: number, tagSet: number, nodeIds: ArrayLike<number>, count = nodeIds.length): void {
    // Merged extracts repeat the ways along their seam.
    if (tagSet === NO_ROAD || this.ways.intern(checkId(id), 0) < this.wayEnd.length) return;
    this.builder.roads.add(id, tagSet);
    reserve(this.wayRefs, count);
    for (let i = 0; i < count; i++) this.wayRefs.push(checkId(nodeIds[i]));
    this.wayEnd.push(this.wayRefs.length);
  }

  relation(tags: Tags, members: Member[]): void {
    if (tags.type === 'restriction' || tags.type?.startsWith('restriction:')) this.restrictions.push({ tags, members });
  }

  finish(): Network {
    this.nodes.finish();
    const placed = this.addLines();
    const nodeOf = (id: number): number => placed[this.nodes.find(id)] ?? MISSING;
    for (const [id, tags] of this.nodeTags) {
      if (nodeOf(id) !== MISSING) this.builder.tagNode(nodeOf(id), tags);
    }
    for (const { tags, members } of this.restrictions) this.addRestriction(tags, members, nodeOf);
    return this.builder.build(this.options);
  }

  /**
   * A way is broken where a clipped extract lacks one of its nodes; the gap is never bridged.
   * Returns the builder's node for each of the file's.
   */
  private addLines(): Int32Array {
    const placed = new Int32Array(this.nodes.ids.length).fill(MISSING);
    this.builder.reserveOsmNodes(Math.min(placed.length, this.wayRefs.length));
    for (let road = 0; road < this.wayEnd.length; road++) {
      if (!this.addWay(road, placed)) this.skipMissing('parts of ways whose nodes are missing from the file');
    }
    return placed;
  }

  /** Returns false if a node is missing. */
  private addWay(road: number, placed: Int32Array): boolean {
    const { nodes, builder, wayRefs, wayEnd } = this;
    const coordinates = nodes.coordinates.items;
    let isWhole = true;
    for (let at = road === 0 ? 0 : wayEnd.items[road - 1]; at < wayEnd.items[road]; at++) {
      const index = nodes.find(wayRefs.items[at]);
      if (index === MISSING) {
        builder.lines.end(road);
        isWhole = false;
        continue;
      }
      if (placed[index] === MISSING) {
        placed[index] = builder.addNode(coordinates[2 * index], coordinates[2 * index + 1], wayRefs.items[at]);
      }
      builder.lines.add(placed[index]);
    }
    builder.lines.end(road);
    return isWhole;
  }

  /** Under a bbox, what is missing was most likely cut off. */
  private skipMissing(reason: string): void {
    if (!this.isNearBox) this.builder.skip(reason);
  }

  private addRestriction(tags: Tags, members: Member[], nodeOf: (id: number) => number): void {
    const refsOf = (role: string, type: string): number[] =>
      members.filter((member) => member.role === role && member.type === type).map(({ ref }) => ref);
    const [from, viaRoads, to] = ['from', 'via', 'to'].map((role) =>
      refsOf(role, 'way').map((id) => this.ways.find(id, 0)),
    );
    const viaNodes = refsOf('via', 'node').map(nodeOf);
    const values = Object.values(tags);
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
