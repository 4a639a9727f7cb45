import { forwardOf } from '../../network/directed-edge.ts';
import type { EdgeHit } from '../../network/segment-index.ts';
import { edgePositionsOf } from '../../snap/snap.ts';
import { type Call, QUICK } from '../call.ts';
import { checkCount, checkOnePoint, LIMITS } from '../limits.ts';
import { waypointWriter } from '../waypoints.ts';

export function nearestService(call: Call): object {
  const { options, points } = call;
  checkOnePoint(points);
  const limits = call.snapLimits();
  const count = Math.floor(options.number('number', 1) ?? 1);
  const writeWaypoint = waypointWriter(options);
  options.finish();
  checkCount('results', count, 1, LIMITS.nearestResults);
  call.needBySize(1, 1, 1, 1);
  if (count > 1) call.need(QUICK);

  const queryGraph = call.queryGraph();
  const [snap] = call.snap(queryGraph, limits);
  const { index, arrays } = queryGraph.network;
  let hits = [snap.hit];
  // One result for each road edge, widening the search until there are enough.
  for (let radius = snap.meters + 50; count > 1; radius *= 4) {
    const reach = Math.min(radius, limits[0].maxMeters, snap.meters + 50_000);
    const nearestByEdge = new Map<number, EdgeHit>();
    for (const hit of index.around(snap.position, reach, () => true).sort((a, b) => a.meters - b.meters)) {
      const isUsable = hit.meters <= reach + 0.01 && edgePositionsOf(queryGraph, [hit], limits[0]).length > 0;
      if (isUsable && !nearestByEdge.has(hit.edge)) nearestByEdge.set(hit.edge, hit);
    }
    hits = [...nearestByEdge.values()].slice(0, count);
    if (hits.length === count || reach < radius) break;
  }
  const waypointAt = ({ edge, segment, lon, lat, meters }: EdgeHit): object => {
    const waypoint = writeWaypoint?.(queryGraph, {
      location: [lon, lat],
      meters,
      edgePositions: [{ directedEdge: forwardOf(edge), fraction: 0 }],
    });
    return { nodes: [arrays.pointOsmNodeId[segment] ?? 0, arrays.pointOsmNodeId[segment + 1] ?? 0], ...waypoint };
  };
  return { code: 'Ok', waypoints: writeWaypoint && hits.map(waypointAt) };
}
