import type { Database } from '@sqlite.org/sqlite-wasm';
import type { Feature, Geometry, Position } from 'geojson';
import { RoutingError } from '../errors.ts';
import { withDatabase } from '../import/formats/sqlite.ts';
import { cellOf, type Features, fieldsOf, polygonsOf } from './features.ts';

const WGS84 = 4326;
const COLUMN_TYPES = { boolean: 'BOOLEAN', integer: 'INTEGER', real: 'REAL', text: 'TEXT' };

/** The tables and rows that version 1.3 of the standard requires. The application id spells GPKG. */
const SCHEMA = `pragma application_id = 0x47504B47; pragma user_version = 10300;
  create table gpkg_spatial_ref_sys (srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY,
    organization TEXT NOT NULL, organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
  create table gpkg_contents (table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE,
    description TEXT DEFAULT '', last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
    min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE, srs_id INTEGER REFERENCES gpkg_spatial_ref_sys (srs_id));
  create table gpkg_geometry_columns (table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents (table_name),
    column_name TEXT NOT NULL, geometry_type_name TEXT NOT NULL,
    srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys (srs_id), z TINYINT NOT NULL, m TINYINT NOT NULL,
    PRIMARY KEY (table_name, column_name));
  insert into gpkg_spatial_ref_sys values ('Undefined Cartesian', -1, 'NONE', -1, 'undefined', null),
    ('Undefined geographic', 0, 'NONE', 0, 'undefined', null),
    ('WGS 84', ${WGS84}, 'EPSG', ${WGS84}, 'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],' ||
      'PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]]', null);`;

const layerTypeOf = ({ type }: Geometry): string => (type === 'Polygon' ? 'MultiPolygon' : type).toUpperCase();

/** One layer for each kind of geometry. A database cannot be streamed, so it is made in memory. */
export function writeGeoPackage({ each, lineLayer = 'routes' }: Features): Promise<Uint8Array> {
  const names: Record<string, string> = { LINESTRING: lineLayer, MULTIPOLYGON: 'areas', POINT: 'points' };
  const types = new Set<string>();
  for (const { geometry } of each()) types.add(layerTypeOf(geometry));
  return withDatabase(undefined, (database, toBytes) => {
    database.exec(SCHEMA);
    // A GIS refuses a file without layers.
    for (const type of types.size > 0 ? types : ['POINT']) {
      function* own(): Generator<Feature> {
        for (const feature of each()) if (layerTypeOf(feature.geometry) === type) yield feature;
      }
      database.transaction(() => addLayer(database, names[type], type, own));
    }
    return toBytes();
  }).catch((error) => {
    if (!['SQLite3Error', 'WasmAllocError'].includes(error.name)) throw error;
    throw new RoutingError('TooBig', `The GeoPackage cannot be made (${error.message}). Write another format.`);
  });
}

function addLayer(database: Database, name: string, type: string, each: Features['each']): void {
  const fields = fieldsOf(each());
  // SQLite does not tell names apart by their case.
  const taken = new Set(['fid', 'geom']);
  const columns = fields.map((field) => {
    let title = field.name.replaceAll('\0', '') || 'column';
    while (taken.has(title.toLowerCase())) title += '_';
    taken.add(title.toLowerCase());
    return `, "${title.replaceAll('"', '""')}" ${COLUMN_TYPES[field.type]}`;
  });
  database.exec(`create table ${name} (fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, geom ${type}${columns.join('')});
    insert into gpkg_contents (table_name, data_type, identifier, srs_id) values ('${name}', 'features', '${name}', ${WGS84});
    insert into gpkg_geometry_columns values ('${name}', 'geom', '${type}', ${WGS84}, 0, 0)`);
  const insert = database.prepare(`insert into ${name} values (null, ?${', ?'.repeat(fields.length)})`);
  try {
    for (const { geometry, properties } of each()) {
      const cells = fields.map((field) => {
        const cell = cellOf(properties, field.name);
        return cell === null ? null : field.type === 'text' ? String(cell) : Number(cell);
      });
      insert.bind([blobOf(geometry), ...cells]).stepReset();
    }
  } finally {
    insert.finalize();
  }
}

/** A header without an envelope, then WKB, both little-endian. */
function blobOf(geometry: Geometry): Uint8Array {
  const parts: Array<[bytes: 1 | 4 | 8, value: number]> = [];
  const start = (type: number): number => parts.push([1, 1], [4, type]);
  const addPosition = ([x, y]: Position): number => parts.push([8, x], [8, y]);
  const addList = <T>(items: T[], add: (item: T) => unknown): void => {
    parts.push([4, items.length]);
    for (const item of items) add(item);
  };
  const isEmpty = 'coordinates' in geometry && geometry.coordinates.length === 0;
  parts.push([1, 0x47], [1, 0x50], [1, 0], [1, isEmpty ? 0x11 : 1], [4, WGS84]);
  start(geometry.type === 'Point' ? 1 : geometry.type === 'LineString' ? 2 : 6);
  if (geometry.type === 'Point') addPosition(geometry.coordinates);
  else if (geometry.type === 'LineString') addList(geometry.coordinates, addPosition);
  else {
    addList(polygonsOf(geometry), (rings) => {
      start(3);
      addList(rings, (ring) => addList(ring, addPosition));
    });
  }
  const view = new DataView(new ArrayBuffer(parts.reduce((length, [bytes]) => length + bytes, 0)));
  let at = 0;
  for (const [bytes, value] of parts) {
    view[bytes === 8 ? 'setFloat64' : bytes === 4 ? 'setUint32' : 'setUint8'](at, value, true);
    at += bytes;
  }
  return new Uint8Array(view.buffer);
}
