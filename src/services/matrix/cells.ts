import Flatbush from 'flatbush';
import { NumberList } from '../../arrays.ts';
import { TREES_PER_HIERARCHY, takesHierarchy } from '../../engine/hierarchies.ts';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { type TotalsVector, totalsVector } from '../../hierarchy/matrix/totals.ts';
import { mayHoldPenalty } from '../../itinerary/leg.ts';
import { reported } from '../../itinerary/rounding.ts';
import { ENTRY_PENALTY, WEIGHT_SCALE } from '../../profile/road-graph.ts';
import { ShortestPathTree } from '../../search/shortest-path-tree.ts';
import { AS_END, AS_START, movedToMain, type Snap } from '../../snap/snap.ts';
import { type Endpoint, lineFinder, type MatrixMethod } from './lines.ts';

export interface CellSettings {
  algorithm: string;
  /** False leaves an array empty. */
  durations?: boolean;
  distances?: boolean;
  weights?: boolean;
  /** False keeps every point where it is. */
  mayMove?: boolean;
}

/** Row-major: the cell from source i to target j is at `i * columns + j`. Infinity where there is no route. */
export interface Cells {
  rows: number;
  columns: number;
  durationSeconds: Float64Array;
  distanceMeters: Float64Array;
  /** What was minimised, as in a route. */
  weight: Float64Array;
  algorithm: MatrixMethod;
  /** 1 for each cell whose points had to move to the main part of the network. Empty if none had. */
  movedCells: Uint8Array;
  /** The cells whose route may use a private or timed road. */
  penalizedCells: Float64Array;
}

type Snaps = ReadonlyArray<Endpoint | undefined>;

const SAMPLE_LINES = 4;

/**
 * The matrix between points that are already snapped; an undefined one has no routes. As in `findItinerary`, a pair
 * that has no route is tried again with its points moved to the main part of the network.
 */
export function matrixFromSnaps(queryGraph: QueryGraph, sources: Snaps, targets: Snaps, options: CellSettings): Cells {
  const [rows, columns] = [sources.length, targets.length];
  const algorithm = takesHierarchy(queryGraph, options.algorithm, () => treesFor(queryGraph, sources, targets))
    ? 'hierarchy'
    : 'dijkstra';
  const cells: Cells = {
    rows,
    columns,
    durationSeconds: new Float64Array(options.durations === false ? 0 : rows * columns),
    distanceMeters: new Float64Array(options.distances === false ? 0 : rows * columns),
    weight: new Float64Array(options.weights === false ? 0 : rows * columns),
    algorithm,
    movedCells: new Uint8Array(),
    penalizedCells: new Float64Array(),
  };
  // Dijkstra's algorithm searches from the fewer points; the buckets store the fewer.
  const isRow = algorithm === 'dijkstra' ? rows <= columns : 4 * rows >= columns;
  const [ones, others] = isRow ? [sources, targets] : [targets, sources];
  const moved = (snap: Snap, isSource: boolean): Snap =>
    options.mayMove !== false ? movedToMain(queryGraph, snap, isSource ? AS_START : AS_END) : snap;

  // Neighbours are searched one after another, which keeps the cache warm. A point that may move takes two places.
  const places: Array<Snap | undefined> = [];
  const [ownPlace, movedPlace] = [new Int32Array(others.length), new Int32Array(others.length)];
  for (const index of neighboursTogether(others)) {
    const other = others[index];
    const movedOther = other && moved(other, !isRow);
    ownPlace[index] = places.push(other) - 1;
    movedPlace[index] = movedOther === other ? ownPlace[index] : places.push(movedOther) - 1;
  }
  const findLine = lineFinder(queryGraph, algorithm, isRow, places);
  const [line, spare] = [totalsVector(places.length), totalsVector(places.length)];
  const layout = {
    ownPlace,
    movedPlace,
    stride: isRow ? 1 : columns,
    queryGraph,
    penalized: new NumberList(),
  };
  for (const index of neighboursTogether(ones)) {
    const one = ones[index];
    const movedOne = one && moved(one, isRow);
    if (one) findLine(one, line);
    else line.cost.fill(Infinity);
    if (movedOne && movedOne !== one) findLine(movedOne, spare);
    copyLine(line, movedOne === one ? line : spare, layout, cells, isRow ? index * columns : index);
  }
  return { ...cells, penalizedCells: layout.penalized.view() };
}

/** The indexes of the points along a space-filling curve, which is the order of a Flatbush's leaves. */
function neighboursTogether(snaps: Snaps): number[] {
  if (snaps.length === 0) return [];
  const tree = new Flatbush(snaps.length, 2);
  const anywhere = snaps.find((snap) => snap !== undefined)?.location ?? [0, 0];
  for (const snap of snaps) tree.add(...(snap?.location ?? anywhere));
  tree.finish();
  return tree.search(-Infinity, -Infinity, Infinity, Infinity);
}

interface LineLayout {
  ownPlace: Int32Array;
  movedPlace: Int32Array;
  /** From one of a line's cells to the next. */
  stride: number;
  queryGraph: QueryGraph;
  penalized: NumberList;
}

/** Fills the cells from `start` on. Those that `first` has no route for come from `second`, and the moved places. */
function copyLine(first: TotalsVector, second: TotalsVector, layout: LineLayout, cells: Cells, start: number): void {
  const { ownPlace, movedPlace, stride, queryGraph, penalized } = layout;
  const { weightScale, profile } = queryGraph.engine.roads;
  const leastPenalty = ENTRY_PENALTY[profile.minimize] * WEIGHT_SCALE;
  const { durationSeconds, distanceMeters, weight } = cells;
  const hasDurations = durationSeconds.length > 0;
  const hasDistances = distanceMeters.length > 0;
  const hasWeights = weight.length > 0;
  const { cost, meters, seconds } = first;
  for (let i = 0, at = start, { length } = ownPlace; i < length; i++, at += stride) {
    const place = ownPlace[i];
    if (cost[place] < Infinity) {
      if (
        cost[place] >= leastPenalty &&
        mayHoldPenalty(queryGraph, { cost: cost[place], meters: meters[place], seconds: seconds[place] })
      )
        penalized.push(at);
      if (hasDurations) durationSeconds[at] = reported(seconds[place]);
      if (hasDistances) distanceMeters[at] = reported(meters[place]);
      if (hasWeights) weight[at] = cost[place] / weightScale;
      continue;
    }
    const other = movedPlace[i];
    const isRouted = second.cost[other] < Infinity;
    if (isRouted && cells.movedCells.length === 0) cells.movedCells = new Uint8Array(cells.rows * cells.columns);
    if (isRouted) cells.movedCells[at] = 1;
    if (hasDurations) durationSeconds[at] = isRouted ? reported(second.seconds[other]) : Infinity;
    if (hasDistances) distanceMeters[at] = isRouted ? reported(second.meters[other]) : Infinity;
    if (hasWeights) weight[at] = second.cost[other] / weightScale;
  }
}

/** About how many searches of the whole graph the matrix takes without the hierarchy. */
function treesFor(queryGraph: QueryGraph, sources: Snaps, targets: Snaps): number {
  const lineCount = Math.min(sources.length, targets.length);
  if (lineCount < TREES_PER_HIERARCHY) return lineCount;

  // Points that lie close together need little of a large map, so a few lines are tried to see how much.
  const { graph } = queryGraph.engine.roads;
  const findLine = lineFinder(queryGraph, 'dijkstra', true, targets);
  const line = totalsVector(targets.length);
  const sample = sources.filter((snap) => snap !== undefined).slice(0, SAMPLE_LINES);
  let work = 0;
  for (const snap of sample) {
    findLine(snap, line);
    work += (ShortestPathTree.of(graph, 'outward').settledCount + targets.length) / sample.length;
  }
  return (work * lineCount) / graph.vertexCount;
}
