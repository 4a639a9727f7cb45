import type { Random } from '../random.ts';
import type { Cells, IndexPath } from './cells.ts';

/** A corner of the frame, and so blocked. */
const OFF_THE_MAP = 0;

/** The sideways move that a piece would like to make from a place. */
type Problem = (column: number, offset: number) => number;

/**
 * The grid rotated so that the start and the goal lie on one axis, with a column across it at each step. A way is one
 * sideways offset for each column, and neighbouring offsets differ by less than 2. Every way is checked and costed on
 * the real cells, by the same rules as a route.
 */
export class Columns {
  /** The columns are numbered from 0, at the start, to this, at the goal. */
  readonly last: number;
  private readonly cells: Cells;
  private readonly diagonals: boolean;
  private readonly origin: readonly number[];
  /** The axis as a unit vector, and the distance between columns. */
  private readonly axisX: number;
  private readonly axisY: number;
  private readonly spacing: number;
  /** No way has a greater offset than this. */
  private readonly reach: number;
  /** For each column and offset, the stamp of the last drawing that found it to be a dead end. */
  private readonly deadEnds: Int32Array;
  private attempt = 0;

  constructor(cells: Cells, start: number, goal: number, diagonals: boolean) {
    this.cells = cells;
    this.diagonals = diagonals;
    this.origin = cells.cell(start);
    const [dx, dy] = cells.cell(goal).map((value, axis) => value - this.origin[axis]);
    const distance = Math.hypot(dx, dy);
    this.last = Math.max(1, Math.ceil(distance));
    [this.axisX, this.axisY] = distance > 0 ? [dx / distance, dy / distance] : [1, 0];
    this.spacing = distance / this.last;
    const across = Math.min(cells.width / Math.abs(this.axisY), cells.height / Math.abs(this.axisX));
    this.reach = Math.ceil(Math.min(this.last / 2, across)) + 1;
    this.deadEnds = new Int32Array((this.last + 1) * (2 * this.reach + 1));
  }

  /**
   * Draws the offsets between two columns anew, at random, backing out of dead ends. It reads no costs, and fails only
   * if no way joins the two.
   */
  draw(offsets: Int32Array, first: number, last: number, random: Random): boolean {
    const { deadEnds, reach } = this;
    // All whole ways have the same end, so they share what is known of dead ends.
    const stamp = last === this.last ? -1 : ++this.attempt;
    const slot = (column: number, offset: number): number => column * (2 * reach + 1) + reach + offset;
    const end = offsets[last];
    const leadsOn = (column: number, next: number): boolean =>
      Math.abs(end - next) < last - column &&
      deadEnds[slot(column + 1, next)] !== stamp &&
      this.join([this.indexAt(column, offsets[column])], this.indexAt(column + 1, next));

    const wishAt = this.randomCourse(offsets, first, last, random);
    for (let column = first; column < last; ) {
      const offset = offsets[column];
      const wish = wishAt(column, offset);
      const move = movesNearest(wish).find((sideways) => leadsOn(column, offset + sideways));
      if (move !== undefined) offsets[++column] = offset + move;
      else if (column === first) return false;
      else deadEnds[slot(column--, offset)] = stamp;
    }
    return true;
  }

  /** The cells that the offsets stand for, unless they are no connected, free way. */
  trace(offsets: Int32Array): IndexPath | undefined {
    const indexes = [this.indexAt(0, 0)];
    for (let column = 1; column <= this.last; column++) {
      if (Math.abs(offsets[column] - offsets[column - 1]) >= 2) return undefined;
      if (!this.join(indexes, this.indexAt(column, offsets[column]))) return undefined;
    }
    return this.withoutKinks(indexes);
  }

  /**
   * Half of all new pieces slant to one random point and on to their end. The others make for a row or column of the
   * real grid, as roads follow those, and hold it for as long as they may: that of either end, or of a random point.
   */
  private randomCourse(offsets: Int32Array, first: number, last: number, random: Random): Problem {
    const [begin, end] = [offsets[first], offsets[last]];
    const via = first + 1 + random.below(last - first);
    const aside = begin + (random.float() - random.float()) * (last - first) * random.float();
    if (random.below(2)) {
      return (column, offset) =>
        (column < via ? (aside - offset) / (via - column) : (end - offset) / (last - column)) + random.float() - 0.5;
    }
    const anchor = random.pick([first, last, via, via]);
    const lane = anchor === via ? aside : offsets[anchor];
    if (Math.abs(this.axisX) >= Math.abs(this.axisY)) {
      const y = Math.round(this.yAt(anchor, lane));
      return (column, offset) => (y - this.yAt(column + 1, offset)) / this.axisX;
    }
    const x = Math.round(this.xAt(anchor, lane));
    return (column, offset) => (this.xAt(column + 1, offset) - x) / this.axisY;
  }

  private xAt(column: number, offset: number): number {
    return this.origin[0] + column * this.spacing * this.axisX - offset * this.axisY;
  }

  private yAt(column: number, offset: number): number {
    return this.origin[1] + column * this.spacing * this.axisY + offset * this.axisX;
  }

  private indexAt(column: number, offset: number): number {
    const x = Math.round(this.xAt(column, offset));
    const y = Math.round(this.yAt(column, offset));
    return this.cells.contains(x, y) ? this.cells.index(x, y) : OFF_THE_MAP;
  }

  /** Rotated neighbours can lie up to two cells apart. This adds straight steps up to `target`, if they are free. */
  private join(indexes: number[], target: number): boolean {
    const { walkable, stride } = this.cells;
    if (!walkable[target]) return false;
    for (let index = indexes[indexes.length - 1]; index !== target; indexes.push(index)) {
      const dx = Math.sign((target % stride) - (index % stride));
      const dy = Math.sign(((target / stride) | 0) - ((index / stride) | 0));
      if (dx !== 0 && walkable[index + dx]) index += dx;
      else if (dy !== 0 && walkable[index + dy * stride]) index += dy * stride;
      else return false;
    }
    return true;
  }

  /** Drops the cells that rounding adds: one entered and left the same way, or a corner that a diagonal saves. */
  private withoutKinks(steps: readonly number[]): IndexPath {
    const indexes = [steps[0]];
    const costs = [0];
    for (let at = 1; at < steps.length; at++) {
      const index = steps[at];
      const top = indexes.length - 1;
      const cost = costs[top] + this.cells.cost(index);
      const direct = top > 0 ? costs[top - 1] + this.stepCost(indexes[top - 1], index) : Infinity;
      if (direct >= cost) {
        indexes.push(index);
        costs.push(cost);
      } else if (index === indexes[top - 1]) {
        indexes.pop();
        costs.pop();
      } else {
        indexes[top] = index;
        costs[top] = direct;
      }
    }
    return { cost: costs[costs.length - 1], indexes };
  }

  /** Infinity unless one step, or none, leads from one cell to the other. */
  private stepCost(from: number, to: number): number {
    const { stride } = this.cells;
    const dx = (to % stride) - (from % stride);
    const dy = (to - from - dx) / stride;
    const span = this.diagonals ? Math.max(Math.abs(dx), Math.abs(dy)) : Math.abs(dx) + Math.abs(dy);
    return span === 0 ? 0 : span === 1 ? this.cells.stepCost(from, dx, dy) : Infinity;
  }
}

/** The three sideways moves, the nearest to `wish` first. */
function movesNearest(wish: number): number[] {
  const side = wish < 0 ? -1 : 1;
  return Math.abs(wish) < 0.5 ? [0, side, -side] : [side, 0, -side];
}
