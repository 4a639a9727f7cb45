// How a CSV file is laid out, found from its first part alone so that the rest can be streamed.
import { invalidInput, quote } from '../errors.ts';
import { type Axis, columnsFor, type Role } from './columns.ts';
import { readCoordinate } from './coordinate.ts';
import { Csv } from './csv.ts';
import type { Dialect } from './write.ts';

/** The indexes of the two columns that hold a point. */
export type Place = Record<Axis, number>;

/** The titles of a point's columns, where the user gives them. */
type NamedColumns = Partial<Record<Axis, string>>;

export interface Layout extends Dialect {
  header: string[];
  /** The header's line, counted from 1. */
  headerLine: number;
  /** One for each role that was asked for. */
  places: Place[];
  /** The header and the rows above it. */
  headRowCount: number;
}

/** `findLayout` reads no further than this many characters. */
export const HEAD_LENGTH = 1 << 16;

export const DELIMITERS = [',', ';', '\t', '|'];
const MAX_TITLE_ROWS = 100;

interface Candidate {
  delimiter: string;
  rows: string[][];
  row: number;
  /** The best columns for lon and for lat, for each role. */
  columns: Array<Record<Axis, number[]>>;
  /** The rows below hold numbers there. */
  isBorneOut: boolean;
}

/** Finds the delimiter, the header and the columns of each role in the start of a file. `name` is for messages. */
export function findLayout(head: string, roles: readonly Role[], name: string, named: NamedColumns = {}): Layout {
  const text = head.slice(0, HEAD_LENGTH);
  const candidates = DELIMITERS.flatMap((delimiter) => candidatesIn(text, delimiter, roles, named));
  // A title can name the columns too, so a header with numbers right below it goes first.
  const found = candidates.find(({ isBorneOut }) => isBorneOut) ?? candidates[0];
  if (!found) throw invalidInput(noHeader(text, roles, name, named));

  const { delimiter, rows, row, columns } = found;
  const header = rows[row].map((cell) => cell.trim());
  const headerLine = rows.slice(0, row).reduce((line, cells) => line + lineCountOf(cells), 1);
  const places = columns.map((choices) => {
    const rivals = [choices.lon, choices.lat].find(({ length }) => length > 1);
    if (!rivals) return { lon: choices.lon[0], lat: choices.lat[0] };
    const names = rivals.map((column) => quote(header[column])).join(' and ');
    throw invalidInput(
      `${name}, line ${headerLine}: the columns ${names} could each hold the same coordinate. Name the ones to use ${expectedNames(roles)}, and no others so.`,
    );
  });
  const decimalComma = rows
    .slice(row + 1)
    .some((cells) => places.some(({ lon, lat }) => /\d,\d/.test(`${cells[lon]} ${cells[lat]}`)));
  return { delimiter, decimalComma, header, headerLine, places, headRowCount: row + 1 };
}

/** Whether the start of a file has a header with the columns of a point. */
export function namesCoordinates(head: string): boolean {
  return DELIMITERS.some((delimiter) =>
    candidatesIn(head, delimiter, ['point'], {}).some(({ isBorneOut }) => isBorneOut),
  );
}

/** How many lines of its file a row takes. */
export function lineCountOf(cells: readonly string[]): number {
  let count = 1;
  for (const cell of cells) if (cell.includes('\n')) count += cell.split('\n').length - 1;
  return count;
}

function candidatesIn(text: string, delimiter: string, roles: readonly Role[], named: NamedColumns): Candidate[] {
  const rows: string[][] = [];
  for (const { cells } of new Csv(delimiter).rows(text)) if (rows.push(cells) === 2 * MAX_TITLE_ROWS) break;
  const candidates: Candidate[] = [];
  for (const [row, cells] of rows.slice(0, MAX_TITLE_ROWS).entries()) {
    if (cells.length < 2 * roles.length) continue;
    const columns = roles.map((role) => {
      const { lon, lat } = columnsFor(cells, role);
      return { lon: columnsNamed(cells, named.lon) ?? lon, lat: columnsNamed(cells, named.lat) ?? lat };
    });
    const firsts = columns.flatMap(({ lon, lat }) => [lon[0], lat[0]]);
    if (new Set(firsts.filter((column) => column !== undefined)).size < firsts.length) continue;
    const below = rows.find((next, i) => i > row && next.some((cell) => cell.trim() !== ''));
    const isBorneOut = columns.every(({ lat }) => !Number.isNaN(readCoordinate(below?.[lat[0]], 'lat')));
    candidates.push({ delimiter, rows, row, columns, isBorneOut });
    if (isBorneOut) break;
  }
  return candidates.reverse();
}

function columnsNamed(header: readonly string[], name: string | undefined): number[] | undefined {
  if (name === undefined) return undefined;
  return header.flatMap((title, column) => (title.trim().toLowerCase() === name.trim().toLowerCase() ? [column] : []));
}

function expectedNames(roles: readonly Role[]): string {
  return roles.map((role) => (role === 'point' ? 'lon, lat' : `${role}_lon, ${role}_lat`)).join(', ');
}

function noHeader(text: string, roles: readonly Role[], name: string, named: NamedColumns): string {
  const lines = text.split(/\r\n?|\n/);
  const first = lines.findIndex((line) => /[^\s,;]/.test(line));
  if (first < 0) return `${name} is empty; expected a header with the columns ${expectedNames(roles)}, then rows.`;
  const wanted = [named.lon, named.lat].filter((title) => title !== undefined);
  if (wanted.length > 0)
    return `${name} has no header with ${quote(wanted)}: line ${first + 1} is ${quote(lines[first])}.`;
  return `${name} has no header that names its coordinates: line ${first + 1} is ${quote(lines[first])}. Add a header with the columns ${expectedNames(roles)}.`;
}
