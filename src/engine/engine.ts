import { Cache } from '../cache.ts';
import { PathEvolution } from '../genetic/path/evolution.ts';
import { buildHierarchy } from '../hierarchy/build.ts';
import type { Hierarchy } from '../hierarchy/hierarchy.ts';
import type { PackedHierarchy } from '../hierarchy/pack.ts';
import { PartialHierarchy, unpackHierarchy } from '../hierarchy/unpack.ts';
import type { Network } from '../network/network.ts';
import { compile } from '../profile/compile.ts';
import type { Profile } from '../profile/profile.ts';
import type { RoadGraph } from '../profile/road-graph.ts';
import { Search } from '../search/search.ts';

/** What a `.wayloom` file held for a profile. */
export interface Stored {
  roads?: RoadGraph;
  /** Packed in a file, and ready for use in the memory that threads share. */
  hierarchy?: PackedHierarchy | Hierarchy;
}

/** One profile on one Network, with its indexes and reusable searches. Each is made when first needed. */
export class Engine {
  readonly network: Network;
  readonly profile: Profile;
  /** What the layers above work out from this profile's roads. */
  readonly cache = new Cache<Engine>(this);
  /** If `expectOneRoute` has set it, routes run on it. */
  partialHierarchy?: PartialHierarchy;
  readonly #read: () => Stored;
  /** The file had a hierarchy, even if it is out of date. */
  readonly #wasPrepared: boolean;
  #stored?: Stored;
  #roads?: RoadGraph;
  #hierarchy?: Hierarchy;
  #search?: Search;
  #evolution?: PathEvolution;

  constructor(network: Network, profile: Profile, read = (): Stored => ({}), wasPrepared = false) {
    this.network = network;
    this.profile = profile;
    this.#read = read;
    this.#wasPrepared = wasPrepared;
  }

  /** The compiled graph. It knows no date: requests see it through a `QueryGraph`. */
  get roads(): RoadGraph {
    this.#stored ??= this.#read();
    this.#roads ??= this.#stored.roads ?? compile(this.network, this.profile);
    return this.#roads;
  }

  get isPrepared(): boolean {
    return this.#wasPrepared || this.#hierarchy !== undefined;
  }

  /** The pruned hierarchy of the compiled graph, built if need be. */
  prepare(onProgress?: (fraction: number) => void): Hierarchy {
    const { graph } = this.roads;
    const stored = this.#stored?.hierarchy;
    this.#hierarchy ??=
      stored && 'codes' in stored ? unpackHierarchy(stored, graph) : (stored ?? buildHierarchy(graph, onProgress));
    return this.#hierarchy;
  }

  /** For a process that ends after one route: only what that needs of a stored hierarchy is unpacked. */
  expectOneRoute(): void {
    const { graph } = this.roads;
    const stored = this.#stored?.hierarchy;
    if (stored && 'codes' in stored) this.partialHierarchy = new PartialHierarchy(stored, graph);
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
