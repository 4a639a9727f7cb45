import type { Graph } from '../graph/graph.ts';
import type { Terminal } from '../graph/path.ts';

/** A lower bound on what is left to pay, the target's own cost included. */
export interface Heuristic {
  /** Called once before each search. */
  aim(targets: readonly Terminal[], sources: readonly Terminal[]): void;
  estimate(vertex: number): number;
}

export type Metric = 'haversine' | 'euclidean' | 'manhattan';

/** Keeps rounding from lifting an estimate above the true cost. */
const SAFETY = 1 - 1e-9;

/**
 * Distance as the crow flies, times the least weight per unit of that distance on any arc. Taking the factor from the
 * graph keeps the bound true with ferries, users' weights and any unit. For `haversine` the distance is the chord,
 * which is haversine without its last arcsine and needs no trigonometry per step.
 */
export class DistanceBound implements Heuristic {
  private readonly places: Float64Array;
  private readonly isManhattan: boolean;
  private readonly factor: number;
  /** x, y, z and cost of each place that holds a target. */
  private goals = new Float64Array(16);
  private goalsEnd = 0;

  constructor(graph: Graph, metric: Metric, weight = graph.weight) {
    this.places = metric === 'haversine' ? graph.unitVectors : onPlane(graph.requireCoordinates());
    this.isManhattan = metric === 'manhattan';
    const factor = leastWeightPerDistance(graph, weight, this.places, this.isManhattan);
    this.factor = factor === Infinity ? 0 : factor * SAFETY;
  }

  aim(targets: readonly Terminal[]): void {
    if (this.goals.length < 4 * targets.length) this.goals = new Float64Array(4 * targets.length);
    const { goals, places } = this;
    let end = 0;
    for (const { vertex, cost } of targets) {
      // The vertices of one junction share a place and come together; the cheapest stands for them all.
      if (end > 0 && distance(places, vertex, goals, end - 4, this.isManhattan) === 0) {
        goals[end - 1] = Math.min(goals[end - 1], cost);
        continue;
      }
      for (let axis = 0; axis < 3; axis++) goals[end++] = places[3 * vertex + axis];
      goals[end++] = cost;
    }
    this.goalsEnd = end;
  }

  estimate(vertex: number): number {
    const { places, goals, goalsEnd, factor, isManhattan } = this;
    let least = Infinity;
    for (let at = 0; at < goalsEnd; at += 4) {
      const bound = factor * distance(places, vertex, goals, at, isManhattan) + goals[at + 3];
      if (bound < least) least = bound;
    }
    return least;
  }
}

function distance(
  places: Float64Array,
  vertex: number,
  others: Float64Array,
  at: number,
  isManhattan: boolean,
): number {
  const x = places[3 * vertex] - others[at];
  const y = places[3 * vertex + 1] - others[at + 1];
  const z = places[3 * vertex + 2] - others[at + 2];
  return isManhattan ? Math.abs(x) + Math.abs(y) : Math.sqrt(x * x + y * y + z * z);
}

function leastWeightPerDistance(
  { tail, head }: Graph,
  weight: Float64Array,
  places: Float64Array,
  isManhattan: boolean,
): number {
  let least = Infinity;
  for (let arc = 0, end = head.length; arc < end; arc++) {
    const length = distance(places, head[arc], places, 3 * tail[arc], isManhattan);
    if (weight[arc] < least * length) least = weight[arc] / length;
  }
  return least;
}

function onPlane(coordinates: Float64Array): Float64Array {
  const places = new Float64Array((coordinates.length / 2) * 3);
  for (let vertex = 0; 2 * vertex < coordinates.length; vertex++) {
    places[3 * vertex] = coordinates[2 * vertex];
    places[3 * vertex + 1] = coordinates[2 * vertex + 1];
  }
  return places;
}
