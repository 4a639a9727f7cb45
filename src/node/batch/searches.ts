// Which search a run uses. Of two equally good routes the searches may pick different ones, so a run keeps to one.

import type { Engine } from '../../engine/engine.ts';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { buildTransit, type Transit } from '../../hierarchy/query/transit.ts';
import { TransitQuery } from '../../hierarchy/query/transit-query.ts';
import { type Finder, finderFor } from '../../itinerary/finder.ts';

/** Each needs more preparation than the one before, and what is prepared for one serves those before it. */
export type Search = 'astar' | 'hierarchy' | 'transit';

/** Contraction and A* both take time in step with the map's size, so they break even at much the same count on all. */
const ROWS_WORTH_A_HIERARCHY = 500;
const ROWS_PER_VERTEX_WORTH_TRANSIT = 0.3;
/** Its lists take some 250 bytes a vertex. */
const MOST_TRANSIT_VERTICES = 2_000_000;

/** The search whose preparation so many rows pay for. */
export function searchFor(engine: Engine, rowCount: number): Search {
  if (!engine.isPrepared && rowCount < ROWS_WORTH_A_HIERARCHY) return 'astar';
  const { vertexCount } = engine.roads.graph;
  const isWorthTransit = rowCount >= Math.max(ROWS_WORTH_A_HIERARCHY, ROWS_PER_VERTEX_WORTH_TRANSIT * vertexCount);
  return isWorthTransit && vertexCount <= MOST_TRANSIT_VERTICES ? 'transit' : 'hierarchy';
}

/** The transit lists, in memory that threads share. */
export function shareTransit(engine: Engine): Transit {
  const transit = buildTransit(engine.prepare(), engine.roads.arrays.coordinates);
  const shared = Object.entries(transit).map(([name, array]) => {
    const copy = Reflect.construct(array.constructor, [new SharedArrayBuffer(array.byteLength)]);
    copy.set(array);
    return [name, copy];
  });
  return Object.fromEntries(shared);
}

/** `transit` is needed only by the search of that name. */
export function finderOf(queryGraph: QueryGraph, search: Search, totalsOnly: boolean, transit?: Transit): Finder {
  if (search !== 'transit') return finderFor(queryGraph, { algorithm: search }, totalsOnly);
  const { query } = queryGraph.engine;
  const transitQuery = new TransitQuery(query, transit as Transit);
  return {
    ...finderFor(queryGraph, { algorithm: 'hierarchy' }, totalsOnly),
    find(sources, targets) {
      const path = transitQuery.runPacked(sources, targets);
      if (path && !totalsOnly) path.arcs = query.unpack(path.arcs);
      return path;
    },
  };
}
