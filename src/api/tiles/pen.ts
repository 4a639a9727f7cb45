import type { LonLat } from '../../geo/sphere.ts';
import { BUFFER, EXTENT, type TileAddress, worldX, worldY } from './frame.ts';

/** Flat lists of x and y in a tile's units. */
export type TileLines = number[][];

/** Shape points nearer than this to the last one drawn cannot be seen. */
const LEAST_STEP = 6;
/** A crowded tile is drawn on a grid of this many units, each step between two cells once. That bounds its size. */
const CROWDED_CELL = 24;

/** Draws lines into one tile: projected, thinned, clipped, and joined where one begins at the end of the last. */
export class Pen {
  private readonly tile: TileAddress;
  private readonly worldSize: number;
  private readonly cell: number;
  private readonly drawnSteps?: Set<number>;

  constructor(tile: TileAddress, isCrowded: boolean) {
    this.tile = tile;
    this.worldSize = EXTENT * 2 ** tile.zoom;
    this.cell = isCrowded ? CROWDED_CELL : 1;
    if (isCrowded) this.drawnSteps = new Set();
  }

  draw(line: readonly LonLat[], into: TileLines): void {
    const { worldSize, tile } = this;
    let [lastX, lastY] = [0, 0];
    for (let i = 0; i < line.length; i++) {
      const x = worldX(line[i][0]) * worldSize - tile.x * EXTENT;
      const y = worldY(line[i][1]) * worldSize - tile.y * EXTENT;
      if (i > 0 && i < line.length - 1 && Math.abs(x - lastX) + Math.abs(y - lastY) < LEAST_STEP) continue;
      if (i > 0) {
        // A segment across the antimeridian leaves by one side of the world and enters by the other.
        const shift = worldSize * Math.round((x - lastX) / worldSize);
        this.clip(lastX, lastY, x - shift, y, into);
        if (shift !== 0) this.clip(lastX + shift, lastY, x, y, into);
      }
      lastX = x;
      lastY = y;
    }
  }

  private clip(x: number, y: number, toX: number, toY: number, into: TileLines): void {
    const [east, south] = [toX - x, toY - y];
    const enters = Math.max(0, entry(x, east), entry(y, south));
    const leaves = 1 - Math.max(0, entry(toX, -east), entry(toY, -south));
    if (enters >= leaves) return;
    const { cell } = this;
    const snap = (value: number): number => Math.round(value / cell) * cell;
    this.add(
      snap(x + enters * east),
      snap(y + enters * south),
      snap(x + leaves * east),
      snap(y + leaves * south),
      into,
    );
  }

  private add(x: number, y: number, toX: number, toY: number, into: TileLines): void {
    if (x === toX && y === toY) return;
    if (this.drawnSteps) {
      const [from, to] = [cellNumber(x, y), cellNumber(toX, toY)];
      const step = Math.min(from, to) * 2 ** 16 + Math.max(from, to);
      if (this.drawnSteps.has(step)) return;
      this.drawnSteps.add(step);
    }
    const last = into.at(-1);
    if (last?.at(-2) === x && last.at(-1) === y) last.push(toX, toY);
    else into.push([x, y, toX, toY]);
  }
}

/** Along one axis, the share of a step that passes before it is inside the buffer. Above 1 if it never is. */
function entry(from: number, step: number): number {
  if (from < -BUFFER) return step > 0 ? (-BUFFER - from) / step : Infinity;
  if (from > EXTENT + BUFFER) return step < 0 ? (EXTENT + BUFFER - from) / step : Infinity;
  return 0;
}

function cellNumber(x: number, y: number): number {
  return ((x + BUFFER) / CROWDED_CELL) * 256 + (y + BUFFER) / CROWDED_CELL;
}
