import Flatbush from 'flatbush';
import { hasClosures, type QueryGraph } from '../../engine/query-graph.ts';
import { checkChoice, RoutingError } from '../../errors.ts';
import { type TotalsVector, totalsVector } from '../../hierarchy/matrix/totals.ts';
import { refuseClosures } from '../../itinerary/finder.ts';
import { reported } from '../../itinerary/rounding.ts';
import { ShortestPathTree } from '../../search/shortest-path-tree.ts';
import { AS_END, AS_START, movedToMain, type Snap } from '../../snap/snap.ts';
import { lineFinder, type MatrixMethod } from './lines.ts';

/** A* has nothing to aim at when there are many targets, so `astar` is Dijkstra's algorithm here. */
export const MATRIX_ALGORITHMS = ['auto', 'astar', 'dijkstra', 'hierarchy'] as const;

export interface CellOptions {
  /** `auto` takes the hierarchy if it is prepared, or if preparing it is quicker than searching without it. */
  algorithm?: (typeof MATRIX_ALGORITHMS)[number];
  /** False leaves `distanceMeters` empty. */
  distances?: boolean;
  /** False leaves `weight` empty. */
  weights?: boolean;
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
}

type Snaps = ReadonlyArray<Snap | undefined>;

const MAX_CELLS = 100_000_000;
/** Contraction takes about as long as this many searches of the whole graph. */
const TREES_PER_CONTRACTION = 300;
const SAMPLE_LINES = 4;

export function checkMatrixSize(rows: number, columns: number): void {
  if (rows * columns <= MAX_CELLS) return;
  const message = `The matrix has ${rows} × ${columns} cells; the limit is ${MAX_CELLS}. Ask for a block of rows at a time.`;
  throw new RoutingError('TooBig', message);
}

/**
 * The matrix between points that are already snapped; an undefined one has no routes. As in `findItinerary`, a pair
 * that has no route is tried again with its points moved to the main part of the network, unless `mayMove` is false.
 */
export function matrixFromSnaps(
  queryGraph: QueryGraph,
  sources: Snaps,
  targets: Snaps,
  options: CellOptions = {},
  mayMove = true,
): Cells {
  const [rows, columns] = [sources.length, targets.length];
  checkMatrixSize(rows, columns);
  const algorithm = methodFor(queryGraph, sources, targets, options);
  const cells: Cells = {
    rows,
    columns,
    durationSeconds: new Float64Array(rows * columns),
    distanceMeters: new Float64Array(options.distances === false ? 0 : rows * columns),
    weight: new Float64Array(options.weights === false ? 0 : rows * columns),
    algorithm,
  };
  // Dijkstra's algorithm searches from the fewer points; the buckets store the fewer.
  const isRow = algorithm === 'dijkstra' ? rows <= columns : 4 * rows >= columns;
  const [ones, others] = isRow ? [sources, targets] : [targets, sources];
  const moved = (snap: Snap, isSource: boolean): Snap =>
    mayMove ? movedToMain(queryGraph, snap, isSource ? AS_START : AS_END) : snap;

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
    weightScale: queryGraph.engine.roads.weightScale,
  };
  for (const index of neighboursTogether(ones)) {
    const one = ones[index];
    const movedOne = one && moved(one, isRow);
    if (one) findLine(one, line);
    else line.cost.fill(Infinity);
    if (movedOne && movedOne !== one) findLine(movedOne, spare);
    copyLine(line, movedOne === one ? line : spare, layout, cells, isRow ? index * columns : index);
  }
  return cells;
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
  weightScale: number;
}

/** Fills the cells from `start` on. Those that `first` has no route for come from `second`, and the moved places. */
function copyLine(first: TotalsVector, second: TotalsVector, layout: LineLayout, cells: Cells, start: number): void {
  const { ownPlace, movedPlace, stride, weightScale } = layout;
  const { durationSeconds, distanceMeters, weight } = cells;
  const hasDistances = distanceMeters.length > 0;
  const hasWeights = weight.length > 0;
  const { cost, meters, seconds } = first;
  for (let i = 0, at = start, { length } = ownPlace; i < length; i++, at += stride) {
    const place = ownPlace[i];
    if (cost[place] < Infinity) {
      durationSeconds[at] = reported(seconds[place]);
      if (hasDistances) distanceMeters[at] = reported(meters[place]);
      if (hasWeights) weight[at] = cost[place] / weightScale;
      continue;
    }
    const other = movedPlace[i];
    const isRouted = second.cost[other] < Infinity;
    durationSeconds[at] = isRouted ? reported(second.seconds[other]) : Infinity;
    if (hasDistances) distanceMeters[at] = isRouted ? reported(second.meters[other]) : Infinity;
    if (hasWeights) weight[at] = second.cost[other] / weightScale;
  }
}

function methodFor(queryGraph: QueryGraph, sources: Snaps, targets: Snaps, options: CellOptions): MatrixMethod {
  const algorithm = checkChoice('algorithm', options.algorithm ?? 'auto', MATRIX_ALGORITHMS);
  if (algorithm === 'hierarchy') {
    refuseClosures(queryGraph);
    return algorithm;
  }
  if (algorithm !== 'auto' || hasClosures(queryGraph)) return 'dijkstra';
  const { engine } = queryGraph;
  if (engine.isPrepared) return 'hierarchy';
  const lineCount = Math.min(sources.length, targets.length);
  if (lineCount < TREES_PER_CONTRACTION) return 'dijkstra';

  // Points that lie close together need little of a large map, so a few lines are tried to see how much.
  const { graph } = engine.roads;
  const findLine = lineFinder(queryGraph, 'dijkstra', true, targets);
  const line = totalsVector(targets.length);
  const sample = sources.filter((snap) => snap !== undefined).slice(0, SAMPLE_LINES);
  let work = 0;
  for (const snap of sample) {
    findLine(snap, line);
    work += (ShortestPathTree.of(graph, 'outward').settledCount + targets.length) / sample.length;
  }
  return work * lineCount > TREES_PER_CONTRACTION * graph.vertexCount ? 'hierarchy' : 'dijkstra';
}
