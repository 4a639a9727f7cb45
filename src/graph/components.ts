import type { Graph } from './graph.ts';

export interface Components {
  count: number;
  /** The component of each vertex. An arc never leads to a component with a higher number. */
  component: Int32Array;
}

/** Strongly connected components, by Tarjan's algorithm with explicit stacks: road graphs are too deep to recurse. */
export function strongComponents(graph: Graph): Components {
  const { vertexCount, firstArc, head } = graph;
  const component = new Int32Array(vertexCount).fill(-1);
  const order = new Int32Array(vertexCount);
  const low = new Int32Array(vertexCount);
  const nextArc = firstArc.slice(0, vertexCount);
  const unassigned = new Int32Array(vertexCount);
  const trail = new Int32Array(vertexCount);
  let [count, visited, unassignedCount] = [0, 0, 0];

  for (let root = 0; root < vertexCount; root++) {
    if (order[root] !== 0) continue;
    let depth = 0;
    trail[0] = root;
    while (depth >= 0) {
      const vertex = trail[depth];
      if (order[vertex] === 0) {
        order[vertex] = low[vertex] = ++visited;
        unassigned[unassignedCount++] = vertex;
      }
      if (nextArc[vertex] < firstArc[vertex + 1]) {
        const next = head[nextArc[vertex]++];
        if (order[next] === 0) trail[++depth] = next;
        else if (component[next] < 0) low[vertex] = Math.min(low[vertex], order[next]);
        continue;
      }
      if (low[vertex] === order[vertex]) {
        while (component[vertex] < 0) component[unassigned[--unassignedCount]] = count;
        count++;
      }
      if (--depth >= 0) low[trail[depth]] = Math.min(low[trail[depth]], low[vertex]);
    }
  }
  return { count, component };
}
