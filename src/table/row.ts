// Reading the rows below the header.
import { invalidInput, quote } from '../errors.ts';
import type { LonLat } from '../geo/sphere.ts';
import type { Axis } from './columns.ts';
import { readCoordinate } from './coordinate.ts';
import type { Layout, Place } from './layout.ts';

const LIMITS: Record<Axis, number> = { lon: 360, lat: 90 };

/** Whether a row holds no data: it is empty, a lone `#` comment, or the header again where files were joined. */
export function isFiller({ header, places: [{ lon, lat }] }: Layout, cells: readonly string[]): boolean {
  const latText = cells[lat]?.trim();
  if (latText && latText === header[lat]) return cells[lon]?.trim() === header[lon];
  return cells.every((cell, column) => cell.trim() === '' || (column === 0 && cell.startsWith('#')));
}

/** The point of each of the layout's places. Throws `InvalidInput` with the cause; the caller adds file and line. */
export function positionsIn(layout: Layout, cells: readonly string[]): LonLat[] {
  const { header, delimiter } = layout;
  if (cells.length > header.length && cells.slice(header.length).some((cell) => cell.trim() !== '')) {
    const advice = `Put quotes around ${delimiter === ',' ? 'decimal commas and ' : ''}text that holds ${quote(delimiter)}.`;
    throw invalidInput(`the row has ${cells.length} cells and the header ${header.length}. ${advice}`);
  }
  return layout.places.map((place) => [
    coordinateIn(layout, cells, place, 'lon'),
    coordinateIn(layout, cells, place, 'lat'),
  ]);
}

function coordinateIn({ header }: Layout, cells: readonly string[], place: Place, axis: Axis): number {
  const cell = cells[place[axis]];
  const degrees = readCoordinate(cell, axis);
  if (Math.abs(degrees) <= LIMITS[axis]) return degrees;
  const subject = `${quote(header[place[axis]])} is ${cell?.trim() ? quote(cell) : 'empty'}`;
  if (Number.isNaN(degrees)) throw invalidInput(`${subject}; expected degrees, such as 57.7089 or 57,7089.`);
  const advice =
    Math.abs(degrees) <= 180
      ? 'Are longitude and latitude swapped?'
      : 'Give degrees with their decimal mark, not projected units.';
  throw invalidInput(`${subject}; expected degrees within ±${axis === 'lon' ? 180 : 90}. ${advice}`);
}
