// How far along each road one gets from a set of points, by the clock.
import type { Journey } from '../../engine/journey.ts';
import { NO_PARENT } from '../../graph/labels.ts';
import { cheapestTerminalAt } from '../../graph/path.ts';
import { penaltyWeight } from '../../profile/penalties.ts';
import { WEIGHT_SCALE } from '../../profile/road-graph.ts';
import { DONE } from '../../search/shortest-path-tree.ts';
import { TimeDependentSearch, type TimedCosts } from '../../search/time-dependent.ts';
import type { Snap } from '../../snap/snap.ts';
import { departuresFrom } from '../../snap/terminals.ts';
import type { Measure, Ramp } from './reach.ts';

/** As `rampsWithin`, outward. */
export function timedRampsWithin(journey: Journey, snaps: Snap[], measure: Measure, limit: number): Ramp[] {
  const { queryGraph } = journey;
  const { profile, roads } = queryGraph.engine;
  const { firstArc, arcEdge, arcTurnSeconds, edgeWeight } = queryGraph.arrays;
  const isBySeconds = measure === 'seconds';
  const isMinimized = isBySeconds === (profile.minimize === 'time');
  const costs = isMinimized ? journey : costsByOtherMeasure(journey, measure);
  const rampAlong = (directedEdge: number, fraction: number, seconds: number, value: number, point: number): Ramp => {
    const end = Math.min(1, queryGraph.closedFrom(directedEdge, fraction));
    const rise = isBySeconds ? seconds : queryGraph.metersAlong(directedEdge, 1);
    return { directedEdge, fraction, end, value, rise, point };
  };

  const firstRamps: Ramp[] = [];
  const roots = snaps.flatMap((snap, point) =>
    departuresFrom(queryGraph, snap).flatMap(({ directedEdge, fraction, vertex, cost, meters }) => {
      const crossing = journey.cross(directedEdge, 1 - fraction, 0);
      if (crossing.edgeWeight === Infinity) return [];
      firstRamps.push(rampAlong(directedEdge, fraction, crossing.edgeSeconds, 0, point));
      const time = (1 - fraction) * crossing.edgeSeconds;
      const weight = isMinimized ? (1 - fraction) * crossing.edgeWeight : (isBySeconds ? time : meters) * WEIGHT_SCALE;
      return cost < Infinity ? [{ vertex, cost: Math.ceil(weight), time, meters, point }] : [];
    }),
  );

  const { vertexCount, tail } = roads.graph;
  const [metersAt, pointAt] = [new Float64Array(vertexCount), new Uint32Array(vertexCount)];
  const ramps = new Map<number, Ramp>();
  const bestCost = new Float64Array(edgeWeight.length).fill(Infinity);
  // Penalties can put a road that is within the limit far down the queue, so the search ends only past them all.
  let horizon = roots.reduce((most, { cost }) => Math.max(most, cost), 0);
  const search = TimeDependentSearch.of(roads.graph);
  const next = search.start(roots, costs);
  for (let vertex = next(horizon + 1); vertex !== DONE; vertex = next(horizon + 1)) {
    const [cost, time, treeArc] = [search.costOf(vertex), search.timeOf(vertex), search.arcAt(vertex)];
    const root = treeArc === NO_PARENT ? roots[cheapestTerminalAt(roots, vertex)] : undefined;
    metersAt[vertex] = root?.meters ?? metersAt[tail[treeArc]] + queryGraph.arcMeters(treeArc);
    pointAt[vertex] = root?.point ?? pointAt[tail[treeArc]];
    for (let arc = firstArc[vertex]; arc < firstArc[vertex + 1]; arc++) {
      const directedEdge = arcEdge[arc];
      const entry = time + arcTurnSeconds[arc];
      const value = isBySeconds ? entry : metersAt[vertex];
      let weight = costs.weightOf(arc, time);
      if (value <= limit && weight < Infinity) horizon = Math.max(horizon, cost + weight);
      const crossing = journey.cross(directedEdge, 1, entry);
      // An edge that is closed in part can be entered all the same.
      if (weight === Infinity) weight = journey.turnWeight(arc, entry) + crossing.edgeWeight;
      if (cost + weight >= bestCost[directedEdge]) continue;
      bestCost[directedEdge] = cost + weight;
      if (value > limit) ramps.delete(directedEdge);
      else ramps.set(directedEdge, rampAlong(directedEdge, 0, crossing.edgeSeconds, value, pointAt[vertex]));
    }
  }
  return [...firstRamps, ...ramps.values()];
}

/** By the measure that the profile does not minimise, with the same penalties. */
function costsByOtherMeasure(journey: Journey, measure: Measure): TimedCosts {
  const { queryGraph } = journey;
  return {
    get seconds() {
      return journey.seconds;
    },
    weightOf(arc, time) {
      if (journey.weightOf(arc, time) === Infinity) return Infinity;
      const penalties = journey.penaltiesOf(arc, time + queryGraph.arrays.arcTurnSeconds[arc]) ?? 0;
      const amount = measure === 'seconds' ? journey.seconds : queryGraph.arcMeters(arc);
      return Math.ceil(amount * WEIGHT_SCALE) + penaltyWeight(penalties, measure === 'seconds' ? 'time' : 'distance');
    },
  };
}
