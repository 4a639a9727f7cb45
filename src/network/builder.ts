import { groupBy, NumberList } from '../arrays.ts';
import { invalidInput } from '../errors.ts';
import { wrapLongitude } from '../geo/sphere.ts';
import { cutEdges } from './edges.ts';
import { JsonTableWriter } from './json-table.ts';
import { type ImportReport, Network, type Properties, type Restriction, type SourceId } from './network.ts';
import { PairIndex } from './pair-index.ts';
import { type RestrictionMembers, resolveRestriction } from './restrictions.ts';
import { buildSegmentIndex } from './segment-index.ts';
import type { Tags } from './tags.ts';

/** Where every reader ends. Lines that share a node are joined there; nothing else joins them. */
export class NetworkBuilder {
  readonly report: ImportReport;
  private readonly nodeCoordinates = new NumberList();
  private readonly nodeOsmIds = new NumberList();
  private readonly nodeTags = new Map<number, number>();
  private readonly places = new PairIndex();
  private readonly placeNode = new NumberList();
  private readonly lineNodes = new NumberList();
  private readonly lineEnd = new NumberList();
  private readonly lineRoad = new NumberList();
  private readonly roadTags = new NumberList();
  private readonly roadNumericId = new NumberList();
  private readonly roadTextId = new NumberList();
  private readonly roadProperties = new NumberList();
  private readonly roadFixedWeight = new NumberList();
  private readonly tagSets = new JsonTableWriter<Tags>();
  private readonly values = new JsonTableWriter<unknown>();
  private readonly restrictions: RestrictionMembers[] = [];

  constructor(format: string) {
    this.report = { format, skipped: {} };
    this.tagSets.intern({});
    this.values.add(null);
  }

  /** Counts something that was left out. `reason` is a plural noun phrase, such as `features without geometry`. */
  skip(reason: string, count = 1): void {
    if (count > 0) this.report.skipped[reason] = (this.report.skipped[reason] ?? 0) + count;
  }

  /** A node of its own, for sources that say which lines meet. Give every node an OSM id, or none. */
  addNode(lon: number, lat: number, osmNodeId?: number): number {
    // OSM has separate nodes on the two sides of the antimeridian.
    return Math.abs(lon) === 180 ? this.nodeAt(lon, lat, osmNodeId) : this.pushNode(wrapLongitude(lon), lat, osmNodeId);
  }

  /** The one node at a place, for sources whose lines meet wherever they share a vertex. */
  nodeAt(lon: number, lat: number, osmNodeId?: number): number {
    const wrapped = wrapLongitude(lon) === -180 ? 180 : wrapLongitude(lon);
    const place = this.places.intern(wrapped, lat);
    if (place === this.placeNode.length) this.placeNode.push(this.pushNode(wrapped, lat, osmNodeId));
    return this.placeNode.items[place];
  }

  /** Marks a barrier or signal. The node ends edges. */
  tagNode(node: number, tags: Tags): void {
    this.nodeTags.set(node, this.tagSets.intern(tags));
  }

  /** The number by which `addRoad` knows a set of tags. */
  tagSet(tags: Tags): number {
    return this.tagSets.intern(tags);
  }

  /** Registers a way or feature. `properties` are its own, where they are more than its tags. */
  addRoad(id: SourceId, tagSet: number, properties?: Properties): number {
    this.roadTags.push(tagSet);
    this.roadNumericId.push(typeof id === 'number' ? id : Number.NaN);
    this.roadTextId.push(typeof id === 'number' ? 0 : this.values.add(id));
    this.roadProperties.push(properties ? this.values.add(properties) : 0);
    return this.roadTags.length - 1;
  }

  /** Adds one unbroken part of a road. Returns false if it has no two distinct nodes. */
  addLine(road: number, nodes: ArrayLike<number>): boolean {
    const start = this.lineNodes.length;
    for (let i = 0; i < nodes.length; i++) {
      if (i === 0 || nodes[i] !== nodes[i - 1]) this.lineNodes.push(nodes[i]);
    }
    if (this.lineNodes.length - start < 2) {
      this.lineNodes.length = start;
      return false;
    }
    this.endLine(road);
    return true;
  }

  /** Adds an arc of a directed graph as a road of its own. Do not mix arcs with other roads. */
  addArc(id: SourceId, tagSet: number, tail: number, head: number, weight: number): void {
    this.roadFixedWeight.push(weight);
    this.lineNodes.push(tail);
    this.lineNodes.push(head);
    this.endLine(this.addRoad(id, tagSet));
  }

  addRestriction(members: RestrictionMembers): void {
    this.restrictions.push(members);
  }

  build(): Network {
    if (this.lineRoad.length === 0) {
      const skipped = Object.entries(this.report.skipped).map(([reason, count]) => `${reason}: ${count}`);
      const found = skipped.length > 0 ? ` Left out: ${skipped.join('; ')}.` : '';
      throw invalidInput(`The map holds no roads.${found} Expected OSM ways tagged highway, or GeoJSON lines.`);
    }
    const { edges, nodeJunction, junctionCount } = cutEdges({
      nodeCoordinates: this.nodeCoordinates.view(),
      nodeOsmIds: this.nodeOsmIds.view(),
      lineNodes: new Uint32Array(this.lineNodes.view()),
      lineEnd: new Uint32Array(this.lineEnd.view()),
      lineRoad: this.lineRoad.view(),
      forcedJunctions: [...this.nodeTags.keys(), ...this.restrictions.flatMap(({ viaNode }) => viaNode ?? [])],
    });
    const junctionTags = new Uint32Array(junctionCount);
    for (const [node, tagSet] of this.nodeTags) {
      if (nodeJunction[node] >= 0) junctionTags[nodeJunction[node]] = tagSet;
    }
    const exits = groupBy(edges.origin, junctionCount);

    const restrictions = new JsonTableWriter<Restriction>();
    const topology = { ...edges, exits, nodeJunction, roadEdges: groupBy(edges.edgeRoad, this.roadTags.length) };
    for (const members of this.restrictions) {
      const resolved = resolveRestriction(topology, members);
      if (resolved.length === 0) this.skip('turn restrictions whose members do not connect');
      for (const restriction of resolved) restrictions.add(restriction);
    }

    const [tagSetBytes, tagSetStarts] = this.tagSets.finish();
    const [valueBytes, valueStarts] = this.values.finish();
    const [restrictionBytes, restrictionStarts] = restrictions.finish();
    const arrays = {
      ...edges,
      ...buildSegmentIndex(edges),
      junctionFirstExit: exits.first,
      exits: exits.members,
      junctionTags,
      roadTags: new Uint32Array(this.roadTags.view()),
      roadNumericId: this.roadNumericId.view().slice(),
      roadTextId: new Uint32Array(this.roadTextId.view()),
      roadProperties: new Uint32Array(this.roadProperties.view()),
      roadFixedWeight: this.roadFixedWeight.view().slice(),
      tagSetBytes,
      tagSetStarts,
      valueBytes,
      valueStarts,
      restrictionBytes,
      restrictionStarts,
    };
    return new Network(arrays, this.report);
  }

  private pushNode(lon: number, lat: number, osmNodeId: number | undefined): number {
    this.nodeCoordinates.push(lon);
    this.nodeCoordinates.push(lat);
    if (osmNodeId !== undefined) this.nodeOsmIds.push(osmNodeId);
    return (this.nodeCoordinates.length >> 1) - 1;
  }

  private endLine(road: number): void {
    this.lineEnd.push(this.lineNodes.length);
    this.lineRoad.push(road);
  }
}
