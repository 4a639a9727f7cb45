import type { Cells } from './cells.ts';

export interface Labelling {
  count: number;
  /** For each index its group, numbered from 1 in reading order, or 0. */
  labels: Int32Array;
}

/** One step of a flood: queues the neighbours that are still waiting, and returns the queue's new end. */
export function enqueueAround(
  index: number,
  stride: number,
  waiting: Uint8Array,
  queue: Int32Array,
  end: number,
): number {
  // Whether a cell is waiting cannot be predicted, so each is written to the queue and the end moves by 0 or 1.
  let at = end;
  queue[at] = index - stride;
  at += waiting[index - stride];
  queue[at] = index + 1;
  at += waiting[index + 1];
  queue[at] = index + stride;
  at += waiting[index + stride];
  queue[at] = index - 1;
  at += waiting[index - 1];
  waiting[index - stride] = waiting[index + 1] = waiting[index + stride] = waiting[index - 1] = 0;
  return at;
}

/** Numbers the 4-connected groups of the cells where `isMember` is 1, by breadth-first search. */
export function labelGroups({ size, stride }: Cells, isMember: Uint8Array): Labelling {
  const labels = new Int32Array(size);
  const waiting = isMember.slice();
  const queue = new Int32Array(size);
  let count = 0;
  for (let seed = 0; seed < size; seed++) {
    if (!waiting[seed]) continue;
    count++;
    waiting[seed] = 0;
    queue[0] = seed;
    for (let at = 0, end = 1; at < end; at++) {
      labels[queue[at]] = count;
      end = enqueueAround(queue[at], stride, waiting, queue, end);
    }
  }
  return { count, labels };
}

/**
 * Which walkable cells can reach each other, kept true as cells change. As no corner may be cut, diagonal steps join
 * nothing that straight steps do not, so one labelling serves both.
 */
export class Regions {
  private readonly cells: Cells;
  private groups: Labelling;
  /** Which of the two floods of `smallerSide` holds each cell: 1, 2 or neither. */
  private readonly flooded: Uint8Array;
  /** Cells flooded since the last question. Past the size of the grid, labelling afresh is the cheaper way. */
  private work = 0;

  constructor(cells: Cells) {
    this.cells = cells;
    this.groups = labelGroups(cells, cells.walkable);
    this.flooded = new Uint8Array(cells.size);
    cells.watch((index) => this.follow(index));
  }

  connects(from: number, to: number): boolean {
    if (this.isAbandoned) this.groups = labelGroups(this.cells, this.cells.walkable);
    this.work = 0;
    return this.groups.labels[from] === this.groups.labels[to];
  }

  private get isAbandoned(): boolean {
    return this.work > this.cells.size || this.groups.count > 2 ** 30;
  }

  private follow(index: number): void {
    const { walkable, sides } = this.cells;
    if (this.isAbandoned || walkable[index] === Math.sign(this.groups.labels[index])) return;
    const neighbours = sides.map((side) => index + side).filter((next) => walkable[next]);
    if (walkable[index]) this.join(index, neighbours);
    else this.split(index, neighbours);
  }

  private join(opened: number, neighbours: readonly number[]): void {
    const { labels } = this.groups;
    labels[opened] = ++this.groups.count;
    for (const neighbour of neighbours) {
      if (labels[neighbour] === labels[opened]) continue;
      const smaller = this.smallerSide(opened, neighbour);
      const label = labels[smaller[0] === opened ? neighbour : opened];
      for (const index of smaller) labels[index] = label;
    }
  }

  private split(blocked: number, neighbours: readonly number[]): void {
    const { labels } = this.groups;
    labels[blocked] = 0;
    neighbours.forEach((one, at) => {
      for (const other of neighbours.slice(at + 1)) {
        if (labels[one] !== labels[other]) continue;
        const label = ++this.groups.count;
        for (const index of this.smallerSide(one, other)) labels[index] = label;
      }
    });
  }

  /** Floods from both cells in turn, each within its label. Returns the flood that ends first, or none if they meet. */
  private smallerSide(one: number, other: number): number[] {
    const { flooded } = this;
    const { labels } = this.groups;
    const floods = [[one], [other]];
    flooded[one] = 1;
    flooded[other] = 2;
    let smaller: number[] | undefined;
    for (let turn = 0; !smaller; turn++) {
      const flood = floods[turn & 1];
      const mark = 1 + (turn & 1);
      const index = flood[turn >> 1];
      for (const side of this.cells.sides) {
        const next = index + side;
        if (labels[next] !== labels[index] || flooded[next] === mark) continue;
        if (flooded[next]) smaller = [];
        flooded[next] = mark;
        flood.push(next);
      }
      if (flood.length === (turn >> 1) + 1) smaller = flood;
    }
    for (const flood of floods) {
      this.work += flood.length;
      for (const index of flood) flooded[index] = 0;
    }
    return smaller;
  }
}
