import { Cache } from '../cache.ts';
import { PathEvolution } from '../genetic/path/evolution.ts';
import { buildHierarchy } from '../hierarchy/build.ts';
import type { Hierarchy } from '../hierarchy/hierarchy.ts';
import { type PackedHierarchy, unpackHierarchy } from '../hierarchy/pack.ts';
import type { Network } from '../network/network.ts';
import { compile } from '../profile/compile.ts';
import type { Profile } from '../profile/profile.ts';
import type { RoadGraph } from '../profile/road-graph.ts';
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
  readonly #stored: Stored;
  #roads?: RoadGraph;
  #hierarchy?: Hierarchy;
  #search?: Search;
  #evolution?: PathEvolution;

  constructor(network: Network, profile: Profile, stored: Stored = {}) {
    this.network = network;
    this.profile = profile;
    this.#stored = stored;
  }

  /** The compiled graph. It knows no date: requests see it through a `QueryGraph`. */
  get roads(): RoadGraph {
    this.#roads ??= this.#stored.roads ?? compile(this.network, this.profile);
    return this.#roads;
  }

  get isPrepared(): boolean {
    return this.#stored.wasPrepared || this.#hierarchy !== undefined;
  }

  /** The pruned hierarchy of the compiled graph, built if need be. */
  prepare(onProgress?: (fraction: number) => void): Hierarchy {
    const { graph } = this.roads;
    const packed = this.#stored.hierarchy;
    this.#hierarchy ??= packed ? unpackHierarchy(packed, graph) : buildHierarchy(graph, onProgress);
    return this.#hierarchy;
  }

  get search(): Search {
    this.#search ??= new Search(this.roads.graph);
    return this.#search;
  }

  get evolution(): PathEvolution {
    this.#evolution ??= new PathEvolution(this.roads.graph);
    return this.#evolution;
  }
}
