// Writes src/import/crs/datums.ts from the database of PROJ: npx tsx scripts/make-datums.ts /usr/share/proj/proj.db
import { readFileSync, writeFileSync } from 'node:fs';
import { datumKey } from '../src/import/crs/datum-key.ts';
import { withDatabase } from '../src/import/formats/sqlite.ts';

/** WGS 84, and the continental systems within two metres of it. */
const TARGETS = '4326, 4258, 4269, 4283, 7844, 4167, 4674, 4612, 6668, 7136, 7139';
const [COORDINATE_FRAME, MOLODENSKY_BADEKAS] = [9607, 9636];
const ARC_SECOND = Math.PI / 648_000;
const unit = (column: string): string =>
  `coalesce((select conv_factor from unit_of_measure where auth_name = 'EPSG' and code = h.${column}_uom_code), 0)`;

const SHIFTS = `select method_code method, coalesce(accuracy, 999) accuracy, west_lon w, south_lat s, east_lon e, north_lat n,
    tx, ty, tz, rx, ry, rz, px, py, pz, scale_difference scale,
    ${unit('translation')} meters, ${unit('rotation')} radians, ${unit('scale_difference')} parts
  from helmert_transformation_table h
  join geodetic_crs g on g.auth_name = 'EPSG' and g.code = h.source_crs_code
  join usage u on u.object_table_name = 'helmert_transformation' and u.object_auth_name = 'EPSG' and u.object_code = h.code
  join extent x on x.auth_name = u.extent_auth_name and x.code = u.extent_code
  where h.auth_name = 'EPSG' and not h.deprecated and method_code in (9603, 9606, 9607, 9636)
    and target_crs_code in (${TARGETS}) and g.datum_code = ? and g.code not in (${TARGETS})
    and not exists (select 1 from supersession where superseded_auth_name = 'EPSG' and superseded_code = h.code
      and superseded_table_name = 'helmert_transformation' and replacement_table_name = superseded_table_name
      and same_source_target_crs)
  order by target_crs_code <> 4326, accuracy, (east_lon - west_lon) * (north_lat - south_lat) desc, h.code desc`;
const NAMES = `select name from geodetic_datum where auth_name = 'EPSG' and code = ?1 union
  select alt_name from alias_name where table_name = 'geodetic_datum' and auth_name = 'EPSG' and code = ?1`;
const CODES = `with own as (select code from geodetic_crs where auth_name = 'EPSG' and datum_code = ?)
  select code from own union select code from projected_crs where auth_name = 'EPSG' and geodetic_crs_code in own`;

/** Hotine's oblique Mercator from its natural origin, and units other than metres and feet. */
const AMENDMENTS = `select p.code || ': ''+no_uoff''' from projected_crs p join conversion_table c on c.code = p.conversion_code
    where p.auth_name = 'EPSG' and c.auth_name = 'EPSG' and c.method_code = 9812
  union select p.code || ': ''+to_meter=' || u.conv_factor || '''' from projected_crs p
    join axis a on a.coordinate_system_auth_name = 'EPSG' and a.coordinate_system_code = p.coordinate_system_code
    join unit_of_measure u on u.auth_name = 'EPSG' and u.code = a.uom_code
    where p.auth_name = 'EPSG' and a.uom_code not in (9001, 9002, 9003)
      and p.conversion_code not in (select code from conversion_table where method_code = 9812)`;

/** The area, then the seven parameters as `+towgs84` takes them. */
function shiftOf(row: Record<string, number>): number[] {
  const sign = row.method === COORDINATE_FRAME || row.method === MOLODENSKY_BADEKAS ? -1 : 1;
  const [rx, ry, rz] = [row.rx, row.ry, row.rz].map((angle) => sign * angle * row.radians);
  const scale = row.scale * row.parts;
  // A turn about a pivot is the same turn about the Earth's centre, and a further translation.
  const { px, py, pz } = row;
  const moved = [scale * px - rz * py + ry * pz, rz * px + scale * py - rx * pz, -ry * px + rx * py + scale * pz];
  const translation = [row.tx, row.ty, row.tz].map((length, axis) => length * row.meters - moved[axis]);
  const rest = rx || ry || rz || scale ? [rx / ARC_SECOND, ry / ARC_SECOND, rz / ARC_SECOND, scale * 1e6] : [];
  return [row.w, row.s, row.e, row.n, ...translation, ...rest].map((value) => Number(value.toFixed(3)));
}

const text = await withDatabase(readFileSync(process.argv[2]), (database) => {
  const datums = database.selectObjects("select code, name from geodetic_datum where auth_name = 'EPSG' order by code");
  const rows = datums.flatMap(({ code, name }) => {
    // "Lisbon 1937 (Lisbon)" differs from "Lisbon 1937" only in its prime meridian, and so shares its shifts.
    const twins = datums.filter((other) => `${other.name}`.startsWith(`${name} (`) && isOffGreenwich(other.code));
    const all = (query: string): unknown[] =>
      [code, ...twins.map((twin) => twin.code)].flatMap((own) => database.selectValues(query, [own]));
    const shifts = database.selectObjects(SHIFTS, [code]).map((row) => shiftOf(row as Record<string, number>));
    const hasTwin = isOffGreenwich(code) && datums.some((other) => `${name}`.startsWith(`${other.name} (`));
    if (hasTwin || !shifts.some((shift) => shift.slice(4).some(Boolean))) return [];
    const names = new Set(all(NAMES).map((alias) => datumKey(String(alias))));
    return `  ['${[...names].join(' ')}', '${all(CODES).join(' ')}', '${shifts.join(' ')}'],`;
  });
  function isOffGreenwich(code: unknown): boolean {
    const query = "select prime_meridian_code from geodetic_datum where auth_name = 'EPSG' and code = ?";
    return database.selectValue(query, [code as number]) !== 8901;
  }
  const compounds = database.selectValues(
    "select code || ':' || horiz_crs_code from compound_crs where auth_name = 'EPSG' order by code",
  );
  const version = database.selectValue("select value from metadata where key = 'EPSG.VERSION'");
  return `// Written by scripts/make-datums.ts, from the EPSG Geodetic Parameter Dataset ${version}, which IOGP owns (https://epsg.org).

/**
 * Each datum that lies away from WGS 84: its names, the codes of its systems, and its shifts, best first. A shift is the
 * box in which it holds and then its parameters, which are rounded and converted to one convention.
 */
// biome-ignore format: one datum a line
export const DATUMS: ReadonlyArray<readonly [names: string, codes: string, shifts: string]> = [
${rows.join('\n')}
];

/** The code of each system that has heights too, and that of its horizontal part. */
export const COMPOUNDS =
  ' ${compounds.join(' ')}';

/** What geotiff-geokeys-to-proj4 leaves out of a system's definition, or gets wrong. */
// biome-ignore format: one line
export const AMENDMENTS: Readonly<Record<string, string>> = { ${database.selectValues(AMENDMENTS).join(', ')} };
`;
});
writeFileSync('src/import/crs/datums.ts', text);
