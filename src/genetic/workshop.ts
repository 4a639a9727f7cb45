import type { Graph } from '../graph/graph.ts';
import { Grower } from './grower.ts';
import { Marks } from './marks.ts';
import { ViaPicker } from './via-picker.ts';

/** The operators' scratch space and indexes for one graph. None of it depends on a weight. */
export class Workshop {
  readonly graph: Graph;
  /** One slot for each vertex, and two for a course's made-up ones. Any operator may clear it. */
  readonly marks: Marks;
  /** How many vertices have been expanded. */
  expandedCount = 0;
  /** If set, it gets a 1 for each of them. */
  trail: Uint8Array | undefined;
  #grower?: Grower;
  #viaPicker?: ViaPicker;

  constructor(graph: Graph) {
    this.graph = graph;
    this.marks = new Marks(graph.vertexCount + 2);
  }

  get grower(): Grower {
    this.#grower ??= new Grower(this);
    return this.#grower;
  }

  get viaPicker(): ViaPicker {
    this.#viaPicker ??= new ViaPicker(this.graph);
    return this.#viaPicker;
  }

  junctionOf(vertex: number): number {
    return this.graph.junction ? this.graph.junction[vertex] : vertex;
  }

  /** The chord between two vertices on the unit sphere. */
  distance(a: number, b: number): number {
    const places = this.graph.unitVectors;
    const x = places[3 * a] - places[3 * b];
    const y = places[3 * a + 1] - places[3 * b + 1];
    const z = places[3 * a + 2] - places[3 * b + 2];
    return Math.sqrt(x * x + y * y + z * z);
  }
}
