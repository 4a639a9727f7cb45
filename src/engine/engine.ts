import { Cache } from '../cache.ts';
import { PathEvolution } from '../genetic/path/evolution.ts';
import { ArcTotals } from '../hierarchy/arc-totals.ts';
import { buildHierarchy } from '../hierarchy/build.ts';
import type { Hierarchy } from '../hierarchy/hierarchy.ts';
import { type PackedHierarchy, unpackHierarchy } from '../hierarchy/pack.ts';
import { HierarchyQuery } from '../hierarchy/query/query.ts';
import { edgeOf } from '../network/directed-edge.ts';
import type { Network } from '../network/network.ts';
import { compile } from '../profile/compile.ts';
import type { Profile } from '../profile/profile.ts';
import type { RoadGraph } from '../profile/road-graph.ts';
import { DistanceBound } from '../search/heuristics.ts';
import { Search } from '../search/search.ts';

/** What a `.wayloom` file held for a profile. */
export interface Stored {
  roads?: RoadGraph;
  hierarchy?: PackedHierarchy;
  /** The file had a hierarchy, even if it is out of date. */
  wasPrepared?: boolean;
}

/** One profile on one Network, with its indexes and reusable searches. Each is made when first needed. */
export class Engine {
  readonly network: Network;
  readonly profile: Profile;
  /** What the layers above work out from this profile's roads. */
  readonly cache = new Cache<Engine>(this);
  #roads?: RoadGraph;
  #hierarchy?: Hierarchy;
  #packed?: PackedHierarchy;
  #wasPrepared: boolean;
  #search?: Search;
  #bound?: DistanceBound;
  #query?: HierarchyQuery;
  #evolution?: PathEvolution;
  #shortcutTotals?: ArcTotals;

  constructor(network: Network, profile: Profile, stored: Stored = {}) {
    this.network = network;
    this.profile = profile;
    this.#roads = stored.roads;
    this.#packed = stored.hierarchy;
    this.#wasPrepared = stored.wasPrepared ?? stored.hierarchy !== undefined;
  }

  get roads(): RoadGraph {
    this.#roads ??= compile(this.network, this.profile);
    return this.#roads;
  }

  get isPrepared(): boolean {
    return this.#wasPrepared || this.#hierarchy !== undefined;
  }

  /** The contraction hierarchy, built if need be. */
  prepare(onProgress?: (fraction: number) => void): Hierarchy {
    const { graph } = this.roads;
    this.#hierarchy ??= this.#packed ? unpackHierarchy(this.#packed, graph) : buildHierarchy(graph, onProgress);
    return this.#hierarchy;
  }

  get search(): Search {
    this.#search ??= new Search(this.roads.graph);
    return this.#search;
  }

  get bound(): DistanceBound {
    this.#bound ??= new DistanceBound(this.roads.graph, 'haversine');
    return this.#bound;
  }

  get query(): HierarchyQuery {
    this.#query ??= new HierarchyQuery(this.prepare());
    return this.#query;
  }

  get evolution(): PathEvolution {
    this.#evolution ??= new PathEvolution(this.roads.graph);
    return this.#evolution;
  }

  /** The length and duration of each arc of the hierarchy, side by side, so that totals need no unpacking. */
  get shortcutTotals(): ArcTotals {
    if (!this.#shortcutTotals) {
      const { arcEdge, arcTurnSeconds, edgeSeconds } = this.roads.arrays;
      const { edgeMeters } = this.network.arrays;
      const totals = new Float64Array(2 * arcEdge.length);
      for (let arc = 0; arc < arcEdge.length; arc++) {
        totals[2 * arc] = edgeMeters[edgeOf(arcEdge[arc])];
        totals[2 * arc + 1] = arcTurnSeconds[arc] + edgeSeconds[arcEdge[arc]];
      }
      this.#shortcutTotals = new ArcTotals(this.prepare(), totals);
    }
    return this.#shortcutTotals;
  }
}
