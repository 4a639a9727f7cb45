import { RADIANS, wrapLongitude } from '../../geo/sphere.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Random } from '../../random.ts';

const CELLS = 2 ** 13;
/** A cell's code and a vertex share one double, so that a plain numeric sort orders the vertices. */
const VERTEX_RANGE = 2 ** 27;
/** How far beyond the ends, and how far to the side, a via point may lie, in distances between the ends. */
const OVERSHOOT = 0.2;
const SPREAD = 0.6;
/** The most major of a few vertices near that place wins: how many count as near, and how many compete. */
const REACH_PER_STEP = 2;
const MOST_DRAWS = 20;

/** Draws vertices for a detour to pass. They are kept in Z-order, where neighbours in the list lie close together. */
export class ViaPicker {
  private readonly coordinates: Float64Array;
  private readonly codes: Uint32Array;
  private readonly vertices: Uint32Array;
  /** The highest road class level of the arcs into each vertex. */
  private readonly importance: Uint8Array;
  private readonly least = [Infinity, Infinity];
  private readonly most = [-Infinity, -Infinity];

  constructor(graph: Graph) {
    const coordinates = graph.requireCoordinates();
    this.coordinates = coordinates;
    for (let i = 0; i < coordinates.length; i++) {
      this.least[i & 1] = Math.min(this.least[i & 1], coordinates[i]);
      this.most[i & 1] = Math.max(this.most[i & 1], coordinates[i]);
    }
    const keys = new Float64Array(graph.vertexCount)
      .map((_, vertex) => this.codeOf(coordinates[2 * vertex], coordinates[2 * vertex + 1]) * VERTEX_RANGE + vertex)
      .sort();
    this.codes = new Uint32Array(keys.map((key) => key / VERTEX_RANGE));
    this.vertices = new Uint32Array(keys.map((key) => key % VERTEX_RANGE));
    this.importance = new Uint8Array(graph.vertexCount);
    graph.importance?.forEach((importance, arc) => {
      this.importance[graph.head[arc]] = Math.max(this.importance[graph.head[arc]], importance);
    });
  }

  /** A vertex somewhere between `from` and `to`, or off to one side. The longer the way in `steps`, the more major. */
  pick(from: number, to: number, steps: number, random: Random): number {
    const { coordinates, vertices, importance } = this;
    const lon = coordinates[2 * from];
    const lat = coordinates[2 * from + 1];
    const east = wrapLongitude(coordinates[2 * to] - lon);
    const north = coordinates[2 * to + 1] - lat;
    const squeeze = Math.max(0.01, Math.cos(lat * RADIANS));
    const along = (1 + 2 * OVERSHOOT) * random.float() - OVERSHOOT;
    const aside = SPREAD * (random.float() - random.float());
    const centre = this.indexOf(
      wrapLongitude(lon + along * east - (aside * north) / squeeze),
      lat + along * north + aside * east * squeeze,
    );
    const reach = Math.min(vertices.length, 4 + Math.floor(steps * REACH_PER_STEP));
    const first = Math.max(0, Math.min(vertices.length - reach, centre - (reach >> 1)));
    let best = vertices[first + random.below(reach)];
    for (let draws = random.below(Math.min(MOST_DRAWS, steps)); draws > 0; draws--) {
      const rival = vertices[first + random.below(reach)];
      if (importance[rival] > importance[best]) best = rival;
    }
    return best;
  }

  private indexOf(lon: number, lat: number): number {
    const code = this.codeOf(lon, lat);
    let [low, high] = [0, this.codes.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.codes[middle] < code) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private codeOf(lon: number, lat: number): number {
    return spreadBits(this.cellOf(lon, 0)) | (spreadBits(this.cellOf(lat, 1)) << 1);
  }

  private cellOf(value: number, axis: number): number {
    const share = (value - this.least[axis]) / (this.most[axis] - this.least[axis] || 1);
    return Math.max(0, Math.min(CELLS - 1, Math.floor(share * CELLS)));
  }
}

/** Puts a zero before each of 16 bits. */
function spreadBits(value: number): number {
  let bits = (value | (value << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}
