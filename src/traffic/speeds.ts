// A feed's rows, matched to the roads of one map. The result holds for every profile.
import { grown, NumberList } from '../arrays.ts';
import { invalidInput, quote, RoutingError } from '../errors.ts';
import { backwardOf, edgeOf, forwardOf, reverseOf } from '../network/directed-edge.ts';
import { edgesOfRoad } from '../network/lookup.ts';
import type { Network } from '../network/network.ts';
import { metersBetween } from '../network/shape.ts';
import { OSM_CLASSES, roadClassOf } from '../network/tags.ts';
import { parseSchedule } from '../profile/conditions/schedule.ts';
import { checkRow, type SpeedRow } from './rows.ts';
import { stretchesOf } from './stretches.ts';

/** What became of a feed's rows. */
export interface TrafficReport {
  rowCount: number;
  /** Rows that name nothing on the map, and were skipped. */
  unknownCount: number;
  /** What the first few of those name. */
  unknownExamples: string[];
  /** Rows with hours, which count only with `departAt`. */
  timedCount: number;
}

/**
 * Each directed edge has a linked list of rules, strongest first. All the edges of a class share the end of theirs.
 * It is plain data, so that threads can share it.
 */
export interface Speeds {
  /** Where each directed edge's first rule starts in `rules`; `NO_RULE` ends a list. */
  firstRule: Uint32Array;
  rules: Float64Array;
  /** The different hours of the rows. */
  hours: string[];
  report: TrafficReport;
}

/** The numbers of a rule. Either its speed or its factor is `ABSENT`; its segment and hours may be. */
export const Rule = { next: 0, segment: 1, share: 2, kmh: 3, factor: 4, hours: 5 } as const;
export const NO_RULE = 0;
export const ABSENT = -1;

const MAX_HOURS = 10_000;
const MAX_EXAMPLES = 3;

/** `source` and `placeOf` name the feed and its rows in messages. */
export function speedsOf(
  network: Network,
  rows: unknown,
  source = 'The speeds',
  placeOf = (index: number): string => `row ${index + 1}`,
): Speeds {
  if (typeof rows !== 'object' || !(Symbol.iterator in Object(rows))) {
    throw invalidInput(`The speeds are ${quote(rows)}; expected a list such as [{ id: 123, speedKmh: 30 }].`);
  }
  const lists = new RuleLists(network);
  // Weakest first: classes, roads, stretches; and of each, the rows with hours after those without.
  const byStrength: SpeedRow[][] = [[], [], [], [], [], []];
  const report: TrafficReport = { rowCount: 0, unknownCount: 0, unknownExamples: [], timedCount: 0 };
  try {
    for (const given of rows as Iterable<unknown>) {
      const row = checkRow(given);
      const isTimed = Number(lists.hoursOf(row) !== ABSENT);
      byStrength[(row.highway !== undefined ? 0 : row.id !== undefined ? 2 : 4) + isTimed].push(row);
      report.timedCount += isTimed;
      report.rowCount++;
    }
  } catch (error) {
    if (!(error instanceof RoutingError)) throw error;
    throw new RoutingError(error.code, `${source}, ${placeOf(report.rowCount)}: ${error.message}`);
  }

  const skip = ({ id, highway, fromNode, toNode }: SpeedRow): void => {
    if (report.unknownCount++ < MAX_EXAMPLES)
      report.unknownExamples.push(String(id ?? highway ?? `${fromNode},${toNode}`));
  };
  lists.reserve(report.rowCount);
  for (const row of lists.addClasses(byStrength.slice(0, 2).flat())) skip(row);
  for (const group of byStrength.slice(2)) {
    for (const row of group) if (!(row.id === undefined ? lists.addStretch(row) : lists.addRoad(row))) skip(row);
  }
  if (2 * report.unknownCount > report.rowCount) {
    const lacksNodes = byStrength[4].length + byStrength[5].length > 0 && network.arrays.pointOsmNodeId.length === 0;
    throw invalidInput(
      `${source}: ${report.unknownCount} of ${report.rowCount} rows name no road on this map, such as ${quote(report.unknownExamples[0])}. ${lacksNodes ? 'The map has no OSM nodes, so name roads by id. ' : ''}Its ids are like ${quote(network.sourceId(0))}.`,
    );
  }
  return { firstRule: lists.firstRule, rules: lists.rules.view(), hours: [...lists.hours.keys()], report };
}

const classesOf = ({ tagSets }: Network): Array<string | undefined> => tagSets.map(roadClassOf);

/** A rule that is added goes before those that an edge has. */
class RuleLists {
  readonly firstRule: Uint32Array;
  readonly rules = new NumberList();
  readonly hours = new Map<string, number>();
  private readonly network: Network;

  constructor(network: Network) {
    this.network = network;
    this.firstRule = new Uint32Array(2 * network.edgeCount);
    // No rule may start at `NO_RULE`.
    this.rules.push(0);
  }

  /** Most rows make one rule or two. Room that is never written takes no memory. */
  reserve(rowCount: number): void {
    this.rules.items = grown(this.rules.items, 2 * rowCount * Object.keys(Rule).length);
  }

  hoursOf({ when }: SpeedRow): number {
    if (when === undefined) return ABSENT;
    if (!this.hours.has(when)) {
      if (!parseSchedule(when))
        throw invalidInput(`when is ${quote(when)}; expected hours such as "Mo-Fr 07:00-09:00".`);
      if (this.hours.size === MAX_HOURS)
        throw new RoutingError('TooBig', `the rows have more than the limit of ${MAX_HOURS} different hours.`);
      this.hours.set(when, this.hours.size);
    }
    return this.hours.get(when) as number;
  }

  /** Must come first. Returns the rows whose class neither OSM nor the map knows. */
  addClasses(rows: SpeedRow[]): SpeedRow[] {
    if (rows.length === 0) return [];
    const { network, firstRule } = this;
    const byClass = new Map<string | undefined, [forward: number, backward: number]>();
    for (const row of rows) {
      const [forward, backward] = byClass.get(row.highway) ?? [NO_RULE, NO_RULE];
      byClass.set(row.highway, [
        row.direction === 'backward' ? forward : this.before(forward, row),
        row.direction === 'forward' ? backward : this.before(backward, row),
      ]);
    }
    const classes = network.cache.get(classesOf);
    const byTagSet = classes.map((name) => byClass.get(name));
    const { roadTags, edgeRoad } = network.arrays;
    for (let edge = 0; edge < network.edgeCount; edge++) {
      const lists = byTagSet[roadTags[edgeRoad[edge]]];
      if (lists) [firstRule[forwardOf(edge)], firstRule[backwardOf(edge)]] = lists;
    }
    const known = new Set([...OSM_CLASSES, 'ferry', ...classes]);
    return rows.filter(({ highway }) => !known.has(highway));
  }

  addRoad(row: SpeedRow): boolean {
    const edges = edgesOfRoad(this.network, row.id ?? '');
    for (let i = 0; edges && i < edges.length; i++) {
      if (row.direction !== 'backward') this.add(forwardOf(edges[i]), row);
      if (row.direction !== 'forward') this.add(backwardOf(edges[i]), row);
    }
    return edges !== undefined;
  }

  addStretch(row: SpeedRow): boolean {
    const { points, edgeMeters, pointOsmNodeId } = this.network.arrays;
    if (pointOsmNodeId.length === 0) return false;
    const stretches = this.network.cache.get(stretchesOf);
    return stretches.forEachSegment(row.fromNode ?? 0, row.toNode ?? 0, (directedEdge, segment) => {
      const share = metersBetween(points, segment, segment + 1) / edgeMeters[edgeOf(directedEdge)] || 0;
      this.add(directedEdge, row, segment, share);
      if (row.direction === 'both') this.add(reverseOf(directedEdge), row, segment, share);
    });
  }

  private add(directedEdge: number, row: SpeedRow, segment?: number, share?: number): void {
    this.firstRule[directedEdge] = this.before(this.firstRule[directedEdge], row, segment, share);
  }

  private before(next: number, row: SpeedRow, segment = ABSENT, share = 1): number {
    const { rules } = this;
    const start = rules.length;
    rules.push(next);
    rules.push(segment);
    rules.push(share);
    rules.push(row.speedKmh ?? ABSENT);
    rules.push(row.factor ?? ABSENT);
    rules.push(this.hoursOf(row));
    return start;
  }
}
