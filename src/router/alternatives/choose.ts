// Picks alternatives among the cheapest routes through single vertices. The vertices that give one and the same route
// form its plateau, the stretch on which it is the best way both from the start and to the end. A real alternative
// has a long plateau; a turn round a block has next to none.
import type { Path } from '../../graph/path.ts';
import type { Finder } from '../finder.ts';
import type { Itinerary } from '../itinerary.ts';
import { type Leg, legAlong, stretchesOf } from '../legs.ts';
import { type Approach, approachesTo, type Departure, departuresFrom } from '../terminals.ts';
import type { Terrain } from '../terrain.ts';
import { pathThrough, treesByHierarchy, treesBySweeps, type Via, viasIn } from './vias.ts';

export interface Rules {
  maxRoutes: number;
  maxExtra: number;
  maxShared: number;
}

/** Every stretch of an alternative up to this share of the best route's cost is itself a cheapest way. */
const DIRECT_SHARE = 0.2;
const TRIES_PER_ROUTE = 20;

/** The best leg of a two-point itinerary, then its alternatives, cheapest first. */
export function chooseLegs(terrain: Terrain, finder: Finder, { snaps, legs: [best] }: Itinerary, rules: Rules): Leg[] {
  const sources = departuresFrom(terrain, snaps[0]);
  const targets = approachesTo(terrain, snaps[1]);
  const { minimize } = terrain.engine.profile;
  const measure = minimize === 'time' ? 'seconds' : 'meters';
  // Penalties, such as the one for ending on a private road, must not buy a longer way round.
  const roadCost = stretchesOf(terrain, best).reduce(
    (sum, { edge, from, to }) => sum + (to - from) * terrain.arrays.edgeWeight[edge],
    0,
  );
  const bareCost = Math.min(best.cost, 2 * roadCost);
  const limit = best.cost + rules.maxExtra * bareCost;
  const span = DIRECT_SHARE * bareCost;
  const trees = (finder.algorithm === 'hierarchy' ? treesByHierarchy : treesBySweeps)(terrain, sources, targets, limit);
  const isOnBest = passedBy(terrain, best);
  const vias = viasIn(terrain, trees, { sources, targets }, limit, span).filter((via) => !isOnBest(via));

  let chosen = [best];
  let tries = TRIES_PER_ROUTE * rules.maxRoutes;
  for (let plateau of plateausOf(vias)) {
    // Routes of exactly equal cost, as on a grid, land in one group.
    while (plateau.length > 0) {
      if (chosen.length >= rules.maxRoutes || tries-- === 0) return chosen;
      const path = pathThrough(trees, plateau[plateau.length >> 1]);
      const leg = legAlong(terrain, { ...path, arcs: [...path.arcs] }, sources, targets);
      const isOnPath = passedBy(terrain, leg);
      const own = plateau.filter(isOnPath);
      plateau = plateau.filter((via) => !isOnPath(via));
      const together = [best, ...[...chosen.slice(1), leg].sort((a, b) => a.cost - b.cost)];
      if (
        leg[measure] <= (1 + rules.maxExtra) * best[measure] &&
        differEnough(terrain, together, rules.maxShared) &&
        returnsOf(terrain, leg) <= returnsOf(terrain, best) &&
        isDirect(terrain, finder, path, sources, targets, own, span)
      ) {
        chosen = together;
      }
    }
  }
  return chosen;
}

function passedBy({ arrays }: Terrain, { departure, arcs }: Leg): (via: Via) => boolean {
  const vertices = new Set(arcs.map((arc) => arrays.head[arc]));
  return ({ vertex, road }) =>
    road
      ? road.edge === departure?.edge || arcs.some((arc) => arrays.arcEdge[arc] === road.edge)
      : vertex === departure?.vertex || vertices.has(vertex);
}

/** The vias grouped by the cost of their route, the most promising group first. Each is sorted along its route. */
function plateausOf(vias: Via[]): Via[][] {
  vias.sort((a, b) => a.cost - b.cost || a.begin - b.begin || a.end - b.end);
  const plateaus: Via[][] = [];
  for (const [i, via] of vias.entries()) {
    if (via.cost === vias[i - 1]?.cost) plateaus[plateaus.length - 1].push(via);
    else plateaus.push([via]);
  }
  const merit = (plateau: Via[]): number => plateau[plateau.length - 1].end - plateau[0].begin - plateau[0].cost / 4;
  return plateaus.sort((a, b) => merit(b) - merit(a));
}

/** Whether each leg shares at most `maxShared` with those before it, by length and by duration. */
function differEnough(terrain: Terrain, legs: Leg[], maxShared: number): boolean {
  const { edgeMeters } = terrain.network.arrays;
  const used = new Set<number>();
  return legs.every((leg) => {
    const stretches = stretchesOf(terrain, leg);
    let [meters, seconds] = [0, 0];
    for (const { edge, from, to, turnSeconds } of stretches) {
      if (!used.has(edge)) continue;
      meters += (to - from) * edgeMeters[edge >> 1];
      seconds += (to - from) * terrain.arrays.edgeSeconds[edge] + turnSeconds;
    }
    // Two legs that leave the middle of an edge in opposite directions share none of it.
    for (const { edge, from, to } of stretches) used.add(edge).add(to - from === 1 ? edge ^ 1 : edge);
    return (
      meters <= maxShared * Math.min(leg.meters, legs[0].meters) &&
      seconds <= maxShared * Math.min(leg.seconds, legs[0].seconds)
    );
  });
}

/** How often a leg comes back to a junction, or to the edge it began on. Turn bans can force this on any route. */
function returnsOf({ network, arrays }: Terrain, { departure, arcs }: Leg): number {
  const edges = arcs.map((arc) => arrays.arcEdge[arc]);
  const junctions = new Set(edges.map((edge) => network.arrays.origin[edge]));
  const ends = [departure?.edge ?? -1, edges[edges.length - 1]];
  return edges.length - junctions.size + edges.filter((edge) => ends.includes(edge ^ 1)).length;
}

/**
 * Whether no stretch of `path` that costs up to `span` has a cheaper way. Such a stretch would have to hold the whole
 * plateau, so one search over the window around the plateau decides.
 */
function isDirect(
  { arrays }: Terrain,
  finder: Finder,
  path: Path,
  sources: Departure[],
  targets: Approach[],
  plateau: Via[],
  span: number,
): boolean {
  const windowStart = plateau[plateau.length - 1].end - span;
  const windowEnd = plateau[0].begin + span;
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
