import type { FieldOptions } from '../options.ts';
import { refuseUnmappedDirection } from './direction.ts';
import { esri } from './esri.ts';
import { withFields } from './fields.ts';
import { geofabrik } from './geofabrik.ts';
import { openRoads } from './open-roads.ts';
import { osmTags, plainLines } from './osm-tags.ts';
import { osmnx } from './osmnx.ts';
import { overture } from './overture.ts';
import { pgRouting } from './pgrouting.ts';
import type { Schema, Source } from './schema.ts';
import { tiger } from './tiger.ts';

/** The most particular first: OSMnx, for one, has OSM tags too. */
const RECOGNISERS = [overture, osmnx, pgRouting, geofabrik, tiger, openRoads, esri, osmTags];

export function schemaOf(source: Source, options: FieldOptions): Schema {
  let schema: Schema | undefined;
  for (const recognise of RECOGNISERS) schema ??= recognise(source);
  schema ??= plainLines(source);
  if (options.directionField === undefined && !options.ignoreDirection) refuseUnmappedDirection(source.columns, schema);
  return withFields(schema, source, options);
}
