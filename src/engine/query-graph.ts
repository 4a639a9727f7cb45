import { Cache } from '../cache.ts';
import { edgeOf, isBackward } from '../network/directed-edge.ts';
import type { Network } from '../network/network.ts';
import { arraysOnDay, isDated } from '../profile/calendar.ts';
import { type LocalDay, localDayOf } from '../profile/conditions/local-day.ts';
import type { RoadGraphArrays } from '../profile/road-graph.ts';
import type { Area, Span } from './closures/area.ts';
import type { Engine } from './engine.ts';
import type { Notice } from './notice.ts';

/** What a request's areas to avoid do beyond closing arcs. */
export interface AvoidedAreas {
  areas: Area[];
  /** For each edge that is closed only in part, those parts. Its arcs are closed, and its own weight is not. */
  closedSpans: Map<number, Span[]>;
  notices: Notice[];
}

const NO_AREAS: AvoidedAreas = { areas: [], closedSpans: new Map(), notices: [] };

type Derivation = Partial<Pick<QueryGraph, 'open' | 'avoided' | 'usual' | 'unpruned'>>;

/** The roads as one request sees them. Requests with the same closures share one. */
export class QueryGraph {
  readonly engine: Engine;
  readonly network: Network;
  readonly arrays: RoadGraphArrays;
  /** The same roads without closures; itself if there are none. */
  readonly open: QueryGraph;
  readonly avoided: AvoidedAreas;
  /** Set where a feed or the time has changed the speeds: the roads at the profile's own. */
  readonly usual?: QueryGraph;
  /** Set if these take over from the same weights, in order to have a pruned hierarchy. */
  readonly unpruned?: QueryGraph;
  /** How many requests have looked for routes on its hierarchy. */
  routeCount = 0;
  /** What is worked out from these weights. */
  readonly cache = new Cache<QueryGraph>(this);

  constructor(engine: Engine, arrays: RoadGraphArrays, { open, avoided = NO_AREAS, usual, unpruned }: Derivation = {}) {
    this.engine = engine;
    this.network = engine.network;
    this.arrays = arrays;
    this.open = open ?? this;
    this.avoided = avoided;
    this.usual = usual;
    this.unpruned = unpruned;
  }

  get hasClosures(): boolean {
    return this.open !== this;
  }

  /** The weight of the turn that an arc begins with. No closure changes it. */
  turnWeight(arc: number): number {
    const { weight, edgeWeight, arcEdge } = this.open.arrays;
    return weight[arc] === Infinity ? Infinity : weight[arc] - edgeWeight[arcEdge[arc]];
  }

  /** The fraction of a directed edge at which travel from `fraction` runs into an avoided area; Infinity if none. */
  closedFrom(directedEdge: number, fraction: number): number {
    const { closedSpans } = this.avoided;
    const spans = closedSpans.size > 0 ? closedSpans.get(edgeOf(directedEdge)) : undefined;
    if (!spans) return Infinity;
    const ahead = spans
      .map(([from, to]) => (isBackward(directedEdge) ? [1 - to, 1 - from] : [from, to]))
      .filter(([, to]) => to >= fraction);
    return Math.min(...ahead.map(([from]) => Math.max(from, fraction)));
  }

  /** The length of a share of a directed edge. */
  metersAlong(directedEdge: number, share: number): number {
    return share * this.network.arrays.edgeMeters[edgeOf(directedEdge)];
  }

  /** The duration of a turn and of a share of the directed edge that it leads onto. */
  secondsAlong(directedEdge: number, share: number, turnSeconds: number): number {
    return turnSeconds + share * this.arrays.edgeSeconds[directedEdge];
  }

  arcMeters(arc: number): number {
    return this.metersAlong(this.arrays.arcEdge[arc], 1);
  }

  arcSeconds(arc: number): number {
    return this.secondsAlong(this.arrays.arcEdge[arc], 1, this.arrays.arcTurnSeconds[arc]);
  }
}

/** The map's local day; undefined if nothing in the roads depends on it. */
export function todayOf({ network, roads }: Engine): LocalDay | undefined {
  return isDated(roads) ? localDayOf(new Date(), network.place.timeZone) : undefined;
}

const makeCompiled = (engine: Engine): QueryGraph => new QueryGraph(engine, engine.roads.arrays);

/** The roads as compiled, which no day is more open than. */
export const compiledRoadsOf = (engine: Engine): QueryGraph => engine.cache.get(makeCompiled);

const latestDay = (): { day?: LocalDay; queryGraph?: QueryGraph } => ({});

/** The engine's roads today, with no closures. */
export function openRoadsOf(engine: Engine): QueryGraph {
  const { network, roads } = engine;
  const latest = engine.cache.get(latestDay);
  const day = todayOf(engine);
  if (!latest.queryGraph || latest.day !== day) {
    latest.queryGraph = new QueryGraph(engine, day === undefined ? roads.arrays : arraysOnDay(network, roads, day));
    latest.day = day;
  }
  return latest.queryGraph;
}
