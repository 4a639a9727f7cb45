// Which roads to draw at each zoom. It follows the map's density, so a village shows its paths from afar and a
// country only its motorways. All tiles of one zoom show the same classes.
import type { Network } from '../../network/network.ts';
import { importanceOf } from '../../network/tags.ts';
import { MAX_TILE_ZOOM, worldX, worldY } from './frame.ts';

export interface ZoomDetail {
  leastImportance: number;
  /** No tile holds more edges than it can show, even with every class. */
  isSparse: boolean;
  /** Some tile holds too many even without the lesser classes, as where all roads are of one class. */
  isCrowded: boolean;
}

export interface Detail {
  edgeImportance: Uint8Array;
  zooms: ZoomDetail[];
}

export const TILE_EDGES = 16_000;
/** Fewer than this give no picture of a map, so the next class is drawn however large it is. */
const FEW_EDGES = TILE_EDGES / 20;
const IMPORTANCE_COUNT = 8;
/** Tiles are counted at this zoom, and no map is crowded beyond it. */
const COUNT_ZOOM = 14;

export function detailOf(network: Network): Detail {
  const edgeImportance = edgeImportanceOf(network);
  return { edgeImportance, zooms: zoomDetailsOf(network, edgeImportance) };
}

function edgeImportanceOf({ tagSets, arrays }: Network): Uint8Array {
  const importances = Uint8Array.from({ length: tagSets.length }, (_, index) => importanceOf(tagSets.parse(index)));
  const edgeImportance = new Uint8Array(arrays.edgeRoad.length);
  for (let edge = 0; edge < edgeImportance.length; edge++)
    edgeImportance[edge] = importances[arrays.roadTags[arrays.edgeRoad[edge]]];
  return edgeImportance;
}

/** For each tile, by `x * SIDE + y`, how many edges of each importance begin in it. */
type Census = Map<number, number[]>;
const SIDE = 2 ** (COUNT_ZOOM + 1);

function countsAt(census: Census, x: number, y: number): number[] {
  const key = Math.floor(x) * SIDE + Math.floor(y);
  if (!census.has(key)) census.set(key, new Array(IMPORTANCE_COUNT).fill(0));
  return census.get(key) as number[];
}

function zoomDetailsOf(network: Network, edgeImportance: Uint8Array): ZoomDetail[] {
  const { points, edgeFirstPoint } = network.arrays;
  let census: Census = new Map();
  for (let edge = 0; edge < edgeImportance.length; edge++) {
    const at = 2 * edgeFirstPoint[edge];
    countsAt(census, worldX(points[at]) * 2 ** COUNT_ZOOM, worldY(points[at + 1]) * 2 ** COUNT_ZOOM)[
      edgeImportance[edge]
    ]++;
  }
  const zooms = new Array<ZoomDetail>(MAX_TILE_ZOOM + 1).fill({ leastImportance: 0, isSparse: true, isCrowded: false });
  for (let zoom = COUNT_ZOOM; zoom >= 0; zoom--) {
    zooms[zoom] = detailFor(census);
    const coarser: Census = new Map();
    for (const [key, counts] of census) {
      const sums = countsAt(coarser, key / SIDE / 2, (key % SIDE) / 2);
      for (let importance = 0; importance < IMPORTANCE_COUNT; importance++) sums[importance] += counts[importance];
    }
    census = coarser;
  }
  return zooms;
}

function detailFor(census: Census): ZoomDetail {
  // The most edges of each importance or above that any one tile holds.
  const peaks = new Array<number>(IMPORTANCE_COUNT).fill(0);
  for (const counts of census.values()) {
    for (let importance = IMPORTANCE_COUNT - 1, sum = 0; importance >= 0; importance--) {
      sum += counts[importance];
      peaks[importance] = Math.max(peaks[importance], sum);
    }
  }
  let leastImportance = IMPORTANCE_COUNT - 1;
  while (leastImportance > 0 && (peaks[leastImportance - 1] <= TILE_EDGES || peaks[leastImportance] < FEW_EDGES))
    leastImportance--;
  return { leastImportance, isSparse: peaks[0] <= TILE_EDGES, isCrowded: peaks[leastImportance] > TILE_EDGES };
}
