/** `[lon, lat]` in degrees. */
export type LonLat = [number, number];

export const EARTH_RADIUS_METERS = 6_371_008.8;
export const RADIANS = Math.PI / 180;
export const METERS_PER_DEGREE = EARTH_RADIUS_METERS * RADIANS;

export function haversineMeters(lon1: number, lat1: number, lon2: number, lat2: number): number {
  const north = Math.sin((lat2 - lat1) * (RADIANS / 2));
  const east = Math.sin((lon2 - lon1) * (RADIANS / 2));
  const middle = Math.cos((lat1 + lat2) * (RADIANS / 2));
  // The bracket is the product of the two latitudes' cosines.
  const half = Math.sqrt(north * north + (middle * middle - north * north) * east * east);
  return 2 * EARTH_RADIUS_METERS * Math.asin(Math.min(1, half));
}

/** The compass direction in which the way to the second point starts, in degrees from 0 up to 360. */
export function bearing(lon1: number, lat1: number, lon2: number, lat2: number): number {
  const east = (lon2 - lon1) * RADIANS;
  const cosLat2 = Math.cos(lat2 * RADIANS);
  const y = Math.sin(east) * cosLat2;
  const x = Math.cos(lat1 * RADIANS) * Math.sin(lat2 * RADIANS) - Math.sin(lat1 * RADIANS) * cosLat2 * Math.cos(east);
  const degrees = Math.atan2(y, x) / RADIANS;
  return degrees < 0 ? degrees + 360 : degrees;
}

/** The turn from one bearing to another: 0 straight on, right positive, from -180 up to 180. */
export function turnAngle(before: number, after: number): number {
  const angle = after - before;
  return angle >= 180 ? angle - 360 : angle < -180 ? angle + 360 : angle;
}

/** Brings a longitude, or a difference of two, into [-180, 180]. */
export function wrapLongitude(lon: number): number {
  if (lon >= -180 && lon <= 180) return lon;
  // Rounding removes the subtraction's error, so that 190.85 equals a typed -169.15.
  return Math.round((lon - 360 * Math.round(lon / 360)) * 1e12) / 1e12;
}

/** Writes the point's place on the unit sphere to three items of `into`. */
export function writeUnitVector(lon: number, lat: number, into: Float64Array | number[], at: number): void {
  const cosLat = Math.cos(lat * RADIANS);
  into[at] = cosLat * Math.cos(lon * RADIANS);
  into[at + 1] = cosLat * Math.sin(lon * RADIANS);
  into[at + 2] = Math.sin(lat * RADIANS);
}

/** `lon,lat` for a message, to about 10 cm. */
export function formatPosition([lon, lat]: readonly number[]): string {
  return `${Number(lon.toFixed(6))},${Number(lat.toFixed(6))}`;
}

export function formatMeters(meters: number): string {
  if (meters >= 1000) return `${(meters / 1000).toFixed(meters >= 100_000 ? 0 : 1)} km`;
  return `${Number(meters.toFixed(meters >= 10 ? 0 : 2))} m`;
}
