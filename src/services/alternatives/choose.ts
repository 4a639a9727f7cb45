// Picks alternatives among the cheapest routes through single vertices. The vertices that give one and the same route
// form its plateau, the stretch on which it is the best way both from the start and to the end. A real alternative
// has a long plateau; a turn round a block has next to none.

import type { Engine } from '../../engine/engine.ts';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { MinHeap } from '../../graph/heap.ts';
import { Labels } from '../../graph/labels.ts';
import type { Path } from '../../graph/path.ts';
import type { Finder } from '../../itinerary/finder.ts';
import type { Itinerary } from '../../itinerary/itinerary.ts';
import { edgeSpansOf, type Leg, legAlong, totalsOf } from '../../itinerary/leg.ts';
import { reverseOf } from '../../network/directed-edge.ts';
import { type Approach, approachesTo, type Departure, departuresFrom } from '../../snap/terminals.ts';
import { pathThrough, treesByDijkstra, treesByHierarchy, type Via, viasIn } from './vias.ts';

export interface Rules {
  maxRoutes: number;
  maxExtra: number;
  maxShared: number;
}

/** Every stretch of an alternative up to this share of the best route's cost is itself a cheapest way. */
const DIRECT_SHARE = 0.2;
const TRIES_PER_ROUTE = 20;

/** The best leg of a two-point itinerary, then its alternatives, cheapest first. */
export function chooseLegs(
  queryGraph: QueryGraph,
  { snaps, legs: [best], finder }: Itinerary<Finder>,
  rules: Rules,
): Leg[] {
  const sources = departuresFrom(queryGraph, snaps[0]);
  const targets = approachesTo(queryGraph, snaps[1]);
  const { minimize } = queryGraph.engine.profile;
  const measure = minimize === 'time' ? 'seconds' : 'meters';
  // Penalties, such as the one for ending on a private road, must not buy a longer way round.
  const roadCost = edgeSpansOf(queryGraph, best).reduce(
    (sum, { directedEdge, from, to }) => sum + (to - from) * queryGraph.arrays.edgeWeight[directedEdge],
    0,
  );
  const bareCost = Math.min(best.cost, 2 * roadCost);
  const limit = best.cost + rules.maxExtra * bareCost;
  const directCost = DIRECT_SHARE * bareCost;
  const trees = (finder.algorithm === 'hierarchy' ? treesByHierarchy : treesByDijkstra)(
    queryGraph,
    sources,
    targets,
    limit,
  );
  const [, vias] = splitBy(queryGraph, best, viasIn(queryGraph, trees, { sources, targets }, limit, directCost));
  const bestReturns = returnsOf(queryGraph, best);

  let chosen = [best];
  let tries = TRIES_PER_ROUTE * rules.maxRoutes;
  for (let plateau of plateausOf(vias)) {
    // Routes of exactly equal cost, as on a grid, land in one group.
    while (plateau.length > 0) {
      if (chosen.length >= rules.maxRoutes || tries-- === 0) return chosen;
      const path = pathThrough(trees, plateau[plateau.length >> 1]);
      const leg = legAlong(queryGraph, { ...path, arcs: [...path.arcs] }, sources, targets);
      const [own, rest] = splitBy(queryGraph, leg, plateau);
      plateau = rest;
      const together = [best, ...[...chosen.slice(1), leg].sort((a, b) => a.cost - b.cost)];
      if (
        leg[measure] <= (1 + rules.maxExtra) * best[measure] &&
        differEnough(queryGraph, together, rules.maxShared) &&
        returnsOf(queryGraph, leg) <= bestReturns &&
        isDirect(queryGraph, finder, path, sources, targets, own, directCost)
      ) {
        chosen = together;
      }
    }
  }
  return chosen;
}

const makeMarks = ({ network, roads }: Engine): Labels =>
  new Labels(Math.max(roads.graph.vertexCount, 2 * network.edgeCount, network.junctionCount));

/** An empty set of vertices, junctions or directed edges, which is quicker than a `Set`. The next call empties it. */
function marksOf({ engine }: QueryGraph): Labels {
  const marks = engine.cache.get(makeMarks);
  marks.reset();
  return marks;
}

/** The vias that a leg passes, and the others. */
function splitBy(queryGraph: QueryGraph, { departure, arcs }: Leg, vias: Via[]): [Via[], Via[]] {
  const { head, arcEdge } = queryGraph.arrays;
  const passed = marksOf(queryGraph);
  for (const arc of arcs) passed.settle(head[arc]);
  const parts: [Via[], Via[]] = [[], []];
  for (const via of vias) {
    const { vertex, road } = via;
    const isPassed = road
      ? road.directedEdge === departure?.directedEdge || arcs.some((arc) => arcEdge[arc] === road.directedEdge)
      : vertex === departure?.vertex || passed.isSettled(vertex);
    parts[isPassed ? 0 : 1].push(via);
  }
  return parts;
}

interface Plateau {
  vias: Via[];
  begin: number;
  end: number;
  cost: number;
}

const meritOf = ({ begin, end, cost }: Plateau): number => end - begin - cost / 4;

/** The vias grouped by the cost of their route, the most promising group first. Each is sorted along its route. */
function* plateausOf(vias: Via[]): Generator<Via[]> {
  const byCost = new Map<number, Plateau>();
  for (const via of vias) {
    const { begin, end, cost } = via;
    const plateau = byCost.get(cost);
    if (!plateau) byCost.set(cost, { vias: [via], begin, end, cost });
    else {
      plateau.vias.push(via);
      plateau.begin = Math.min(plateau.begin, begin);
      plateau.end = Math.max(plateau.end, end);
    }
  }
  // Few of the groups are ever tried, so a heap spares sorting the rest.
  const plateaus = [...byCost.values()];
  const heap = new MinHeap();
  for (let i = 0; i < plateaus.length; i++) heap.push(i, -meritOf(plateaus[i]));
  while (heap.leastKey() < Infinity) yield plateaus[heap.pop()].vias.sort((a, b) => a.begin - b.begin || a.end - b.end);
}

/** Whether each leg shares at most `maxShared` with those before it, by length and by duration. */
function differEnough(queryGraph: QueryGraph, legs: Leg[], maxShared: number): boolean {
  const used = marksOf(queryGraph);
  return legs.every((leg) => {
    const spans = edgeSpansOf(queryGraph, leg);
    const { meters, seconds } = totalsOf(
      queryGraph,
      spans.filter(({ directedEdge }) => used.isSettled(directedEdge)),
    );
    // Two legs that leave the middle of an edge in opposite directions share none of it.
    for (const { directedEdge, from, to } of spans) {
      used.settle(directedEdge);
      if (to - from === 1) used.settle(reverseOf(directedEdge));
    }
    return (
      meters <= maxShared * Math.min(leg.meters, legs[0].meters) &&
      seconds <= maxShared * Math.min(leg.seconds, legs[0].seconds)
    );
  });
}

/** How often a leg comes back to a junction, or to the edge it began on. Turn bans can force this on any route. */
function returnsOf(queryGraph: QueryGraph, { departure, arcs }: Leg): number {
  const { arcEdge } = queryGraph.arrays;
  const { origin } = queryGraph.network.arrays;
  const passed = marksOf(queryGraph);
  const [first, last] = [departure?.directedEdge, arcEdge[arcs[arcs.length - 1]]];
  let count = 0;
  for (const arc of arcs) {
    const directedEdge = arcEdge[arc];
    if (passed.isSettled(origin[directedEdge])) count++;
    if (reverseOf(directedEdge) === first || reverseOf(directedEdge) === last) count++;
    passed.settle(origin[directedEdge]);
  }
  return count;
}

/**
 * Whether no stretch of `path` that costs up to `directCost` has a cheaper way. Such a stretch would have to hold the whole
 * plateau, so one search over the window around the plateau decides.
 */
function isDirect(
  { arrays }: QueryGraph,
  finder: Finder,
  path: Path,
  sources: Departure[],
  targets: Approach[],
  plateau: Via[],
  directCost: number,
): boolean {
  const windowStart = plateau[plateau.length - 1].end - directCost;
  const windowEnd = plateau[0].begin + directCost;
  if (windowStart >= plateau[0].begin) return true;
  const stations = [{ vertex: sources[path.source].vertex, cost: sources[path.source].cost }];
  for (const arc of path.arcs) {
    stations.push({ vertex: arrays.head[arc], cost: stations[stations.length - 1].cost + arrays.weight[arc] });
  }
  const from = stations.findLast(({ cost }) => cost <= windowStart);
  const to = stations.find(({ cost }) => cost >= windowEnd);
  const ends = to ? [{ vertex: to.vertex, cost: path.cost - to.cost }] : targets;
  const cheapest = finder.find(from ? [from] : sources, ends, path.cost);
  return !cheapest || cheapest.cost >= path.cost;
}
