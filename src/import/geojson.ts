import type { GeoJSON } from 'geojson';
import { invalidInput, quote } from '../errors.ts';
import type { Network } from '../network/network.ts';
import { FeatureCollector } from './features/collector.ts';
import { networkFromFeatures } from './features/network.ts';
import { type ImportOptions, refuseOptions } from './options.ts';

/** WGS 84, and the datums that lie within a metre or two of it: NAD83, ETRS89, GDA94 and GDA2020. */
const LON_LAT_CODES = ['4326', '4979', '4269', '4258', '4283', '7844'];

/** The number in `EPSG:27700`, in `urn:ogc:def:crs:EPSG::27700` and the like. */
export function epsgCodeOf(crs: string): string | undefined {
  return /^(?:[\w:/.]*EPSG[\d:/.]*[:/]\s*)?(\d+)$/i.exec(crs.trim().slice(0, 200))?.[1];
}

/** Whether coordinates in this system need no conversion. */
export function isLonLat(crs: string): boolean {
  return (
    /CRS:?84h?$|^WGS ?84$|^GEOGCS\["(GCS_)?WGS[_ ](19)?84"/i.test(crs) || LON_LAT_CODES.includes(epsgCodeOf(crs) ?? '')
  );
}

export function networkFromGeoJSON(geojson: GeoJSON, options: ImportOptions = {}): Network {
  refuseOptions(options, ['layer', 'coordinates'], 'GeoJSON in memory');
  const features = new FeatureCollector('GeoJSON');
  features.add(geojson);
  const crs = options.crs ?? features.crs;
  if (crs !== undefined && !isLonLat(crs)) {
    const advice = 'Read it with await Router.load(bytes) or open(path), which reproject.';
    throw invalidInput(`The GeoJSON is in the projection ${quote(crs)}; fromGeoJSON takes only degrees. ${advice}`);
  }
  return networkFromFeatures(features, options);
}
