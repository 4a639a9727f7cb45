import type { GeoJSON, Position } from 'geojson';
import type { ClosureOptions } from './engine/closures.ts';
import { Engine } from './engine/engine.ts';
import { landmarksOf } from './engine/landmarks.ts';
import { type QueryGraph, queryGraphOf } from './engine/query-graph.ts';
import { invalidInput, quote } from './errors.ts';
import { networkFromGeoJSON } from './import/geojson.ts';
import { IMPORT_OPTIONS, type ImportOptions, refuseOptions } from './import/options.ts';
import { portable } from './import/portable.ts';
import { readMap } from './import/read-map.ts';
import type { ImportReport, Network } from './network/network.ts';
import type { Bounds } from './network/segment-index.ts';
import { isSameProfile, type Minimize, type ProfileOptions, resolveProfile } from './profile/profile.ts';
import { type AlternativeOptions, alternatives } from './services/alternatives/index.ts';
import { type CompareOptions, type Comparison, compare } from './services/compare/index.ts';
import { type Inspection, inspect } from './services/inspect/index.ts';
import { type IsochroneOptions, type Isochrones, isochrone } from './services/isochrone/index.ts';
import { type Loop, type LoopOptions, loop } from './services/loop/index.ts';
import { type Matrix, type MatrixOptions, matrix } from './services/matrix/index.ts';
import { type Route, type RouteOptions, route } from './services/route/index.ts';
import { type Trip, type TripOptions, trip } from './services/trip/index.ts';
import { isWayloomFile } from './storage/container.ts';
import { enginesFromBytes, enginesToBytes } from './storage/file.ts';

/** Given to a router, these hold for each request that does not say otherwise; `algorithm` for routes alone. */
type RequestDefaults = Pick<RouteOptions, 'algorithm' | 'maxSnapMeters'>;
export type RouterOptions = ProfileOptions & RequestDefaults;
export type OpenOptions = RouterOptions & ImportOptions;

/** What every kind of request takes. */
export interface RequestOptions extends ClosureOptions {
  /** Another profile, by name, for this request alone. */
  profile?: string;
  minimize?: Minimize;
}

/** Routes on one map with one profile. It is a thin front: each kind of request has a file of its own. */
export class Router {
  /** @internal */
  readonly engine: Engine;
  /** The first engine of each name and objective on this map; shared with the routers that `withProfile` makes. */
  private readonly family: Engine[];
  private readonly defaults: RequestDefaults;
  /** The engines that requests have asked for by name. */
  private readonly asked = new Map<string, Engine>();

  private constructor(network: Network, family: Engine[], options: RouterOptions, known = family) {
    const profile = resolveProfile(
      options,
      known.map((engine) => engine.profile),
    );
    this.family = family;
    this.defaults = { algorithm: options.algorithm, maxSnapMeters: options.maxSnapMeters };
    this.engine = known.find((engine) => isSameProfile(engine.profile, profile)) ?? new Engine(network, profile);
    // Compiling now reports a faulty profile where it was given, and keeps it out of the family.
    void this.engine.roads;
    if (!family.some((engine) => areNamesakes(engine, this.engine))) family.push(this.engine);
  }

  static fromGeoJSON(geojson: GeoJSON, options: OpenOptions = {}): Router {
    return Router.fromNetwork(networkFromGeoJSON(geojson, options), options);
  }

  /** Reads any map, or a `.wayloom` file, from its bytes. Those of a `.wayloom` file are used in place. */
  static async load(data: Uint8Array | ArrayBufferLike, options: OpenOptions = {}): Promise<Router> {
    if (!ArrayBuffer.isView(data) && typeof data?.byteLength !== 'number') {
      throw invalidInput(`The map is ${quote(data)}; expected its bytes. For a path, use open() from wayloom/node.`);
    }
    const bytes = ArrayBuffer.isView(data) ? data : new Uint8Array(data);
    if (isWayloomFile(bytes)) return Router.fromWayloomFile(bytes, options);
    return Router.fromNetwork(await readMap(bytes, portable, options), options);
  }

  /** @internal */
  static fromNetwork(network: Network, options: RouterOptions = {}): Router {
    return new Router(network, [], options);
  }

  /** @internal */
  static fromWayloomFile(bytes: Uint8Array, options: OpenOptions = {}): Router {
    refuseOptions(options, IMPORT_OPTIONS, 'a .wayloom file, whose import is done');
    const family = enginesFromBytes(bytes);
    return new Router(family[0].network, family, options);
  }

  /** The name of this router's profile. */
  get profile(): string {
    return this.engine.profile.name;
  }

  /** The profiles that `toBytes` stores, this router's own first. */
  get profiles(): Array<{ name: string; minimize: Minimize; isPrepared: boolean }> {
    return this.engines().map(({ profile: { name, minimize }, isPrepared }) => ({ name, minimize, isPrepared }));
  }

  get bounds(): Bounds {
    return [...this.engine.network.index.bounds];
  }

  /** What the import found and left out. */
  get report(): ImportReport {
    return this.engine.network.report;
  }

  /** What the profile could not make sense of. */
  get warnings(): readonly string[] {
    return this.engine.roads.warnings;
  }

  /** A router on the same map with another profile. Nothing is imported again. */
  withProfile(options: RouterOptions): Router {
    return new Router(this.engine.network, this.family, { ...this.defaults, ...options }, this.engines());
  }

  /** Builds the contraction hierarchy, which `auto` then uses. */
  prepare(onProgress?: (fraction: number) => void): this {
    this.engine.prepare(onProgress);
    return this;
  }

  /** Picks landmarks, with which A* stays fast under closures. */
  prepareLandmarks(): this {
    landmarksOf(this.engine);
    return this;
  }

  /** The best route through `[lon, lat]` points, in order. */
  route(points: readonly Position[], options: RouteOptions & RequestOptions = {}): Route {
    const { algorithm } = this.defaults;
    const request = algorithm && !options.algorithm ? { ...options, algorithm } : options;
    return route(this.queryGraphFor(options), points, this.withSnapLimit(request));
  }

  /** The best route between two points, then others that differ from it. */
  alternatives(points: readonly Position[], options: AlternativeOptions & RequestOptions = {}): Route[] {
    return alternatives(this.queryGraphFor(options), points, this.withSnapLimit(options));
  }

  /** Durations and distances from each source to each target. */
  matrix(sources: readonly Position[], targets = sources, options: MatrixOptions & RequestOptions = {}): Matrix {
    return matrix(this.queryGraphFor(options), sources, targets, this.withSnapLimit(options));
  }

  /** The areas within given times or distances of one or more points. */
  isochrone(points: Position | readonly Position[], options: IsochroneOptions & RequestOptions): Isochrones {
    return isochrone(this.queryGraphFor(options ?? {}), points, this.withSnapLimit(options ?? {}));
  }

  /** The best order in which to visit stops, and the route through them. */
  trip(stops: readonly Position[], options: TripOptions & RequestOptions = {}): Trip {
    return trip(this.queryGraphFor(options), stops, this.withSnapLimit(options));
  }

  /** A round trip of a given length. */
  loop(start: Position, options: LoopOptions & RequestOptions): Loop {
    return loop(this.queryGraphFor(options ?? {}), start, this.withSnapLimit(options ?? {}));
  }

  /** Runs the exact searches and the genetic algorithm on the same pairs. */
  compare(options: CompareOptions & RequestOptions = {}): Comparison {
    return compare(this.queryGraphFor(options), this.withSnapLimit(options));
  }

  /** A summary of the map, and its suspicious spots. */
  inspect(options: RequestOptions = {}): Inspection {
    return inspect(this.queryGraphFor(options));
  }

  /** A `.wayloom` file with the map and each of `profiles`. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return enginesToBytes(this.engines());
  }

  /** @internal */
  queryGraphFor(options: RequestOptions): QueryGraph {
    const { profile, minimize } = options;
    if (profile === undefined && minimize === undefined) return queryGraphOf(this.engine, options);
    const key = `${minimize} ${profile}`;
    if (typeof profile === 'object' || typeof profile === 'function') {
      throw invalidInput("A request takes a profile's name. For a profile of your own, use router.withProfile().");
    }
    if (!this.asked.has(key)) this.asked.set(key, this.withProfile({ profile, minimize }).engine);
    return queryGraphOf(this.asked.get(key) as Engine, options);
  }

  private withSnapLimit<T extends { maxSnapMeters?: number }>(options: T): T {
    const { maxSnapMeters } = this.defaults;
    return maxSnapMeters === undefined || options.maxSnapMeters !== undefined ? options : { ...options, maxSnapMeters };
  }

  /** This router's engine first, then one for each other name and objective. */
  private engines(): Engine[] {
    return [this.engine, ...this.family.filter((engine) => !areNamesakes(engine, this.engine))];
  }
}

function areNamesakes({ profile: a }: Engine, { profile: b }: Engine): boolean {
  return a.name === b.name && a.minimize === b.minimize;
}
