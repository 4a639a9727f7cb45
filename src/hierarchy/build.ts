import type { Graph } from '../graph/graph.ts';
import { customize } from './customize/customization.ts';
import { prune } from './customize/prune.ts';
import { Topology } from './customize/topology.ts';
import type { Hierarchy } from './hierarchy.ts';
import { orderOf } from './order/order.ts';

/** Of the time that a build takes. */
const ORDER_SHARE = 0.6;

/** The pruned hierarchy for a graph's own weights. It is also the `Order` from which other weights are customized. */
export function buildHierarchy(graph: Graph, onProgress?: (fraction: number) => void): Hierarchy {
  const order = orderOf(graph, (fraction) => onProgress?.(ORDER_SHARE * fraction));
  const hierarchy = prune(customize(new Topology(graph, order), graph.weight));
  onProgress?.(1);
  return hierarchy;
}
