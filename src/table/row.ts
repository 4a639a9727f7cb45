// Reading the rows below the header.
import { invalidInput, quote } from '../errors.ts';
import type { LonLat } from '../geo/sphere.ts';
import type { Axis } from './columns.ts';
import { readCoordinate } from './coordinate.ts';
import type { Layout, Place } from './layout.ts';

const LIMITS: Record<Axis, number> = { lon: 360, lat: 90 };

/** Whether a row holds no data: it is empty, a comment, or the header again where files were joined. */
export function isFiller(layout: Layout, cells: readonly string[]): boolean {
  const { header, places } = layout;
  const [{ lon, lat }] = places;
  const latText = cells[lat]?.trim();
  if (latText && latText === header[lat]) return cells[lon]?.trim() === header[lon];
  if (!cells[0].startsWith('#')) return cells.every((cell) => cell.trim() === '');
  // An id can start with # too, as `#2` does. Then no space follows, and the row is as wide as the header.
  return !hasCoordinates(layout, cells) && (/^#+(\s|$)/.test(cells[0]) || cells.length !== header.length);
}

function hasCoordinates({ places: [{ lon, lat }] }: Layout, cells: readonly string[]): boolean {
  return !Number.isNaN(readCoordinate(cells[lon], 'lon') + readCoordinate(cells[lat], 'lat'));
}

/** Two stray quotes, such as that of `12"`, make valid CSV in which one cell holds all the rows between them. */
function swallowsRows(layout: Layout, cells: readonly string[]): boolean {
  if (!cells.some((cell) => cell.includes('\n') || cell.includes('\r'))) return false;
  const lines = cells.join(layout.delimiter).split(/[\r\n]+/);
  return lines.filter((line) => hasCoordinates(layout, line.split(layout.delimiter))).length > 1;
}

/**
 * The point of each of the layout's places. Throws `InvalidInput` with the cause; the caller adds file and line.
 * Projected coordinates may be of any size.
 */
export function positionsIn(layout: Layout, cells: readonly string[], isProjected = false): LonLat[] {
  const { header, delimiter } = layout;
  if (swallowsRows(layout, cells)) {
    throw invalidInput(
      'a quote opens here and closes some rows on, which hides them. Close the quote, or write it twice.',
    );
  }
  if (cells.length > header.length && cells.slice(header.length).some((cell) => cell.trim() !== '')) {
    const advice = `Put quotes around ${delimiter === ',' ? 'decimal commas and ' : ''}text that holds ${quote(delimiter)}.`;
    throw invalidInput(`the row has ${cells.length} cells and the header ${header.length}. ${advice}`);
  }
  return layout.places.map((place) => [
    coordinateIn(layout, cells, place, 'lon', isProjected),
    coordinateIn(layout, cells, place, 'lat', isProjected),
  ]);
}

function coordinateIn(
  { header }: Layout,
  cells: readonly string[],
  place: Place,
  axis: Axis,
  isProjected: boolean,
): number {
  const cell = cells[place[axis]];
  const degrees = readCoordinate(cell, axis);
  if (Math.abs(degrees) <= (isProjected ? Number.MAX_VALUE : LIMITS[axis])) return degrees;
  const subject = `${quote(header[place[axis]])} is ${cell?.trim() ? quote(cell) : 'empty'}`;
  if (Number.isNaN(degrees)) throw invalidInput(`${subject}; expected degrees, such as 57.7089 or 57,7089.`);
  const advice =
    Math.abs(degrees) <= 180
      ? 'Are longitude and latitude swapped?'
      : 'Give degrees with their decimal mark, not projected units.';
  throw invalidInput(`${subject}; expected degrees within ±${axis === 'lon' ? 180 : 90}. ${advice}`);
}
