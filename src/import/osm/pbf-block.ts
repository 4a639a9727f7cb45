// Field numbers are those of osmformat.proto.
import { PbfReader } from 'pbf';
import { CLASS_KEYS, type Tags } from '../../network/tags.ts';
import type { OsmCollector } from './collector.ts';

const MEMBER_TYPES = ['node', 'way', 'relation'];
const NANODEGREES = 1e9;

export function readPrimitiveBlock(bytes: Uint8Array, collector: OsmCollector): void {
  new BlockReader(bytes, collector).read();
}

class BlockReader {
  private readonly pbf: PbfReader;
  private readonly collector: OsmCollector;
  /** Most strings belong to things that are no roads, so each is decoded only on first use. */
  private readonly stringStarts: number[] = [];
  private strings: Array<string | undefined> = [];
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
    const [keys, values]: number[][] = [[], []];
    let [id, lat, lon] = [0, 0, 0];
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 1) id = pbf.readSVarint();
      else if (field === 2) this.readIndexes(keys);
      else if (field === 3) this.readIndexes(values);
      else if (field === 8) lat = pbf.readSVarint();
      else if (field === 9) lon = pbf.readSVarint();
    }
    this.addNode(id, lon, lat);
    if (keys.length > 0) this.collector.tagNode(id, this.tags(keys, values));
  }

  private readDenseNodes(end: number): void {
    const { pbf } = this;
    const [ids, lats, lons, keysAndValues]: number[][] = [[], [], [], []];
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 1) this.readDeltas(ids);
      else if (field === 8) this.readDeltas(lats);
      else if (field === 9) this.readDeltas(lons);
      else if (field === 10) this.readIndexes(keysAndValues);
    }
    for (let i = 0, at = 0; i < ids.length; i++, at++) {
      this.addNode(ids[i], lons[i], lats[i]);
      if (at >= keysAndValues.length || keysAndValues[at] === 0) continue;
      const tags: Record<string, string> = {};
      for (; keysAndValues[at]; at += 2) tags[this.string(keysAndValues[at])] = this.string(keysAndValues[at + 1]);
      this.collector.tagNode(ids[i], tags);
    }
  }

  private readWay(end: number): void {
    const { pbf } = this;
    const keys: number[] = [];
    const values: number[] = [];
    const nodeIds: number[] = [];
    const lats: number[] = [];
    const lons: number[] = [];
    let id = 0;
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 1) id = pbf.readVarint(true);
      else if (field === 2) this.readIndexes(keys);
      else if (field === 3) this.readIndexes(values);
      else if (field === 8) this.readDeltas(nodeIds);
      else if (field === 9) this.readDeltas(lats);
      else if (field === 10) this.readDeltas(lons);
    }
    if (!keys.some((key) => CLASS_KEYS.includes(this.string(key)))) return;
    for (let i = 0; i < lats.length; i++) this.addNode(nodeIds[i], lons[i], lats[i]);
    this.collector.way(id, this.tags(keys, values), nodeIds);
  }

  private readRelation(end: number): void {
    const { pbf } = this;
    const [keys, values, roles, refs, types]: number[][] = [[], [], [], [], []];
    for (let field = pbf.nextField(end); field; field = pbf.nextField(end)) {
      if (field === 2) this.readIndexes(keys);
      else if (field === 3) this.readIndexes(values);
      else if (field === 8) this.readIndexes(roles);
      else if (field === 9) this.readDeltas(refs);
      else if (field === 10) this.readIndexes(types);
    }
    if (!keys.some((key) => this.string(key).startsWith('restriction'))) return;
    const members = refs.map((ref, i) => ({ ref, type: MEMBER_TYPES[types[i]], role: this.string(roles[i]) }));
    this.collector.relation(this.tags(keys, values), members);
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

  private tags(keys: number[], values: number[]): Tags {
    const tags: Record<string, string> = {};
    for (let i = 0; i < keys.length; i++) tags[this.string(keys[i])] = this.string(values[i]);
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

  private readIndexes(into: number[]): void {
    for (const end = this.messageEnd(); this.pbf.pos < end; ) into.push(this.pbf.readVarint());
  }

  private readDeltas(into: number[]): void {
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
