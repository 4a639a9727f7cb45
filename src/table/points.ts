// Points with their ids and other columns, from CSV or GeoJSON.
import type { Feature, GeoJSON } from 'geojson';
import { invalidInput, messageOf, quote } from '../errors.ts';
import type { LonLat } from '../geo/sphere.ts';
import { Csv, type CsvRow, OPEN_QUOTE } from './csv.ts';
import { findLayout, type Layout, lineCountOf } from './layout.ts';
import { isFiller, positionsIn } from './row.ts';

export interface NamedPoint {
  position: LonLat;
  /** The feature's id, or else its `id` column, or else its number, counted from 1. */
  id: string | number;
  /** Every other column or property. Cells stay text, so `007` keeps its zeros. */
  properties: Record<string, unknown>;
}

/** Reads the text of a CSV or GeoJSON file. `name` is for messages. */
export function parsePoints(text: string, name = 'The text'): NamedPoint[] {
  const points = /^\s*(\{|\[\s*\{)/.test(text) ? geoJSONPoints(text, name) : csvPoints(text, name);
  if (points.length === 0) throw invalidInput(`${name} holds no points; expected at least one.`);
  return points;
}

function named(position: LonLat, entries: Array<[string, unknown]>, index: number, ownId?: unknown): NamedPoint {
  const idEntry = entries.find(([key, value]) => key.toLowerCase() === 'id' && (ownId ?? value) === value);
  const id = ownId ?? idEntry?.[1] ?? index + 1;
  const properties = Object.fromEntries(entries.filter((entry) => entry !== idEntry));
  return { position, id: typeof id === 'number' ? id : String(id), properties };
}

function csvPoints(text: string, name: string): NamedPoint[] {
  const layout = findLayout(text, ['point'], name);
  const rows = [...new Csv(layout.delimiter).rows(text)].slice(layout.headRowCount);
  const others = otherColumns(layout, rows);
  const points: NamedPoint[] = [];
  let line = layout.headerLine + lineCountOf(layout.header);
  for (const { cells, isBroken } of rows) {
    if (isBroken) throw invalidInput(`${name} is not valid CSV. On line ${line}, ${OPEN_QUOTE}`);
    try {
      if (!isFiller(layout, cells)) {
        const entries = [...others].map(([key, column]): [string, string] => [key, cells[column]?.trim() ?? '']);
        points.push(named(positionsIn(layout, cells)[0], entries, points.length));
      }
    } catch (error) {
      throw invalidInput(`${name}, line ${line}: ${messageOf(error)}`);
    }
    line += lineCountOf(cells);
  }
  return points;
}

/** The columns beside the coordinates, each under a name of its own. Those with no name and no data are left out. */
function otherColumns({ header, places: [{ lon, lat }] }: Layout, rows: CsvRow[]): Map<string, number> {
  const columns = new Map<string, number>();
  header.forEach((title, column) => {
    if (column === lon || column === lat || (title === '' && !rows.some(({ cells }) => cells[column]?.trim()))) return;
    let key = title || `column_${column + 1}`;
    while (columns.has(key)) key += `_${column + 1}`;
    columns.set(key, column);
  });
  return columns;
}

function geoJSONPoints(text: string, name: string): NamedPoint[] {
  let json: GeoJSON | GeoJSON[];
  try {
    json = JSON.parse(text.trimStart());
  } catch (error) {
    throw invalidInput(`${name} is not valid JSON: ${messageOf(error)}`);
  }
  const items = [!Array.isArray(json) && json.type === 'FeatureCollection' ? (json.features ?? []) : json].flat();
  const points: NamedPoint[] = [];
  items.forEach((item, index) => {
    const { geometry, properties, id } = (item?.type === 'Feature' ? item : { geometry: item }) as Feature;
    if (geometry?.type !== 'Point' && geometry?.type !== 'MultiPoint') {
      const found = quote(geometry?.type ?? null);
      throw invalidInput(`${name}, feature ${index + 1}: the geometry is ${found}; expected a Point or MultiPoint.`);
    }
    const isList = geometry.type === 'MultiPoint' && Array.isArray(geometry.coordinates);
    for (const position of (isList ? geometry.coordinates : [geometry.coordinates]) as LonLat[]) {
      const isNumbers = typeof position?.[0] === 'number' && typeof position[1] === 'number';
      if (!isNumbers || Math.abs(position[0]) > 360 || Math.abs(position[1]) > 90) {
        throw invalidInput(
          `${name}, feature ${index + 1}: the coordinates are ${quote(position)}; expected [lon, lat] in degrees (EPSG:4326).`,
        );
      }
      points.push(named([position[0], position[1]], Object.entries(properties ?? {}), points.length, id));
    }
  });
  return points;
}
