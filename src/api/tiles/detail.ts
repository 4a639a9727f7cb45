// Which roads to draw at each zoom. It follows the map's density, so a village shows its paths from afar and a
// country only its motorways. All tiles of one zoom show the same classes.
import type { Network } from '../../network/network.ts';
import { rankOf } from '../../network/tags.ts';
import { MAX_TILE_ZOOM, worldX, worldY } from './frame.ts';

export interface ZoomDetail {
  leastRank: number;
  /** No tile holds more edges than it can show, even with every class. */
  isSparse: boolean;
  /** Some tile holds too many even without the lesser classes, as where all roads are of one class. */
  isCrowded: boolean;
}

export interface Detail {
  edgeRank: Uint8Array;
  zooms: ZoomDetail[];
}

export const TILE_EDGES = 16_000;
/** Fewer than this give no picture of a map, so the next class is drawn however large it is. */
const FEW_EDGES = TILE_EDGES / 20;
const RANK_COUNT = 8;
/** Tiles are counted at this zoom, and no map is crowded beyond it. */
const COUNT_ZOOM = 14;

const details = new WeakMap<Network, Detail>();

export function detailOf(network: Network): Detail {
  let detail = details.get(network);
  if (!detail) {
    const edgeRank = edgeRanksOf(network);
    detail = { edgeRank, zooms: zoomDetailsOf(network, edgeRank) };
    details.set(network, detail);
  }
  return detail;
}

function edgeRanksOf({ tagSets, arrays }: Network): Uint8Array {
  const ranks = Uint8Array.from({ length: tagSets.length }, (_, index) => rankOf(tagSets.parse(index)));
  const edgeRank = new Uint8Array(arrays.edgeRoad.length);
  for (let edge = 0; edge < edgeRank.length; edge++) edgeRank[edge] = ranks[arrays.roadTags[arrays.edgeRoad[edge]]];
  return edgeRank;
}

/** For each tile, by `x * SIDE + y`, how many edges of each rank begin in it. */
type Census = Map<number, number[]>;
const SIDE = 2 ** (COUNT_ZOOM + 1);

function countsAt(census: Census, x: number, y: number): number[] {
  const key = Math.floor(x) * SIDE + Math.floor(y);
  if (!census.has(key)) census.set(key, new Array(RANK_COUNT).fill(0));
  return census.get(key) as number[];
}

function zoomDetailsOf(network: Network, edgeRank: Uint8Array): ZoomDetail[] {
  const { points, edgeFirstPoint } = network.arrays;
  let census: Census = new Map();
  for (let edge = 0; edge < edgeRank.length; edge++) {
    const at = 2 * edgeFirstPoint[edge];
    countsAt(census, worldX(points[at]) * 2 ** COUNT_ZOOM, worldY(points[at + 1]) * 2 ** COUNT_ZOOM)[edgeRank[edge]]++;
  }
  const zooms = new Array<ZoomDetail>(MAX_TILE_ZOOM + 1).fill({ leastRank: 0, isSparse: true, isCrowded: false });
  for (let zoom = COUNT_ZOOM; zoom >= 0; zoom--) {
    zooms[zoom] = detailFor(census);
    const coarser: Census = new Map();
    for (const [key, counts] of census) {
      const sums = countsAt(coarser, key / SIDE / 2, (key % SIDE) / 2);
      for (let rank = 0; rank < RANK_COUNT; rank++) sums[rank] += counts[rank];
    }
    census = coarser;
  }
  return zooms;
}

function detailFor(census: Census): ZoomDetail {
  // The most edges of each rank or above that any one tile holds.
  const peaks = new Array<number>(RANK_COUNT).fill(0);
  for (const counts of census.values()) {
    for (let rank = RANK_COUNT - 1, sum = 0; rank >= 0; rank--) {
      sum += counts[rank];
      peaks[rank] = Math.max(peaks[rank], sum);
    }
  }
  let leastRank = RANK_COUNT - 1;
  while (leastRank > 0 && (peaks[leastRank - 1] <= TILE_EDGES || peaks[leastRank] < FEW_EDGES)) leastRank--;
  return { leastRank, isSparse: peaks[0] <= TILE_EDGES, isCrowded: peaks[leastRank] > TILE_EDGES };
}
