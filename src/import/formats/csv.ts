import { invalidInput } from '../../errors.ts';
import { Csv, OPEN_QUOTE } from '../../table/csv.ts';
import { DELIMITERS, lineCountOf } from '../../table/layout.ts';
import { chunksOf, textOf } from '../bytes.ts';
import type { FeatureSink } from '../features/sink.ts';
import type { OpenFile } from '../open-file.ts';
import { geometryOfWkt } from './wkt.ts';
import { WKT_START } from './wkt-start.ts';

/** The longest string that JavaScript holds is about this long. */
const MAX_MEGABYTES = 500;
const MAX_ROWS_TRIED = 100;

const isWkt = (cell: string): boolean => WKT_START.test(cell);
const isFiller = (cells: string[]): boolean =>
  cells.every((cell) => cell.trim() === '') || (cells[0].startsWith('#') && !cells.some(isWkt));

/** CSV with a column of WKT, whatever its title. Rows are numbered from 1. */
export async function readWktCsv({ reader }: OpenFile, sink: FeatureSink): Promise<void> {
  let text = '';
  for await (const piece of textOf(chunksOf(await reader.takeAll('CSV file', MAX_MEGABYTES)))) text += piece;
  const { delimiter, header, headerRow, column } = layoutOf(text);
  let [row, line, rowId] = [0, 1, 0];
  for (const { cells, isBroken } of new Csv(delimiter).rows(text)) {
    const place = `Line ${line} of the CSV file`;
    line += lineCountOf(cells);
    if (row++ <= headerRow || isFiller(cells) || cells[column]?.trim() === header[column]) continue;
    if (isBroken) throw invalidInput(`${place} is not valid: ${OPEN_QUOTE}`);
    if (cells.slice(header.length).some((cell) => cell.trim() !== '')) {
      throw invalidInput(
        `${place} has ${cells.length} cells and the header ${header.length}. Put quotes around the WKT.`,
      );
    }
    if (cells.some((cell, at) => at !== column && /[\r\n]/.test(cell) && /(LINESTRING|POINT|POLYGON) ?\(/.test(cell))) {
      throw invalidInput(`${place} opens a quote that closes some rows on, which hides them. Write it twice.`);
    }
    const entries = header.map((title, at) => [title, at === column ? '' : cells[at]?.trim()]);
    const properties = Object.fromEntries(entries.filter(([, cell]) => cell));
    sink.row(++rowId, properties, geometryOfWkt(cells[column] ?? '', place, sink));
  }
}

/** The delimiter is the one that gives a row with WKT in a cell of its own. Titles may stand above the header. */
function layoutOf(text: string): { delimiter: string; header: string[]; headerRow: number; column: number } {
  const layouts = DELIMITERS.flatMap((delimiter) => {
    const above: string[][] = [];
    for (const { cells, isBroken } of new Csv(delimiter).rows(text)) {
      const column = isBroken ? -1 : cells.findIndex(isWkt);
      if (column < 0 && above.push(cells) < MAX_ROWS_TRIED) continue;
      const widthOf = (row: string[]): number => (isFiller(row) ? 0 : row.filter((cell) => cell.trim()).length);
      const widths = above.map(widthOf);
      const headerRow = widths.indexOf(Math.max(1, ...widths));
      const header = above[headerRow]?.map((title) => title.trim()) ?? [];
      return column >= 0 && column < header.length ? [{ delimiter, header, headerRow, column }] : [];
    }
    return [];
  });
  const [best] = layouts.sort((a, b) => b.header.length - a.header.length);
  if (!best) throw invalidInput('The CSV file has no header above its WKT. Add a row that names the columns.');
  return best;
}
