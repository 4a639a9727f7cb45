import { type Groups, groupBy } from '../arrays.ts';
import { Cache } from '../cache.ts';
import { checkInteger, checkNumber, invalidInput, quote, RoutingError } from '../errors.ts';
import { writeUnitVector } from '../geo/sphere.ts';
import { checker, integer, type OptionsOf, type } from '../options.ts';

export interface GraphArrays {
  /** The arcs that leave vertex v are `firstArc[v]` up to, but not including, `firstArc[v + 1]`. */
  firstArc: Uint32Array;
  head: Uint32Array;
  /** Doubles hold whole numbers exactly up to 2^53, so no sum overflows; they also hold users' fractions. */
  weight: Float64Array;
  /** x and y, or lon and lat, for each vertex. */
  coordinates?: Float64Array;
  /** The junction of each vertex, where several vertices can stand for one place. */
  junction?: Uint32Array;
  /** How major each arc's road is, from 0 (a path) to 7 (a motorway). Taken from class, never from weight. */
  importance?: Uint8Array;
}

const FROM_ARCS_OPTIONS = {
  /** `[x, y]` or `[lon, lat]` for each vertex; the built-in heuristics need them. */
  coordinates: type<ReadonlyArray<readonly number[]>>('a list of positions', Array.isArray)(),
  /** Default: the number of coordinates, or else one more than the highest vertex of any arc. */
  vertexCount: integer(0)(),
};
export type FromArcsOptions = OptionsOf<typeof FROM_ARCS_OPTIONS>;

const MAX_VERTICES = 100_000_000;

/** An immutable directed graph. It knows costs and nothing of roads. Parallel arcs and loops keep their identity. */
export class Graph {
  readonly firstArc: Uint32Array;
  readonly head: Uint32Array;
  readonly weight: Float64Array;
  readonly junction: Uint32Array | undefined;
  readonly importance: Uint8Array | undefined;
  readonly vertexCount: number;
  readonly arcCount: number;
  /** @internal */
  readonly cache = new Cache<Graph>(this);
  readonly #findCoordinates?: () => Float64Array;
  #coordinates?: Float64Array;
  #tail?: Uint32Array;
  #incoming?: Groups;
  #unitVectors?: Float64Array;

  /** `findCoordinates` stands in for the array, and is called only if something needs it. */
  constructor(arrays: GraphArrays, findCoordinates?: () => Float64Array) {
    this.firstArc = arrays.firstArc;
    this.head = arrays.head;
    this.weight = arrays.weight;
    this.#coordinates = arrays.coordinates;
    this.#findCoordinates = findCoordinates;
    this.junction = arrays.junction;
    this.importance = arrays.importance;
    this.vertexCount = arrays.firstArc.length - 1;
    this.arcCount = arrays.head.length;
  }

  /** Makes a graph from `[tail, head, weight]` triples. Vertices are numbered from 0. */
  static fromArcs(arcs: ReadonlyArray<readonly number[]>, options: FromArcsOptions = {}): Graph {
    if (!Array.isArray(arcs)) throw invalidInput(`arcs is ${quote(arcs)}; expected a list of [tail, head, weight].`);
    const stated = checker('Graph.fromArcs', FROM_ARCS_OPTIONS)(options).vertexCount ?? options.coordinates?.length;
    const highest = stated === undefined ? Infinity : stated - 1;
    let vertexCount = stated ?? 0;
    arcs.forEach((arc, index) => {
      const tail = checkInteger(`The tail of arc ${index}`, arc?.[0], 0, highest);
      const head = checkInteger(`The head of arc ${index}`, arc[1], 0, highest);
      checkNumber(`The weight of arc ${index}`, arc[2], 0, Number.MAX_VALUE);
      vertexCount = Math.max(vertexCount, tail + 1, head + 1);
    });
    if (vertexCount > MAX_VERTICES) {
      const advice = 'Number the vertices 0, 1, 2 and so on.';
      throw new RoutingError(
        'TooBig',
        `The graph has ${vertexCount} vertices; the limit is ${MAX_VERTICES}. ${advice}`,
      );
    }
    const tails = arcs.map((arc) => arc[0]);
    const { first, members } = groupBy(tails, vertexCount);
    return new Graph({
      firstArc: first,
      head: members.map((index) => arcs[index][1]),
      weight: Float64Array.from(members, (index) => arcs[index][2]),
      coordinates: options.coordinates && flattenCoordinates(options.coordinates, vertexCount),
    });
  }

  get coordinates(): Float64Array | undefined {
    this.#coordinates ??= this.#findCoordinates?.();
    return this.#coordinates;
  }

  /** The vertex that each arc leaves. */
  get tail(): Uint32Array {
    if (!this.#tail) {
      const { firstArc, vertexCount } = this;
      const tail = new Uint32Array(this.arcCount);
      for (let vertex = 0, arc = 0; vertex < vertexCount; vertex++) {
        for (const end = firstArc[vertex + 1]; arc < end; arc++) tail[arc] = vertex;
      }
      this.#tail = tail;
    }
    return this.#tail;
  }

  /** @internal The arcs, grouped by the vertex that they enter. */
  get incoming(): Groups {
    this.#incoming ??= groupBy(this.head, this.vertexCount);
    return this.#incoming;
  }

  /** @internal Each vertex on the unit sphere, three numbers each, reading the coordinates as lon and lat. */
  get unitVectors(): Float64Array {
    if (!this.#unitVectors) {
      const coordinates = this.requireCoordinates();
      const vectors = new Float64Array(this.vertexCount * 3);
      this.#unitVectors = vectors;
      for (let vertex = 0, end = this.vertexCount; vertex < end; vertex++) {
        writeUnitVector(coordinates[2 * vertex], coordinates[2 * vertex + 1], vectors, 3 * vertex);
      }
    }
    return this.#unitVectors;
  }

  /** @internal */
  requireCoordinates(): Float64Array {
    if (this.coordinates) return this.coordinates;
    throw invalidInput('This graph has no coordinates. Pass them as Graph.fromArcs(arcs, { coordinates }).');
  }
}

function flattenCoordinates(positions: ReadonlyArray<readonly number[]>, vertexCount: number): Float64Array {
  const flat = new Float64Array(2 * vertexCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const position = positions[vertex];
    if (!Number.isFinite(position?.[0]) || !Number.isFinite(position[1])) {
      throw invalidInput(`The coordinates of vertex ${vertex} are ${quote(position)}; expected two finite numbers.`);
    }
    flat[2 * vertex] = position[0];
    flat[2 * vertex + 1] = position[1];
  }
  return flat;
}
