// Nearly every long query ends up searching the same few top vertices, where the hierarchy is densest. A table of the
// costs between them replaces that part of the search.
import { arcBetween, BACKWARD, FORWARD, type Hierarchy } from './hierarchy.ts';

/**
 * The table stays in proportion to the graph; small graphs can afford a larger share. Files hold the core's arcs, so a
 * change here needs a new `RULES_VERSION`.
 */
export function coreSizeFor(vertexCount: number): number {
  const root = Math.sqrt(vertexCount);
  return Math.floor(Math.min(vertexCount / 2, Math.max(2 * root, Math.min(5 * root, 1024)), 4096));
}

const makeCore = (hierarchy: Hierarchy): Core => new Core(hierarchy);

/** The one table that all searches on a hierarchy share. */
export function coreOf(hierarchy: Hierarchy): Core {
  return hierarchy.cache.get(makeCore);
}

/** A node of the core is a rank less the boundary. Rows are filled on first need, so no file has to hold them. */
export class Core {
  readonly size: number;
  /** The lowest rank of the core. */
  readonly boundary: number;
  /** For each pair of nodes, row by row: the cost, and the node before the last. Read them after `row`. */
  readonly cost: Float64Array;
  readonly previous: Uint16Array;
  private readonly isFilled: Uint8Array;
  private readonly hierarchy: Hierarchy;

  constructor(hierarchy: Hierarchy) {
    this.hierarchy = hierarchy;
    this.size = hierarchy.coreSize;
    this.boundary = hierarchy.rank.length - this.size;
    this.cost = new Float64Array(this.size ** 2);
    this.previous = new Uint16Array(this.size ** 2);
    this.isFilled = new Uint8Array(this.size);
  }

  /** Where the row of the paths from a node starts. */
  row(source: number): number {
    if (this.isFilled[source] === 0) this.fill(source);
    return source * this.size;
  }

  /** Appends the arcs of the cheapest path between two nodes, last arc first. */
  cross(entry: number, exit: number, arcs: number[]): void {
    const { hierarchy, boundary, previous } = this;
    const row = this.row(entry);
    for (let head = exit; head !== entry; head = previous[row + head]) {
      arcs.push(arcBetween(hierarchy, boundary + previous[row + head], boundary + head));
    }
  }

  /** Every cheapest path goes up and then down, so one sweep each way finds them all. */
  private fill(source: number): void {
    const row = source * this.size;
    this.cost.fill(Infinity, row, row + this.size)[row + source] = 0;
    for (let node = source; node < this.size; node++) if (this.cost[row + node] < Infinity) this.goUp(row, node);
    for (let node = this.size - 1; node >= 0; node--) this.comeDown(row, node);
    this.isFilled[source] = 1;
  }

  private goUp(row: number, node: number): void {
    const { boundary, cost, previous } = this;
    const { firstArc, upper, weight } = this.hierarchy;
    const list = 2 * (boundary + node) + FORWARD;
    for (let arc = firstArc[list], end = firstArc[list + 1]; arc < end; arc++) {
      const cell = row + upper[arc] - boundary;
      const through = cost[row + node] + weight[arc];
      if (through >= cost[cell]) continue;
      cost[cell] = through;
      previous[cell] = node;
    }
  }

  private comeDown(row: number, node: number): void {
    const { boundary, cost, previous } = this;
    const { firstArc, upper, weight } = this.hierarchy;
    const list = 2 * (boundary + node) + BACKWARD;
    for (let arc = firstArc[list], end = firstArc[list + 1]; arc < end; arc++) {
      const above = upper[arc] - boundary;
      const through = cost[row + above] + weight[arc];
      if (through >= cost[row + node]) continue;
      cost[row + node] = through;
      previous[row + node] = above;
    }
  }
}
