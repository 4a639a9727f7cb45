import type { QueryGraph } from '../../engine/query-graph.ts';
import { addPointNotices } from '../../itinerary/notices.ts';
import { forwardOf } from '../../network/directed-edge.ts';
import type { EdgeHit } from '../../network/segment-index.ts';
import { number } from '../../options.ts';
import { REQUEST_OPTIONS } from '../../services/request.ts';
import { edgePositionsOf } from '../../snap/edge-positions.ts';
import { isOffStreet, usableHits } from '../../snap/nearest-road.ts';
import { STOP_OPTIONS, snapAll } from '../../snap/options.ts';
import type { Snap } from '../../snap/snap.ts';
import { service } from '../call.ts';
import { QUICK } from '../latency.ts';
import { checkCount, checkOnePoint, LIMITS } from '../limits.ts';
import { named } from '../parameters.ts';
import { limitsOf, osrmWaypointsOf, WAYPOINT_OPTIONS } from '../waypoints.ts';

const OPTIONS = {
  ...STOP_OPTIONS,
  ...REQUEST_OPTIONS,
  ...WAYPOINT_OPTIONS,
  ...named({ number: number(1)({ default: 1 }) }),
};

export const nearestService = service('nearest', OPTIONS, (call, settings) => {
  checkOnePoint(call.points);
  const count = Math.floor(settings.number);
  checkCount('results', count, 1, LIMITS.nearestResults);
  call.needBySize(1, 1, 1, 1);
  if (count > 1) call.need(QUICK);

  const queryGraph = call.queryGraph();
  const [snap] = snapAll(queryGraph, call.points, Object.assign(settings, { limitsOf: limitsOf(call, settings) }), 1);
  const hits = count > 1 ? hitsAround(queryGraph, snap, count) : [snap.hit];
  const places = hits.map(({ edge, lon, lat, meters }) => ({
    location: [lon, lat] as Snap['location'],
    meters,
    edgePositions: [{ directedEdge: forwardOf(edge), fraction: 0 }],
  }));
  const ids = queryGraph.network.arrays.pointOsmNodeId;
  const waypoints = osrmWaypointsOf(queryGraph, places, settings)?.map((waypoint, i) => ({
    nodes: [ids[hits[i].segment] ?? 0, ids[hits[i].segment + 1] ?? 0],
    ...waypoint,
  }));
  return { code: 'Ok', waypoints, notices: addPointNotices(queryGraph, snap, 0, []) };
});

/** One for each road edge, widening the search until there are enough. Ferries and tunnels count as for `snap`. */
function hitsAround(queryGraph: QueryGraph, { position, limits, meters, hit: first }: Snap, count: number): EdgeHit[] {
  const { network } = queryGraph;
  const takesAny = limits.offStreet === 'readily' || isOffStreet(network, first.edge);
  for (let radius = meters + 50; ; radius *= 4) {
    const reach = Math.min(radius, limits.maxMeters, meters + 50_000);
    const nearestByEdge = new Map<number, EdgeHit>();
    const around = network.index.around(position, reach, (edge) => takesAny || !isOffStreet(network, edge));
    for (const hit of around
      .flatMap((own) => usableHits(queryGraph, own, position, limits))
      .sort((a, b) => a.meters - b.meters)) {
      const isUsable = hit.meters <= reach + 0.01 && edgePositionsOf(queryGraph, [hit], position, limits).length > 0;
      if (isUsable && !nearestByEdge.has(hit.edge)) nearestByEdge.set(hit.edge, hit);
    }
    if (nearestByEdge.size >= count || reach < radius) return [...nearestByEdge.values()].slice(0, count);
  }
}
