import type { Cells } from './cells.ts';

/**
 * Where a straight jump in one direction must stop: at a blocked cell, or just past the end of a wall alongside.
 * There is one bit for each cell, ordered so that the jump always runs towards higher bits and reads 32 cells at once.
 */
export class JumpStops {
  readonly dx: number;
  readonly dy: number;
  /** The differences in index of one step ahead and one to the side. */
  readonly ahead: number;
  readonly aside: number;
  private readonly cells: Cells;
  private readonly bits: Int32Array;
  private readonly origin: number;
  private readonly perColumn: number;
  private readonly perRow: number;

  constructor(cells: Cells, dx: number, dy: number) {
    this.cells = cells;
    this.dx = dx;
    this.dy = dy;
    this.ahead = dx + dy * cells.stride;
    this.aside = dx === 0 ? 1 : cells.stride;
    const isBackwards = dx + dy < 0;
    this.perColumn = (dx === 0 ? cells.height + 2 : 1) * (isBackwards ? -1 : 1);
    this.perRow = (dx === 0 ? 1 : cells.stride) * (isBackwards ? -1 : 1);
    this.origin = (isBackwards ? cells.size - 1 : 0) + this.perColumn + this.perRow;
    this.bits = new Int32Array((cells.size >> 5) + 1).fill(-1);
    for (let y = 0; y < cells.height; y++) for (let x = 0; x < cells.width; x++) this.refresh(x, y);
    cells.watch((index) => cells.scanAround(index, (x, y) => this.refresh(x, y)));
  }

  /** The number of steps from a cell to the next stop. */
  distance(x: number, y: number): number {
    const { bits } = this;
    const from = this.position(x, y);
    let at = (from + 1) >> 5;
    let word = bits[at] & (-1 << (from + 1));
    while (word === 0) word = bits[++at];
    return (at << 5) + 31 - Math.clz32(word & (0 - word)) - from;
  }

  /** Whether a wall on the given side ends here, so that a shortest way may have to turn round it. */
  opensTo(index: number, side: number): number {
    const { walkable } = this.cells;
    return walkable[index + side] & ~walkable[index + side - this.ahead];
  }

  /** Makes a cell a stop until it is refreshed. */
  stopAt(x: number, y: number): void {
    const position = this.position(x, y);
    this.bits[position >> 5] |= 1 << position;
  }

  refresh(x: number, y: number): void {
    const index = this.cells.index(x, y);
    const isStop =
      (this.cells.walkable[index] ^ 1) | this.opensTo(index, this.aside) | this.opensTo(index, -this.aside);
    const position = this.position(x, y);
    this.bits[position >> 5] = (this.bits[position >> 5] & ~(1 << position)) | (isStop << position);
  }

  private position(x: number, y: number): number {
    return this.origin + Math.imul(x, this.perColumn) + Math.imul(y, this.perRow);
  }
}
