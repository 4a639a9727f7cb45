import type { Router } from 'wayloom';
import { openRoadsOf } from '../../../src/engine/query-graph.ts';
import { IN_MAIN, reachabilityOf } from '../../../src/engine/reachability.ts';
import { positionAlong } from '../../../src/network/shape.ts';
import { DESTINATION_ONLY } from '../../../src/profile/road-graph.ts';
import { Random } from '../../../src/random.ts';

/** Seeded points on the main part of a router's network, to six decimals as clients send them. */
export function roadPoints(router: Router, count: number, seed = 1): number[][] {
  const { network, roads } = router.engine;
  const reachability = reachabilityOf(openRoadsOf(router.engine));
  const random = new Random(seed);
  const points: number[][] = [];
  while (points.length < count) {
    const edge = random.below(2 * network.edgeCount);
    if (reachability[edge] !== IN_MAIN || roads.arrays.edgeFlags[edge] & DESTINATION_ONLY) continue;
    points.push(positionAlong(network, edge, random.float()).map((degrees) => Number(degrees.toFixed(6))));
  }
  return points;
}
