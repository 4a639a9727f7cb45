// Which roads a request sees: the compiled graph under the day or the time, a feed's speeds, and its own closures.
import type { OptionsOf } from '../options.ts';
import { dateTime } from '../traffic/clock.ts';
import { FeedFactors, withFactors } from '../traffic/factors.ts';
import type { Speeds } from '../traffic/speeds.ts';
import { type ClosureOptions, underClosures } from './closures/index.ts';
import type { Engine } from './engine.ts';
import { Journey } from './journey.ts';
import { openRoadsOf, QueryGraph } from './query-graph.ts';
import { Timetable } from './timetable.ts';

export const TIME_OPTIONS = {
  /** The map's local time, unless it has an offset. */
  departAt: dateTime({
    help: "when to leave, such as 2027-03-01T08:00, in the map's time",
    argument: 'time',
    parameter: 'depart_at',
  }),
};
type RoadOptions = ClosureOptions & OptionsOf<typeof TIME_OPTIONS>;

/** Pruning a hierarchy takes about as long as it saves on one route for every so many vertices. */
const VERTICES_PER_ROUTE = 16;
const FEWEST_ROUTES = 1000;

/** With `departAt`, these are the roads as they are at that time. */
export function queryGraphOf(engine: Engine, options: RoadOptions = {}, speeds?: Speeds): QueryGraph {
  return journeyOf(engine, options, speeds)?.atDeparture() ?? underClosures(roadsAtSpeeds(engine, speeds), options);
}

/** For requests that follow the clock; undefined without `departAt`. */
export function journeyOf(engine: Engine, options: RoadOptions, speeds?: Speeds): Journey | undefined {
  return options.departAt === undefined
    ? undefined
    : new Journey(Timetable.of(engine, speeds), options.departAt, options);
}

const byFeed = (): WeakMap<Speeds, QueryGraph> => new WeakMap();

/** Today's roads at a feed's speeds. Their hierarchy is pruned once that has come to pay, or if `isForLongUse`. */
export function roadsAtSpeeds(engine: Engine, speeds: Speeds | undefined, isForLongUse = false): QueryGraph {
  const usual = openRoadsOf(engine);
  if (!speeds) return usual;
  const known = usual.cache.get(byFeed);
  let queryGraph = known.get(speeds) ?? withSpeeds(usual, speeds);
  const routesWorthPruning = Math.max(FEWEST_ROUTES, engine.roads.graph.vertexCount / VERTICES_PER_ROUTE);
  // A new QueryGraph, so that no request in progress sees its hierarchy change.
  if (!queryGraph.unpruned && (isForLongUse || queryGraph.routeCount >= routesWorthPruning))
    queryGraph = new QueryGraph(engine, queryGraph.arrays, { usual, unpruned: queryGraph });
  known.set(speeds, queryGraph);
  return queryGraph;
}

function withSpeeds(usual: QueryGraph, speeds: Speeds): QueryGraph {
  const { engine, network, arrays } = usual;
  const feed = new FeedFactors(network, engine.profile, speeds);
  const factorOf = (directedEdge: number): number => feed.factorOf(directedEdge, arrays.edgeSeconds[directedEdge]);
  const repriced = withFactors(network, arrays, engine.profile.minimize, feed.edges(), factorOf);
  return new QueryGraph(engine, repriced, { usual });
}
