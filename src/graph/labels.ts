/**
 * What a search knows of each vertex: a cost, a parent, and whether it is settled. The three share 16 bytes, so one
 * cache line serves a visit. A label counts only if it bears the current stamp, so `reset` takes constant time.
 */
export class Labels {
  private readonly words: Int32Array;
  private readonly costs: Float64Array;
  /** Even. A vertex bears this stamp while it is open, and one more once settled. */
  private stamp = 2;

  constructor(vertexCount: number) {
    this.words = new Int32Array(4 * vertexCount);
    this.costs = new Float64Array(this.words.buffer);
  }

  reset(): void {
    this.stamp += 2;
    if (this.stamp < 2 ** 30) return;
    this.words.fill(0);
    this.stamp = 2;
  }

  /** Infinity for a vertex that has not been reached. */
  cost(vertex: number): number {
    return this.words[vertex << 2] >= this.stamp ? this.costs[(vertex << 1) + 1] : Infinity;
  }

  parent(vertex: number): number {
    return this.words[(vertex << 2) + 1];
  }

  isSettled(vertex: number): boolean {
    return this.words[vertex << 2] > this.stamp;
  }

  open(vertex: number, cost: number, parent: number): void {
    this.words[vertex << 2] = this.stamp;
    this.words[(vertex << 2) + 1] = parent;
    this.costs[(vertex << 1) + 1] = cost;
  }

  settle(vertex: number): void {
    this.words[vertex << 2] = this.stamp + 1;
  }
}

export const NO_PARENT = -1;
