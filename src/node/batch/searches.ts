// Which search a run uses. Of two equally good routes the searches may pick different ones, so a run keeps to one.

import { hierarchyOf, takesHierarchy } from '../../engine/hierarchies.ts';
import { type QueryGraph, todayOf } from '../../engine/query-graph.ts';
import { roadsAtSpeeds } from '../../engine/request-roads.ts';
import { buildTransit, type Transit } from '../../hierarchy/query/transit.ts';
import type { LocalDay } from '../../profile/conditions/local-day.ts';
import type { Router } from '../../router.ts';

/** Each needs more preparation than the one before, and what is prepared for one serves those before it. */
export type Search = 'astar' | 'hierarchy' | 'transit';

/** A route by A* takes about this share of a search of the whole graph. */
const TREES_PER_ROW = 0.6;
const ROWS_PER_VERTEX_WORTH_TRANSIT = 0.3;
const FEWEST_TRANSIT_ROWS = 500;
/** Its lists take some 250 bytes a vertex. */
const MOST_TRANSIT_VERTICES = 2_000_000;

/** The search whose preparation so many rows pay for. */
export function searchFor(queryGraph: QueryGraph, rowCount: number, followsClock = false): Search {
  const trees = TREES_PER_ROW * rowCount;
  if (!takesHierarchy(queryGraph, 'auto', () => trees)) return 'astar';
  if (followsClock) return 'hierarchy';
  const { vertexCount } = queryGraph.engine.roads.graph;
  const isWorthTransit =
    !queryGraph.hasClosures && rowCount >= Math.max(FEWEST_TRANSIT_ROWS, ROWS_PER_VERTEX_WORTH_TRANSIT * vertexCount);
  return isWorthTransit && vertexCount <= MOST_TRANSIT_VERTICES ? 'transit' : 'hierarchy';
}

/** Transit lists in memory that threads share. They hold for the open roads of one day. */
export interface SharedTransit {
  lists: Transit;
  day: LocalDay | undefined;
}

export function shareTransit({ engine, speeds }: Router): SharedTransit {
  const day = todayOf(engine);
  const transit = buildTransit(
    hierarchyOf(roadsAtSpeeds(engine, speeds, true)),
    engine.roads.graph.requireCoordinates(),
  );
  const shared = Object.entries(transit).map(([name, array]) => {
    const copy = Reflect.construct(array.constructor, [new SharedArrayBuffer(array.byteLength)]);
    copy.set(array);
    return [name, copy];
  });
  return { lists: Object.fromEntries(shared), day };
}
