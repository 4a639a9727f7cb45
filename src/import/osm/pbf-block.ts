// Field numbers are those of osmformat.proto.
import { PbfReader } from 'pbf';
import { NumberList } from '../../arrays.ts';
import { PairIndex } from '../../network/pair-index.ts';
import { CLASS_KEYS, roadClassOf, type Tags } from '../../network/tags.ts';
import { NO_ROAD, type OsmCollector } from './collector.ts';

const MEMBER_TYPES = ['node', 'way', 'relation'];
const UNCLASSED = Object.fromEntries(CLASS_KEYS.map((key) => [key, undefined]));
const UNREAD = -2;
const NANODEGREES = 1e9;

/** The packed fields of the object that is being read. They are reused, since a city has millions. */
const [keys, values, ids, lats, lons, roles, types] = Array.from({ length: 7 }, () => new NumberList());

export function readPrimitiveBlock(bytes: Uint8Array, collector: OsmCollector): void {
  new BlockReader(bytes, collector).read();
}

class BlockReader {
  private readonly pbf: PbfReader;
  private readonly collector: OsmCollector;
  /** Most strings belong to things that are no roads, so each is decoded only on first use. */
  private readonly stringStarts: number[] = [];
  private strings: Array<string | undefined> = [];
  private quotedStrings: Array<string | undefined> = [];
  private readonly tagTrie = new PairIndex();
  private readonly tagSetAt: number[] = [];
  private granularity = 100;
  private latOffset = 0;
  private lonOffset = 0;

  constructor(bytes: Uint8Array, collector: OsmCollector) {
    this.pbf = new PbfReader(bytes);
    this.collector = collector;
  }

  read(): void {
    const { pbf } = this;
    const groupStarts: number[] = [];
    for (let field = pbf.nextField(); field; field = pbf.nextField()) {
      if (field === 1) {
        const end = this.messageEnd();
        while (pbf.nextField(end)) this.stringStarts.push(pbf.pos);
      } else if (field === 2) groupStarts.push(pbf.pos);
      else if (field === 17) this.granularity = pbf.readVarint();
      else if (field === 19) this.latOffset = pbf.readVarint(true);
      else if (field === 20) this.lonOffset = pbf.readVarint(true);
    }
    this.strings = new Array(this.stringStarts.length);
    this.quotedStrings = new Array(this.stringStarts.length);
    for (const start of groupStarts) {
      pbf.pos = start;
      const end = this.messageEnd();
      for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
        if (field === 1) this.readNode(this.messageEnd());
        else if (field === 2) this.readDenseNodes(this.messageEnd());
        else if (field === 3) this.readWay(this.messageEnd());
        else if (field === 4) this.readRelation(this.messageEnd());
      }
    }
  }

  private readNode(end: number): void {
    const { pbf } = this;
    let [id, lat, lon] = [0, 0, 0];
    keys.length = values.length = 0;
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 1) id = pbf.readSVarint();
      else if (field === 2) this.readIndexes(keys);
      else if (field === 3) this.readIndexes(values);
      else if (field === 8) lat = pbf.readSVarint();
      else if (field === 9) lon = pbf.readSVarint();
    }
    this.addNode(id, lon, lat);
    if (keys.length > 0) this.collector.tagNode(id, this.tags());
  }

  private readDenseNodes(end: number): void {
    const { pbf } = this;
    ids.length = lats.length = lons.length = keys.length = 0;
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 1) this.readDeltas(ids);
      else if (field === 8) this.readDeltas(lats);
      else if (field === 9) this.readDeltas(lons);
      else if (field === 10) this.readIndexes(keys);
    }
    this.addNodes(ids.length);
    // Here keys and values take turns, and a 0 ends each node's tags.
    const { items, length } = keys;
    for (let node = 0, at = 0; at < length && node < ids.length; node++, at++) {
      if (items[at] === 0) continue;
      const tags: Record<string, string> = {};
      for (; at + 1 < length && items[at] !== 0; at += 2) tags[this.string(items[at])] = this.string(items[at + 1]);
      this.collector.tagNode(ids.items[node], tags);
    }
  }

  private readWay(end: number): void {
    const { pbf } = this;
    let id = 0;
    keys.length = values.length = ids.length = lats.length = lons.length = 0;
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 1) id = pbf.readVarint(true);
      else if (field === 2) this.readIndexes(keys);
      else if (field === 3) this.readIndexes(values);
      else if (field === 8) this.readDeltas(ids);
      else if (field === 9) this.readDeltas(lats);
      else if (field === 10) this.readDeltas(lons);
    }
    if (values.length !== keys.length) throw new Error('keys without a value');
    const tagSet = this.tagSet();
    if (tagSet === NO_ROAD) return;
    this.addNodes(lats.length);
    this.collector.way(id, tagSet, ids.items, ids.length);
  }

  /** Most ways of a block repeat another's tags, which a trie over the string numbers finds without any text. */
  private tagSet(): number {
    let node = -1;
    for (let i = 0; i < keys.length; i++) {
      node = this.tagTrie.intern(node, keys.items[i] * this.stringStarts.length + values.items[i]);
      if (node === this.tagSetAt.length) this.tagSetAt.push(UNREAD);
    }
    if (node < 0) return NO_ROAD;
    if (this.tagSetAt[node] === UNREAD) this.tagSetAt[node] = this.newTagSet();
    return this.tagSetAt[node];
  }

  /** Writes the JSON of a road's tags from its strings: making an object only to serialise it takes twice as long. */
  private newTagSet(): number {
    const classTags: Record<string, string | undefined> = { ...UNCLASSED };
    for (let i = 0; i < keys.length; i++) {
      const key = this.string(keys.items[i]);
      if (CLASS_KEYS.includes(key)) classTags[key] = this.string(values.items[i]);
    }
    if (roadClassOf(classTags) === undefined) return NO_ROAD;
    let json = '{';
    for (let i = 0; i < keys.length; i++) {
      json += `${i > 0 ? ',' : ''}${this.quoted(keys.items[i])}:${this.quoted(values.items[i])}`;
    }
    return this.collector.builder.roads.tagSetOfJson(`${json}}`);
  }

  private quoted(index: number): string {
    this.quotedStrings[index] ??= JSON.stringify(this.string(index));
    return this.quotedStrings[index];
  }

  private readRelation(end: number): void {
    const { pbf } = this;
    keys.length = values.length = roles.length = ids.length = types.length = 0;
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 2) this.readIndexes(keys);
      else if (field === 3) this.readIndexes(values);
      else if (field === 8) this.readIndexes(roles);
      else if (field === 9) this.readDeltas(ids);
      else if (field === 10) this.readIndexes(types);
    }
    if (!keys.view().some((key) => this.string(key).startsWith('restriction'))) return;
    if (roles.length !== ids.length || types.length !== ids.length) throw new Error('members without a role');
    const members = Array.from(ids.view(), (ref, i) => ({
      ref,
      type: MEMBER_TYPES[types.items[i]],
      role: this.string(roles.items[i]),
    }));
    this.collector.relation(this.tags(), members);
  }

  private addNodes(count: number): void {
    if (lats.length !== count || lons.length !== count || ids.length < count)
      throw new Error('nodes without a position');
    for (let i = 0; i < count; i++) this.addNode(ids.items[i], lons.items[i], lats.items[i]);
  }

  private addNode(id: number, lon: number, lat: number): void {
    // Dividing a whole number gives the same double as parsing the decimal, so all formats agree exactly.
    const { granularity, lonOffset, latOffset } = this;
    this.collector.node(
      id,
      (lonOffset + granularity * lon) / NANODEGREES,
      (latOffset + granularity * lat) / NANODEGREES,
    );
  }

  private tags(): Tags {
    if (values.length !== keys.length) throw new Error('keys without a value');
    const tags: Record<string, string> = {};
    for (let i = 0; i < keys.length; i++) tags[this.string(keys.items[i])] = this.string(values.items[i]);
    return tags;
  }

  private string(index: number): string {
    let string = this.strings[index];
    if (string === undefined) {
      if (!(index < this.stringStarts.length)) throw new Error('a string index out of range');
      const { pbf } = this;
      const resume = pbf.pos;
      pbf.pos = this.stringStarts[index];
      string = this.strings[index] = pbf.readString();
      pbf.pos = resume;
    }
    return string;
  }

  private readIndexes(into: NumberList): void {
    for (const end = this.messageEnd(); this.pbf.pos < end; ) into.push(this.pbf.readVarint());
  }

  private readDeltas(into: NumberList): void {
    let value = 0;
    for (const end = this.messageEnd(); this.pbf.pos < end; into.push(value)) value += this.pbf.readSVarint();
  }

  /** Reads a length. A damaged one must not send a loop far past the block. */
  private messageEnd(): number {
    const end = this.pbf.readVarint() + this.pbf.pos;
    if (!(end <= this.pbf.length)) throw new Error('a field longer than its block');
    return end;
  }
}
