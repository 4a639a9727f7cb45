// What a .wayloom file holds. The Network is the stored truth; graphs and hierarchies are derived from it, stamped
// with the rules that made them, and made afresh when the stamp is out of date.

import { Engine, type Stored } from '../engine/engine.ts';
import { QueryGraph } from '../engine/query-graph.ts';
import { reachabilityOf } from '../engine/reachability.ts';
import { coreSizeFor } from '../hierarchy/core.ts';
import { Hierarchy } from '../hierarchy/hierarchy.ts';
import { type PackedHierarchy, packHierarchy } from '../hierarchy/pack.ts';
import { type ImportReport, Network, type NetworkArrays } from '../network/network.ts';
import type { Place } from '../network/place.ts';
import { type RoadGraphArrays, type RoadGraphFacts, RULES_VERSION, roadGraphOf } from '../profile/road-graph.ts';
import type { Container, Section } from './container.ts';

export interface FileContents {
  report: ImportReport;
  place?: Place;
  profiles: Array<RoadGraphFacts & { rulesVersion: number; isPrepared: boolean }>;
}

export type WayloomFile = Container<FileContents>;

type PlainHierarchy = Pick<Hierarchy, 'rank' | 'parent' | 'firstArc' | 'upper' | 'weight' | 'children'>;

/** A packed hierarchy is small, for the disk. A plain one is used in place, so threads can share it. */
export type HierarchyForm = 'packed' | 'plain';

/** The engines must share one Network. */
export function fileOf(engines: readonly Engine[], form: HierarchyForm): WayloomFile {
  const { network } = engines[0];
  const sections: Record<string, Section> = { network: network.arrays };
  const profiles = engines.map((engine, index) => {
    const { arrays, profile, weightScale, drivingSide, warnings } = engine.roads;
    const { isPrepared } = engine;
    sections[`graph ${index}`] = { ...arrays, edgeReachability: reachabilityOf(new QueryGraph(engine, arrays)) };
    if (isPrepared) sections[`hierarchy ${index}`] = (form === 'packed' ? packHierarchy : plainOf)(engine.prepare());
    return { profile, weightScale, drivingSide, warnings, rulesVersion: RULES_VERSION, isPrepared };
  });
  return { contents: { report: network.report, place: network.place, profiles }, sections };
}

function plainOf({ rank, parent, firstArc, upper, weight, children }: Hierarchy): PlainHierarchy {
  return { rank, parent, firstArc, upper, weight, children };
}

/** Only the network is read now. Each engine reads its own sections when it is first used. */
export function enginesOf({ contents, sections }: WayloomFile): Engine[] {
  const network = new Network(sections.network as NetworkArrays, contents.report, contents.place);
  return contents.profiles.map(({ rulesVersion, isPrepared, ...facts }, index) => {
    const isCurrent = rulesVersion === RULES_VERSION;
    const read = (): Stored => {
      // Nothing in the file could make a function's graph again, so that one is kept whatever its stamp.
      if (!isCurrent && !facts.profile.hasFunction) return {};
      const roads = roadGraphOf(network, sections[`graph ${index}`] as RoadGraphArrays, facts);
      if (!isCurrent || !isPrepared) return { roads };
      const arrays = sections[`hierarchy ${index}`] as PackedHierarchy | PlainHierarchy;
      if ('codes' in arrays) return { roads, hierarchy: arrays };
      return {
        roads,
        hierarchy: new Hierarchy(arrays, arrays.weight, arrays.children, coreSizeFor(arrays.rank.length)),
      };
    };
    return new Engine(network, facts.profile, read, isPrepared);
  });
}
