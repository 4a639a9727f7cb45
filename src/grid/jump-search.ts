import { MinHeap } from '../graph/heap.ts';
import { Labels, NO_PARENT } from '../graph/labels.ts';
import { type Cells, type IndexPath, octile } from './cells.ts';
import { JumpStops } from './jump-stops.ts';

/** Sums of 1 and √2 that are equal can differ by rounding. */
const ROUNDING = 1e-7;

/**
 * Jump point search, for eight neighbours and equal costs. Of all equally short ways it follows those that take their
 * diagonal steps first, so only the cells where such a way turns round a corner enter the queue. Each is reached from
 * its parent by a diagonal run and then a straight one.
 */
export class JumpSearch {
  settledCount = 0;
  private readonly cells: Cells;
  private readonly labels: Labels;
  private readonly queue = new MinHeap();
  private readonly up: JumpStops;
  private readonly right: JumpStops;
  private readonly down: JumpStops;
  private readonly left: JumpStops;
  private goal = 0;
  private goalX = 0;
  private goalY = 0;

  constructor(cells: Cells) {
    this.cells = cells;
    this.labels = new Labels(cells.size);
    this.up = new JumpStops(cells, 0, -1);
    this.right = new JumpStops(cells, 1, 0);
    this.down = new JumpStops(cells, 0, 1);
    this.left = new JumpStops(cells, -1, 0);
  }

  /** The goal must be within reach. */
  run(start: number, goal: number): IndexPath {
    const { labels, queue, cells } = this;
    const directions = [this.up, this.right, this.down, this.left];
    this.goal = goal;
    [this.goalX, this.goalY] = cells.cell(goal);
    for (const direction of directions) direction.stopAt(this.goalX, this.goalY);
    labels.reset();
    queue.clear();
    labels.open(start, 0, NO_PARENT);
    labels.settle(start);
    this.settledCount = 1;
    const [x, y] = cells.cell(start);
    directions.forEach((direction, turn) => {
      this.jump(start, x, y, 0, direction);
      this.jumpDiagonally(start, x, y, direction, directions[(turn + 1) & 3]);
    });
    while (queue.leastKey() < labels.cost(goal) - ROUNDING) {
      const index = queue.pop();
      if (!labels.isSettled(index)) this.expand(index);
    }
    for (const direction of directions) direction.refresh(this.goalX, this.goalY);
    return { cost: labels.cost(goal) * cells.leastCost, indexes: this.unfold(start) };
  }

  private expand(index: number): void {
    const { labels } = this;
    const { stride } = this.cells;
    labels.settle(index);
    this.settledCount++;
    const y = ((index / stride) | 0) - 1;
    const x = (index % stride) - 1;
    const parent = labels.parent(index);
    const dy = y + 1 - ((parent / stride) | 0);
    const dx = index - parent - dy * stride;
    const isLevel = Math.abs(dx) > Math.abs(dy);
    const ahead = isLevel ? (dx > 0 ? this.right : this.left) : dy > 0 ? this.down : this.up;
    this.jump(index, x, y, labels.cost(index), ahead);
    this.turn(index, x, y, ahead, isLevel ? this.up : this.left);
    this.turn(index, x, y, ahead, isLevel ? this.down : this.right);
  }

  private turn(index: number, x: number, y: number, ahead: JumpStops, side: JumpStops): void {
    if (!ahead.opensTo(index, side.ahead)) return;
    this.jump(index, x, y, this.labels.cost(index), side);
    this.jumpDiagonally(index, x, y, ahead, side);
  }

  /** Runs along the diagonal between two directions, and jumps in both from each cell. */
  private jumpDiagonally(parent: number, fromX: number, fromY: number, one: JumpStops, other: JumpStops): void {
    const { walkable } = this.cells;
    let index = parent;
    let x = fromX;
    let y = fromY;
    let cost = this.labels.cost(parent);
    while (walkable[index + one.ahead] & walkable[index + other.ahead] & walkable[index + one.ahead + other.ahead]) {
      index += one.ahead + other.ahead;
      x += one.dx + other.dx;
      y += one.dy + other.dy;
      cost += Math.SQRT2;
      if (index === this.goal) this.offer(parent, index, x, y, cost);
      this.jump(parent, x, y, cost, one);
      this.jump(parent, x, y, cost, other);
    }
  }

  private jump(parent: number, fromX: number, fromY: number, cost: number, direction: JumpStops): void {
    const steps = direction.distance(fromX, fromY);
    const x = fromX + Math.imul(steps, direction.dx);
    const y = fromY + Math.imul(steps, direction.dy);
    const index = this.cells.index(x, y);
    if (this.cells.walkable[index]) this.offer(parent, index, x, y, cost + steps);
  }

  private offer(parent: number, index: number, x: number, y: number, cost: number): void {
    if (cost >= this.labels.cost(index) - ROUNDING) return;
    this.labels.open(index, cost, parent);
    this.queue.push(index, cost + octile(x - this.goalX, y - this.goalY));
  }

  /** Every cell from the start to the goal. */
  private unfold(start: number): number[] {
    const { cells } = this;
    const indexes = [this.goal];
    for (let index = this.goal; index !== start; ) {
      const parent = this.labels.parent(index);
      const [parentX, parentY] = cells.cell(parent);
      let [x, y] = cells.cell(index);
      while (index !== parent) {
        // Backwards, the straight run comes first.
        const excess = Math.abs(parentX - x) - Math.abs(parentY - y);
        if (excess >= 0) x += Math.sign(parentX - x);
        if (excess <= 0) y += Math.sign(parentY - y);
        index = cells.index(x, y);
        indexes.push(index);
      }
    }
    return indexes.reverse();
  }
}
