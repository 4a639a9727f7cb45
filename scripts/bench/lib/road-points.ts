import type { Router } from 'wayloom';
import { positionAlong } from '../../../src/network/shape.ts';
import { ENDS_ONLY } from '../../../src/profile/road-graph.ts';
import { Random } from '../../../src/random.ts';
import { IN_MAIN, standingOf } from '../../../src/router/standing.ts';
import { terrainOf } from '../../../src/router/terrain.ts';

/** Seeded points on the main part of a router's network, to six decimals as clients send them. */
export function roadPoints(router: Router, count: number, seed = 1): number[][] {
  const { network, roads } = router.engine;
  const standing = standingOf(terrainOf(router.engine));
  const random = new Random(seed);
  const points: number[][] = [];
  while (points.length < count) {
    const edge = random.below(2 * network.edgeCount);
    if (standing[edge] !== IN_MAIN || roads.arrays.edgeFlags[edge] & ENDS_ONLY) continue;
    points.push(positionAlong(network, edge, random.float()).map((degrees) => Number(degrees.toFixed(6))));
  }
  return points;
}
