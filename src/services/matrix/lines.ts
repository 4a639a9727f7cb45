// One line of a matrix at a time: the totals between one point and each of a fixed list of others.

import { arcTotalsOf, hierarchyOf } from '../../engine/hierarchies.ts';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { BACKWARD, FORWARD } from '../../hierarchy/hierarchy.ts';
import { Buckets } from '../../hierarchy/matrix/buckets.ts';
import type { MeasuredTerminal, TotalsVector } from '../../hierarchy/matrix/totals.ts';
import { edgeOf } from '../../network/directed-edge.ts';
import { DONE, ShortestPathTree } from '../../search/shortest-path-tree.ts';
import { isSamePlace, type Snap } from '../../snap/snap.ts';
import {
  type Approach,
  approachesTo,
  type Departure,
  departuresFrom,
  type Totals,
  totalsAlongEdge,
} from '../../snap/terminals.ts';

/** A snapped point; or, with terminals of its own, one way of passing it. */
export interface Endpoint extends Snap {
  departures?: Departure[];
  approaches?: Approach[];
}

export type MatrixMethod = 'hierarchy' | 'dijkstra';
type Search = (terminals: readonly MeasuredTerminal[], line: TotalsVector) => void;

const bucketsOf = (queryGraph: QueryGraph): Buckets => new Buckets(hierarchyOf(queryGraph), arcTotalsOf(queryGraph));

/**
 * Returns a function that writes a point's line: its row if `isRow`, with `others` as the targets, or else its column.
 * Lengths and durations hold only where the cost is finite. A point that did not snap is undefined.
 */
export function lineFinder(
  queryGraph: QueryGraph,
  method: MatrixMethod,
  isRow: boolean,
  others: ReadonlyArray<Endpoint | undefined>,
): (snap: Endpoint, line: TotalsVector) => void {
  const departuresOf = (end: Endpoint): Departure[] => end.departures ?? departuresFrom(queryGraph, end);
  const approachesOf = (end: Endpoint): Approach[] => end.approaches ?? approachesTo(queryGraph, end);
  const ends = others.map((other) => (other ? (isRow ? approachesOf : departuresOf)(other) : []));
  const search = (method === 'hierarchy' ? bucketSearch : treeSearch)(queryGraph, isRow, ends);
  const edgesOf = (end: Endpoint | undefined): Set<number> =>
    new Set(end?.edgePositions.concat(end.departures ?? []).map(({ directedEdge }) => edgeOf(directedEdge)));
  const othersOnEdge = new Map<number, number[]>();
  others.forEach((other, index) => {
    for (const edge of edgesOf(other)) {
      if (othersOnEdge.has(edge)) othersOnEdge.get(edge)?.push(index);
      else othersOnEdge.set(edge, [index]);
    }
  });

  return (snap, line) => {
    search((isRow ? departuresOf : approachesOf)(snap), line);
    // No search sees the way between two points on one edge.
    for (const edge of edgesOf(snap)) {
      for (const index of othersOnEdge.get(edge) ?? []) {
        const other = others[index] as Endpoint;
        for (const from of departuresOf(isRow ? snap : other)) {
          for (const edgePosition of (isRow ? other : snap).edgePositions)
            offer(line, index, totalsAlongEdge(queryGraph, from, edgePosition));
        }
        if (isSamePlace(snap, other)) offer(line, index, { cost: 0, meters: 0, seconds: 0 });
      }
    }
  };
}

function offer(line: TotalsVector, index: number, totals: Totals | undefined): void {
  if (!totals || totals.cost > line.cost[index]) return;
  line.cost[index] = totals.cost;
  line.meters[index] = totals.meters;
  line.seconds[index] = totals.seconds;
}

function bucketSearch({ cache }: QueryGraph, isRow: boolean, ends: MeasuredTerminal[][]): Search {
  const buckets = cache.get(bucketsOf);
  buckets.fill(isRow ? BACKWARD : FORWARD, ends);
  return (terminals, line) => buckets.read(terminals, line);
}

function treeSearch(queryGraph: QueryGraph, isRow: boolean, ends: MeasuredTerminal[][]): Search {
  const { graph } = queryGraph.engine.roads;
  const { weight } = queryGraph.arrays;
  const tree = ShortestPathTree.of(graph, isRow ? 'outward' : 'inward');
  return (terminals, line) => {
    tree.start(terminals, weight);
    ends.forEach((choices, index) => {
      let best: MeasuredTerminal | undefined;
      let cost = Infinity;
      // The tree grows only as far as this point needs, and what is there already serves the next.
      for (let vertex = 0; vertex !== DONE; vertex = growToAny(tree, choices, cost)) {
        for (const choice of choices) {
          if (tree.costOf(choice.vertex) + choice.cost >= cost) continue;
          cost = tree.costOf(choice.vertex) + choice.cost;
          best = choice;
        }
      }
      line.cost[index] = cost;
      if (!best) return;
      const arcs: number[] = [];
      const root = terminals[tree.trace(best.vertex, arcs)];
      line.meters[index] = root.meters + best.meters;
      line.seconds[index] = root.seconds + best.seconds;
      for (const arc of arcs) {
        line.meters[index] += queryGraph.arcMeters(arc);
        line.seconds[index] += queryGraph.arcSeconds(arc);
      }
    });
  };
}

/** Settles vertices up to the next of `choices` that could still cost less than `cost`. */
function growToAny(tree: ShortestPathTree, choices: readonly MeasuredTerminal[], cost: number): number {
  const open = choices.filter(({ vertex }) => tree.costOf(vertex) === Infinity);
  if (open.length === 0) return DONE;
  const vertices = open.map(({ vertex }) => vertex);
  const limit = cost - Math.min(...open.map((choice) => choice.cost));
  let vertex = tree.next(limit);
  while (vertex !== DONE && !vertices.includes(vertex)) vertex = tree.next(limit);
  return vertex;
}
