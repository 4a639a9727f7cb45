// Segments are great-circle arcs, as their haversine length implies. Short ones are as good as straight in degrees.
import { haversineMeters, type LonLat, RADIANS, wrapLongitude, writeUnitVector } from './sphere.ts';

type Vector = number[];

/** Up to this span, the arc and the straight line in degrees lie within centimetres of each other. */
const SHORT_DEGREES = 0.01;

export function isShortSegment(lon1: number, lat1: number, lon2: number, lat2: number): boolean {
  return Math.abs(lon2 - lon1) <= SHORT_DEGREES && Math.abs(lat2 - lat1) <= SHORT_DEGREES;
}

/** The point of the arc from `a` to `b` that is nearest to `point`. */
export function nearestOnArc(point: LonLat, a: LonLat, b: LonLat): LonLat {
  const [p, u, v] = [toVector(point), toVector(a), toVector(b)];
  // u × (v - u) equals u × v, and keeps its precision when the two are close.
  const normal = cross(u, [v[0] - u[0], v[1] - u[1], v[2] - u[2]]);
  const foot = cross(cross(normal, p), normal);
  if (dot(cross(u, foot), normal) > 0 && dot(cross(foot, v), normal) > 0) return toLonLat(foot);
  return haversineMeters(...point, ...a) <= haversineMeters(...point, ...b) ? a : b;
}

/** The point `fraction` of the way from `a` to `b`. */
export function alongSegment(a: LonLat, b: LonLat, fraction: number): LonLat {
  if (isShortSegment(...a, ...b)) return [a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction];
  const [u, v] = [toVector(a), toVector(b)];
  const angle = Math.atan2(Math.hypot(...cross(u, v)), dot(u, v));
  const [fromA, fromB] = [Math.sin((1 - fraction) * angle), Math.sin(fraction * angle)];
  return angle === 0 ? a : toLonLat(u.map((value, axis) => value * fromA + v[axis] * fromB));
}

/** `[west, south, east, north]` around an arc, which bulges towards the pole. West and east may pass ±180. */
export function arcBounds(a: LonLat, b: LonLat): [number, number, number, number] {
  const otherLon = a[0] + wrapLongitude(b[0] - a[0]);
  const south = Math.min(a[1], b[1], nearestOnArc([0, -90], a, b)[1]);
  const north = Math.max(a[1], b[1], nearestOnArc([0, 90], a, b)[1]);
  return [Math.min(a[0], otherLon), south, Math.max(a[0], otherLon), north];
}

function toVector([lon, lat]: LonLat): Vector {
  const vector = [0, 0, 0];
  writeUnitVector(lon, lat, vector, 0);
  return vector;
}

function toLonLat([x, y, z]: Vector): LonLat {
  return [Math.atan2(y, x) / RADIANS, Math.atan2(z, Math.hypot(x, y)) / RADIANS];
}

function cross(u: Vector, v: Vector): Vector {
  return [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
}

function dot(u: Vector, v: Vector): number {
  return u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
}
