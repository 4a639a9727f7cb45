// How far along each road one gets from, or towards, a set of points.

import type { Span } from '../../engine/closures/area.ts';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { NO_PARENT } from '../../graph/labels.ts';
import { edgeOf, isBackward, reverseOf } from '../../network/directed-edge.ts';
import { penaltiesAt, penaltyWeight } from '../../profile/penalties.ts';
import { TIMED, TIMED_WEIGHT_FACTOR, WEIGHT_SCALE } from '../../profile/road-graph.ts';
import { DONE, ShortestPathTree } from '../../search/shortest-path-tree.ts';
import type { Snap } from '../../snap/snap.ts';
import { approachesTo, departuresFrom } from '../../snap/terminals.ts';

export type Measure = 'seconds' | 'meters';

/** From `fraction` of a directed edge to `end`, the time or distance rises evenly from `value`. */
export interface Ramp {
  /** Directed away from the points, which is against the traffic when the question is how to get to them. */
  directedEdge: number;
  fraction: number;
  /** 1, unless an avoided area comes first. */
  end: number;
  value: number;
  /** The rise over the whole edge. */
  rise: number;
  /** The index of the point that it stems from. */
  point: number;
}

/** Every ramp that starts within `limit`. The values are those of the best routes, as a matrix would report them. */
export function rampsWithin(
  queryGraph: QueryGraph,
  snaps: Snap[],
  isOutward: boolean,
  measure: Measure,
  limit: number,
): Ramp[] {
  const { engine, network, arrays } = queryGraph;
  const { firstArc, arcEdge, arcTurnSeconds, edgeWeight, edgeEntryVertex, junction } = arrays;
  const { exits, junctionFirstExit, edgeMeters } = network.arrays;
  const { graph } = engine.roads;
  const riseOf = (directedEdge: number): number =>
    measure === 'seconds' ? arrays.edgeSeconds[directedEdge] : edgeMeters[edgeOf(directedEdge)];
  const turnOf = (arc: number): number => (measure === 'seconds' ? arcTurnSeconds[arc] : 0);
  const isMinimized = (measure === 'seconds') === (engine.profile.minimize === 'time');
  const weight = isMinimized ? arrays.weight : queryGraph.cache.get(weightsByOtherMeasure);
  const roots = snaps.flatMap((snap, point) =>
    (isOutward ? departuresFrom(queryGraph, snap) : approachesTo(queryGraph, snap))
      .filter(({ cost }) => cost < Infinity)
      .map((root) => ({
        vertex: root.vertex,
        cost: isMinimized ? root.cost : Math.ceil(root[measure] * WEIGHT_SCALE),
        value: root[measure],
        point,
      })),
  );

  // The cheapest root at a vertex comes last, and so stays.
  const rootAt = new Map(roots.toSorted((a, b) => b.cost - a.cost).map((root) => [root.vertex, root]));
  const [valueAt, pointAt] = [new Float64Array(graph.vertexCount), new Uint32Array(graph.vertexCount)];
  const ramps = new Map<number, Ramp>();
  const bestCost = new Float64Array(edgeWeight.length).fill(Infinity);
  // Penalties can put a road that is within the limit far down the queue, so the tree ends only past them all.
  let horizon = roots.reduce((most, { cost }) => Math.max(most, cost), 0);
  const rampAlong = (travelled: number, from: number, value: number, point: number): Ramp => {
    const directedEdge = isOutward ? travelled : reverseOf(travelled);
    const fraction = isOutward ? from : 1 - from;
    const end = Math.min(1, queryGraph.closedFrom(directedEdge, fraction));
    return { directedEdge, fraction, end, value, rise: riseOf(travelled), point };
  };
  const offer = (directedEdge: number, cost: number, value: number, point: number): void => {
    if (cost >= bestCost[directedEdge]) return;
    bestCost[directedEdge] = cost;
    if (value > limit) ramps.delete(directedEdge);
    else ramps.set(directedEdge, rampAlong(directedEdge, isOutward ? 0 : 1, value, point));
  };
  const { first, members } = isOutward ? { first: firstArc, members: undefined } : graph.incoming;
  const tree = ShortestPathTree.of(graph, isOutward ? 'outward' : 'inward');
  tree.start(roots, weight);
  for (let vertex = tree.next(horizon); vertex !== DONE; vertex = tree.next(horizon)) {
    const cost = tree.costOf(vertex);
    const treeArc = tree.arcAt(vertex);
    const root = treeArc === NO_PARENT ? rootAt.get(vertex) : undefined;
    const value = root?.value ?? valueAt[tree.near[treeArc]] + turnOf(treeArc) + riseOf(arcEdge[treeArc]);
    const point = root?.point ?? pointAt[tree.near[treeArc]];
    valueAt[vertex] = value;
    pointAt[vertex] = point;
    for (let at = first[vertex]; at < first[vertex + 1]; at++) {
      const arc = members ? members[at] : at;
      if (weight[arc] === Infinity) {
        // An edge that is closed in part can be entered all the same.
        const entry = isOutward ? queryGraph.turnWeight(arc) + edgeWeight[arcEdge[arc]] : Infinity;
        offer(arcEdge[arc], cost + entry, value + turnOf(arc), point);
        continue;
      }
      if (value <= limit) horizon = Math.max(horizon, cost + weight[arc]);
      if (isOutward) offer(arcEdge[arc], cost + weight[arc], value + turnOf(arc), point);
    }
    if (isOutward) continue;
    for (let at = junctionFirstExit[junction[vertex]]; at < junctionFirstExit[junction[vertex] + 1]; at++) {
      const directedEdge = reverseOf(exits[at]);
      if (edgeWeight[directedEdge] < Infinity && edgeEntryVertex[directedEdge] === vertex)
        offer(directedEdge, cost, value, point);
    }
  }

  const firstRamps = snaps.flatMap(({ edgePositions }, point) =>
    edgePositions.map(({ directedEdge, fraction }) => rampAlong(directedEdge, fraction, 0, point)),
  );
  return [...firstRamps, ...ramps.values()];
}

/** Weights by the measure that the profile does not minimise. Private and timed roads stay shut to through traffic. */
function weightsByOtherMeasure(queryGraph: QueryGraph): Float64Array {
  const { engine, open, arrays } = queryGraph;
  const minimize = engine.profile.minimize === 'time' ? 'distance' : 'time';
  return arrays.weight.map((own, arc) => {
    if (own === Infinity) return own;
    const amount = minimize === 'distance' ? queryGraph.arcMeters(arc) : queryGraph.arcSeconds(arc);
    const factor = arrays.edgeFlags[arrays.arcEdge[arc]] & TIMED ? TIMED_WEIGHT_FACTOR : 1;
    const penalty = penaltyWeight(penaltiesAt(engine.roads, open.arrays, arc), minimize);
    return Math.ceil(factor * amount * WEIGHT_SCALE) + penalty;
  });
}

/** For each edge that is reached, its parts within `limit`: in order, and apart from each other. */
export function spansWithin(ramps: readonly Ramp[], limit: number): Map<number, Span[]> {
  const byEdge = new Map<number, Span[]>();
  for (const { directedEdge, fraction, end: last, value, rise } of ramps) {
    if (value > limit || fraction === 1) continue;
    const end = rise > 0 ? Math.min(last, fraction + (limit - value) / rise) : last;
    const span: Span = isBackward(directedEdge) ? [1 - end, 1 - fraction] : [fraction, end];
    const spans = [span];
    for (const other of byEdge.get(edgeOf(directedEdge)) ?? []) {
      // The two ramps that leave a point meet there, up to rounding.
      if (other[0] > span[1] + 1e-12 || other[1] < span[0] - 1e-12) spans.push(other);
      else [span[0], span[1]] = [Math.min(span[0], other[0]), Math.max(span[1], other[1])];
    }
    byEdge.set(edgeOf(directedEdge), spans.length > 1 ? spans.sort((a, b) => a[0] - b[0]) : spans);
  }
  return byEdge;
}
