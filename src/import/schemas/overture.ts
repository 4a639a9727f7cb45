import { RoutingError } from '../../errors.ts';
import { OSM_CLASSES, table } from '../../network/tags.ts';
import { codeOf, member, numberOf, structured, textOf } from '../features/row.ts';
import { MeasuredLine } from './measured-line.ts';
import { conditionOf, extentOf, listOf, RULE_KEYS, scopeOf, TRAVELLERS, tagsAt } from './overture-rules.ts';
import { signsOf } from './overture-signs.ts';
import { type LineFeature, lookUp, type MutableTags, ORDINARY_ROAD, type Recogniser, type Source } from './schema.ts';

const CLASSES = table({ ...Object.fromEntries([...OSM_CLASSES].map((name) => [name, name])), unknown: ORDINARY_ROAD });
const MAX_RULES = 1000;

/** The road segments of Overture Maps. */
export const overture: Recogniser = (source) => {
  const { columns } = source;
  const hasConnectors = columns.first('connectors', 'connector_ids') !== undefined;
  if (
    !(hasConnectors
      ? columns.first('subtype', 'class')
      : columns.codesOf('subtype').includes('road') && columns.has('class'))
  ) {
    return undefined;
  }
  // Without connectors that say where they are, segments meet at identical vertices and stay whole.
  const segments = columns.has('connectors') ? new Segments(source) : undefined;
  const signs = signsOf(source);
  return {
    name: 'Overture',
    hasOwnTopology: true,
    directionKeys: 'all',
    tagsOf(row) {
      const subtype = codeOf(row.get('subtype')) || 'road';
      if (subtype !== 'road' && subtype !== 'water') return 'lines without a road class';
      const kind: MutableTags =
        subtype === 'water' ? { route: 'ferry' } : { highway: lookUp(source, row, 'class', CLASSES) ?? ORDINARY_ROAD };
      const tags = { ...kind, ...signs.get(textOf(row.get('id'))) };
      const name = textOf(member(structured(row.get('names')), 'primary') ?? row.get('names.primary'));
      if (name) tags.name = name;
      return segments ? tags : tagsAt(source, row, tags, 0.5);
    },
    addStretches: segments && ((feature) => segments.add(feature)),
    finish: () => segments?.addRestrictions(),
  };
};

/** A segment, cut at its connectors and wherever a rule begins or ends. Stretch i runs from `nodes[i]` to the next. */
interface Segment {
  firstRoad: number;
  nodes: number[];
}

class Segments {
  private readonly source: Source;
  private readonly connectors = new Map<string, number>();
  private readonly byId = new Map<string, Segment>();
  private readonly transitions: Array<{ from: Segment; rule: unknown }> = [];

  constructor(source: Source) {
    this.source = source;
  }

  add({ road, row, tags, first, last, partCount }: LineFeature): boolean {
    const { builder } = this.source;
    if (partCount > 1) {
      // Clipping made the parts, and with them the fractions have lost their meaning.
      builder.notUnderstood('connectors', 'those of a segment in several parts');
      Object.assign(tags, tagsAt(this.source, row, tags, 0.5));
      return false;
    }
    const connectors = listOf(row.get('connectors'));
    const rules = RULE_KEYS.flatMap((key) => listOf(row.get(key)));
    if (Math.max(connectors.length, rules.length) > MAX_RULES) {
      throw new RoutingError('TooBig', `An Overture segment has more than ${MAX_RULES} connectors or rules. Split it.`);
    }
    const line = new MeasuredLine(builder, first, last);
    const cuts = new Set([line.stopAt(0), line.stopAt(1)]);
    for (const connector of connectors) {
      const [id, at] = [textOf(member(connector, 'connector_id')), numberOf(member(connector, 'at'))];
      if (id === '' || !(at >= 0 && at <= 1)) {
        builder.notUnderstood('connectors', connector);
        continue;
      }
      // Two connectors may lie closer than any tolerance, and each needs a stop of its own.
      const stop = line.stopAt(at, (other) => !other.isConnector);
      stop.node = this.connectors.get(id) ?? stop.node;
      stop.isConnector = true;
      this.connectors.set(id, stop.node);
      cuts.add(stop);
    }
    for (const rule of rules) for (const at of extentOf(rule)) cuts.add(line.stopAt(at));

    const { stops } = line;
    const segment = { firstRoad: builder.roads.length, nodes: [stops[0].node] };
    const nodes = stops.map(({ node }) => node);
    for (let start = 0, end = 1; end < stops.length; end++) {
      if (!cuts.has(stops[end]) && end < stops.length - 1) continue;
      const middle = (stops[start].meters + stops[end].meters) / 2 / line.meters || 0;
      const tagSet = builder.roads.tagSet(tagsAt(this.source, row, tags, middle));
      builder.addLine(builder.roads.addStretch(road, tagSet), nodes, start, end + 1);
      segment.nodes.push(nodes[end]);
      start = end;
    }
    this.byId.set(textOf(builder.roads.idOf(road)), segment);
    if (row.has('id')) this.byId.set(textOf(row.get('id')), segment);
    for (const rule of listOf(row.get('prohibited_transitions'))) this.transitions.push({ from: segment, rule });
    return true;
  }

  addRestrictions(): void {
    const { builder } = this.source;
    for (const { from, rule } of this.transitions) {
      const scope = scopeOf(rule);
      const { heading, includes, group } = scope;
      const condition = conditionOf(scope);
      if (group) {
        builder.skip('turn restrictions that hold only for some');
        continue;
      }
      const steps = listOf(member(rule, 'sequence')).map((step) => ({
        node: this.connectors.get(textOf(member(step, 'connector_id'))) ?? -1,
        segment: this.byId.get(textOf(member(step, 'segment_id'))) ?? { firstRoad: 0, nodes: [] },
      }));
      const final = steps.at(-1);
      if (!final || steps.length > 100 || steps.some(({ node, segment }) => !segment.nodes.includes(node))) {
        builder.skip('turn restrictions with a member that is missing or no road');
        continue;
      }
      const viaRoads = steps
        .slice(0, -1)
        .flatMap(({ node, segment }, i) => roadsBetween(segment, node, steps[i + 1].node));
      const tags: MutableTags = { type: 'restriction' };
      for (const [key, modes] of Object.entries(TRAVELLERS)) {
        // Where only cars are bound, lorries need telling that they are not.
        if (!includes(modes)) tags[`restriction:${key}`] = 'none';
        else if (condition) tags[`restriction:${key}:conditional`] = `no_entry @ (${condition})`;
        else tags[`restriction:${key}`] = 'no_entry';
      }
      builder.addRestriction({
        tags,
        from: roadsAt(from, steps[0].node, heading, 'backward'),
        viaNode: steps.length === 1 ? final.node : undefined,
        viaRoads,
        to: roadsAt(final.segment, final.node, codeOf(member(rule, 'final_heading')), 'forward'),
      });
    }
  }
}

/** The stretches that touch a node: the one after it if the heading is `headingAfter`, and both if there is none. */
function roadsAt({ firstRoad, nodes }: Segment, node: number, heading: string, headingAfter: string): number[] {
  const roads: number[] = [];
  for (let stretch = 0; stretch < nodes.length - 1; stretch++) {
    const isAfter = nodes[stretch] === node && (heading === '' || heading === headingAfter);
    const isBefore = nodes[stretch + 1] === node && heading !== headingAfter;
    if (isAfter || isBefore) roads.push(firstRoad + stretch);
  }
  return roads;
}

function roadsBetween({ firstRoad, nodes }: Segment, a: number, b: number): number[] {
  const [low, high] = [nodes.indexOf(a), nodes.indexOf(b)].sort((x, y) => x - y);
  return low < 0 ? [] : Array.from({ length: high - low }, (_, i) => firstRoad + low + i);
}
