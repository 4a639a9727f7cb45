// What a .wayloom file holds. The Network is the stored truth; graphs and hierarchies are derived from it, stamped
// with the rules that made them, and made afresh when the stamp is out of date.

import { Engine } from '../engine/engine.ts';
import { QueryGraph } from '../engine/query-graph.ts';
import { reachabilityOf } from '../engine/reachability.ts';
import { type PackedHierarchy, packHierarchy } from '../hierarchy/pack.ts';
import { type ImportReport, Network, type NetworkArrays } from '../network/network.ts';
import type { Place } from '../network/place.ts';
import { type RoadGraphArrays, type RoadGraphFacts, RULES_VERSION, roadGraphOf } from '../profile/road-graph.ts';
import { type Container, pack, type Sections, unpack } from './container.ts';

export interface FileContents {
  report: ImportReport;
  place?: Place;
  profiles: Array<RoadGraphFacts & { rulesVersion: number }>;
}

/** The engines must share one Network. */
export function enginesToBytes(engines: readonly Engine[]): Uint8Array<ArrayBuffer> {
  const { network } = engines[0];
  const groups: Container<FileContents>['groups'] = { network: network.arrays };
  const profiles = engines.map((engine, index) => {
    const { arrays, profile, weightScale, drivingSide, warnings } = engine.roads;
    groups[`graph ${index}`] = { ...arrays, edgeReachability: reachabilityOf(new QueryGraph(engine, arrays)) };
    if (engine.isPrepared) groups[`hierarchy ${index}`] = packHierarchy(engine.prepare());
    return { profile, weightScale, drivingSide, warnings, rulesVersion: RULES_VERSION };
  });
  return pack<FileContents>({ contents: { report: network.report, place: network.place, profiles }, groups });
}

export function enginesFromBytes(bytes: Uint8Array): Engine[] {
  const { contents, groups } = unpack<FileContents>(bytes);
  const network = new Network(groups.network as NetworkArrays, contents.report, contents.place);
  return contents.profiles.map(({ rulesVersion, ...facts }, index) => {
    const hierarchy = groups[`hierarchy ${index}`] as PackedHierarchy | undefined;
    const isCurrent = rulesVersion === RULES_VERSION;
    // Nothing in the file could make a function's graph again, so that one is kept whatever its stamp.
    const keepsGraph = isCurrent || facts.profile.hasFunction;
    return new Engine(network, facts.profile, {
      roads: keepsGraph ? roadGraphOf(graphArraysOf(groups[`graph ${index}`]), facts) : undefined,
      hierarchy: isCurrent && hierarchy?.arcCodes ? hierarchy : undefined,
      wasPrepared: hierarchy !== undefined,
    });
  });
}

/** Format 2 has other names for two arrays, and knows no dates. */
function graphArraysOf({ rank, edgeStanding, ...arrays }: Sections): RoadGraphArrays {
  const none = new Uint32Array();
  return (
    rank ? { ...arrays, importance: rank, edgeReachability: edgeStanding, datedEdges: none, datedArcs: none } : arrays
  ) as RoadGraphArrays;
}
