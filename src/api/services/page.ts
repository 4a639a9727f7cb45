import type { Router } from '../../router.ts';
import { type Reply, refusal } from '../errors.ts';
import { type LatencyClass, QUICK, SLOW } from '../latency.ts';
import { mapInfoOf } from '../map-info.ts';
import { MAX_TILE_ZOOM } from '../tiles/frame.ts';
import { roadTile } from '../tiles/road-tile.ts';

const TILE_PATH = /^\/map\/tiles\/(\d+)\/(\d+)\/(\d+)\.mvt$/;
/** A tile may look at every edge of the map, which for more than this is no longer a matter of milliseconds. */
const QUICK_EDGES = 500_000;

/** Answers the paths under /map/, which serve the map page. */
export function answerForPage(router: Router, url: string, latency: LatencyClass): Reply | LatencyClass {
  const [path] = url.split('?', 1);
  if (path === '/map/info') return latency < QUICK ? QUICK : { status: 200, body: JSON.stringify(mapInfoOf(router)) };

  const match = TILE_PATH.exec(path);
  if (!match) {
    return refusal(
      404,
      'InvalidUrl',
      'There is nothing at this path; expected /map/info or /map/tiles/{z}/{x}/{y}.mvt.',
    );
  }
  const [zoom, x, y] = match.slice(1).map(Number);
  if (zoom > MAX_TILE_ZOOM || Math.max(x, y) >= 2 ** zoom) {
    const expected = `a zoom of at most ${MAX_TILE_ZOOM}, with x and y below 2 to the power of the zoom`;
    return refusal(404, 'InvalidUrl', `There is no tile ${zoom}/${x}/${y}; expected ${expected}.`);
  }
  const { network } = router.engine;
  const needed = network.edgeCount <= QUICK_EDGES ? QUICK : SLOW;
  if (latency < needed) return needed;
  return { status: 200, body: roadTile(network, { zoom, x, y }), contentType: 'application/vnd.mapbox-vector-tile' };
}
