import { METERS_PER_DEGREE, RADIANS, wrapLongitude } from '../../geo/sphere.ts';
import type { NetworkBuilder } from '../../network/builder.ts';
import { nodePosition } from '../../network/lines.ts';

/** A fraction that falls this near a vertex means that vertex. */
const VERTEX_METERS = 0.25;
const ECCENTRICITY_SQUARED = 0.00669438;

interface Stop {
  meters: number;
  node: number;
  isConnector?: boolean;
}

/** A line measured on the ellipsoid, as Overture's fractions are. */
export class MeasuredLine {
  readonly stops: Stop[];
  readonly meters: number;
  private readonly builder: NetworkBuilder;

  constructor(builder: NetworkBuilder, first: number, last: number) {
    const xy = builder.nodeCoordinates.items;
    this.builder = builder;
    this.stops = [{ meters: 0, node: first }];
    let meters = 0;
    for (let node = first + 1; node <= last; node++) {
      const lat = ((xy[2 * node + 1] + xy[2 * node - 1]) / 2) * RADIANS;
      const northScale = (1 - ECCENTRICITY_SQUARED) / (1 - ECCENTRICITY_SQUARED * Math.sin(lat) ** 2);
      const east = wrapLongitude(xy[2 * node] - xy[2 * node - 2]) * Math.cos(lat);
      meters += METERS_PER_DEGREE * Math.hypot(east, (xy[2 * node + 1] - xy[2 * node - 1]) * northScale);
      this.stops.push({ meters, node });
    }
    this.meters = meters;
  }

  /** The vertex at a fraction of the length; a new one if none that `accepts` is there. */
  stopAt(fraction: number, accepts: (stop: Stop) => boolean = () => true): Stop {
    const { stops, builder } = this;
    const meters = fraction * this.meters;
    const next = fraction === 1 ? stops.length - 1 : stops.findIndex((stop) => stop.meters >= meters);
    const [before, after] = [stops[Math.max(0, next - 1)], stops[next]];
    const nearest = meters - before.meters < after.meters - meters ? before : after;
    if (Math.abs(nearest.meters - meters) <= VERTEX_METERS && accepts(nearest)) return nearest;
    const share = (meters - before.meters) / (after.meters - before.meters) || 0;
    const [from, to] = [before, after].map(({ node }) => nodePosition(builder.nodeCoordinates.items, node));
    const node = builder.addNode(from[0] + wrapLongitude(to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share);
    stops.splice(next, 0, { meters, node });
    return stops[next];
  }
}
