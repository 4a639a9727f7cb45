import type { Graph } from './graph.ts';

/** A vertex at which a path may start or end, and what starting or ending there costs. */
export interface Terminal {
  vertex: number;
  cost: number;
}

export interface Path {
  /** The arcs' weights plus the costs of both terminals. */
  cost: number;
  arcs: number[];
  /** Indexes into the sources and targets that the search was given. */
  source: number;
  target: number;
}

/** The index of the cheapest terminal at `vertex`, or -1. */
export function cheapestTerminalAt(terminals: readonly Terminal[], vertex: number): number {
  let best = -1;
  for (let i = 0; i < terminals.length; i++) {
    if (terminals[i].vertex === vertex && (best < 0 || terminals[i].cost < terminals[best].cost)) best = i;
  }
  return best;
}

/** Walks a path and adds up its cost afresh. Throws if it is not an unbroken way from its source to its target. */
export function validatedCost(
  graph: Graph,
  path: Path,
  sources: readonly Terminal[],
  targets: readonly Terminal[],
  weight = graph.weight,
): number {
  let { vertex, cost } = sources[path.source];
  for (const arc of path.arcs) {
    if (graph.tail[arc] !== vertex) throw new Error(`Arc ${arc} leaves vertex ${graph.tail[arc]}, not ${vertex}.`);
    vertex = graph.head[arc];
    cost += weight[arc];
  }
  const target = targets[path.target];
  if (vertex !== target.vertex) throw new Error(`The path ends at vertex ${vertex}, not ${target.vertex}.`);
  return cost + target.cost;
}
