// The stretch of road between two OSM nodes.
import { groupBy } from '../arrays.ts';
import { backwardOf, forwardOf } from '../network/directed-edge.ts';
import type { Network } from '../network/network.ts';

/** Finds the points of an OSM node through a hash table in arrays; a Map takes several times as long to fill. */
export class Stretches {
  private readonly network: Network;
  private readonly pointEdge: Uint32Array;
  private readonly first: Uint32Array;
  private readonly points: Uint32Array;
  private readonly shift: number;

  constructor(network: Network) {
    const { pointOsmNodeId, edgeFirstPoint } = network.arrays;
    this.network = network;
    this.shift = Math.clz32(pointOsmNodeId.length);
    this.pointEdge = new Uint32Array(pointOsmNodeId.length);
    const buckets = new Uint32Array(pointOsmNodeId.length);
    for (let point = 0, edge = 0; point < buckets.length; point++) {
      if (point === edgeFirstPoint[edge + 1]) edge++;
      this.pointEdge[point] = edge;
      buckets[point] = this.bucketOf(pointOsmNodeId[point]);
    }
    ({ first: this.first, members: this.points } = groupBy(buckets, 2 ** (32 - this.shift)));
  }

  /** Visits each segment on the way from one node to the other. False if no one road has both. */
  forEachSegment(from: number, to: number, visit: (directedEdge: number, segment: number) => void): boolean {
    const { first, points, pointEdge } = this;
    const { pointOsmNodeId, edgeRoad } = this.network.arrays;
    const [fromBucket, toBucket] = [this.bucketOf(from), this.bucketOf(to)];
    // A ring passes a node twice, so the shortest stretch is meant. Roads that overlap have one each.
    let ends: number[] = [];
    let least = Infinity;
    for (let i = first[fromBucket]; i < first[fromBucket + 1]; i++) {
      const start = points[i];
      if (pointOsmNodeId[start] !== from || from === to) continue;
      for (let j = first[toBucket]; j < first[toBucket + 1]; j++) {
        const end = points[j];
        const length = Math.abs(end - start);
        if (pointOsmNodeId[end] !== to || length > least || edgeRoad[pointEdge[start]] !== edgeRoad[pointEdge[end]])
          continue;
        if (length < least) ends = [start, end];
        else ends.push(start, end);
        least = length;
      }
    }
    for (let at = 0; at < ends.length; at += 2) {
      const directedOf = ends[at] < ends[at + 1] ? forwardOf : backwardOf;
      const lowest = Math.min(ends[at], ends[at + 1]);
      for (let segment = lowest; segment < lowest + least; segment++) {
        if (pointEdge[segment] === pointEdge[segment + 1]) visit(directedOf(pointEdge[segment]), segment);
      }
    }
    return ends.length > 0;
  }

  private bucketOf(node: number): number {
    return Math.imul(node, 0x9e3779b1) >>> this.shift;
  }
}

export const stretchesOf = (network: Network): Stretches => new Stretches(network);
