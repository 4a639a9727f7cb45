import type { Feature, GeoJSON, Geometry, Position } from 'geojson';
import { invalidInput, quote } from '../errors.ts';
import { NetworkBuilder } from '../network/builder.ts';
import type { Network, SourceId } from '../network/network.ts';
import { isFerry, roadClassOf, type Tags } from '../network/tags.ts';
import type { ImportOptions } from './options.ts';

const ID_KEYS = ['@id', 'id', 'osm_id', 'osmid'];

export function networkFromGeoJSON(geojson: GeoJSON, _options: ImportOptions = {}): Network {
  if (geojson?.type !== 'FeatureCollection' || !Array.isArray(geojson.features)) {
    throw invalidInput(`The GeoJSON has the type ${quote(geojson?.type)}; expected a FeatureCollection.`);
  }
  const builder = new NetworkBuilder('GeoJSON');
  const isClassed = geojson.features.some(
    (feature) => feature.properties?.highway && feature.geometry?.type !== 'Point',
  );
  for (const [index, feature] of geojson.features.entries()) {
    const tags = tagsOf(feature);
    const lines = linesOf(feature.geometry, tags);
    if (lines.length === 0) {
      builder.skip('features that are no lines');
      continue;
    }
    if (isClassed && roadClassOf(tags) === undefined) {
      builder.skip('lines without a road class');
      continue;
    }
    const id = idOf(feature) ?? index;
    const classed = isClassed || isFerry(tags) ? tags : { ...tags, highway: 'unclassified' };
    const road = builder.addRoad(id, builder.tagSet(classed), feature.properties ?? {});
    for (const line of lines) {
      const nodes = line.map((position) => {
        if (Math.abs(position[0]) <= 360 && Math.abs(position[1]) <= 90)
          return builder.nodeAt(position[0], position[1]);
        throw invalidInput(`Feature ${quote(id)} has the position ${quote(position)}; expected [lon, lat] in degrees.`);
      });
      builder.addLine(road, nodes);
    }
  }
  return builder.build();
}

function idOf({ id, properties }: Feature): SourceId | undefined {
  return id ?? ID_KEYS.map((key) => properties?.[key]).find((value) => ['string', 'number'].includes(typeof value));
}

function tagsOf({ properties }: Feature): Tags {
  const tags: Record<string, string> = {};
  for (const key in properties) {
    if (properties[key] !== null && !ID_KEYS.includes(key)) tags[key] = String(properties[key]);
  }
  return tags;
}

function linesOf(geometry: Geometry | null, tags: Tags): Position[][] {
  if (tags.area === 'yes' || tags.type === 'multipolygon' || tags.type === 'route') return [];
  if (geometry?.type === 'LineString') return [geometry.coordinates];
  if (geometry?.type === 'MultiLineString') return geometry.coordinates;
  // Exports turn a closed way, such as a ring road, into a Polygon.
  return geometry?.type === 'Polygon' && tags.highway ? geometry.coordinates : [];
}
