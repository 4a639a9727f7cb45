import { invalidInput, quote } from '../errors.ts';
import { type Cells, checkSize } from './cells.ts';
import type { Legend } from './legend.ts';

/** A comment, as NumPy writes it, or Excel's note of its separator. */
const PREAMBLE = /^(# .*[a-z]{2}|sep=.$)/i;

/** The lines that hold anything, trimmed. */
export function linesOf(text: string): string[] {
  if (typeof text !== 'string') throw invalidInput(`The text is ${quote(text)}; expected a string.`);
  if (text.includes('\0')) throw invalidInput('The file is neither UTF-8 text nor a PNG. Save it as one of those.');
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line !== '');
}

/** Reads a Moving AI map, a matrix of numbers, or rows with one character for each cell. */
export function readText(text: string, legend: Legend): Cells {
  const lines = linesOf(text);
  if (/^(type|height|width)\s/i.test(lines[0] ?? '')) return readMovingAi(lines, legend);
  if (/^version\s/i.test(lines[0] ?? '')) {
    throw invalidInput(
      'This is a list of scenarios, not a grid. Give the .map file as the grid, and this one as its scenarios.',
    );
  }
  const isDrawing = !legend.numbersAreCosts && !lines.some((line) => /[\s,;[]|^-\d+$/.test(line));
  return isDrawing ? legend.read(lines.length, (y) => [...lines[y]]) : readMatrix(lines, legend);
}

function readMovingAi(lines: readonly string[], legend: Legend): Cells {
  const mapLine = lines.findIndex((line) => line.toLowerCase() === 'map');
  const header = lines.slice(0, Math.max(mapLine, 0)).join('\n');
  const [width, height] = [/^width\s+(\d+)$/im, /^height\s+(\d+)$/im].map((field) => Number(field.exec(header)?.[1]));
  if (!(width > 0 && height > 0)) {
    throw invalidInput('The Moving AI header is incomplete; expected the lines "height N", "width N" and "map".');
  }
  checkSize(width, height);
  const rows = lines.slice(mapLine + 1);
  if (rows.length !== height) {
    throw invalidInput(`The map has ${rows.length} rows, but its header says ${height}. Is the file complete?`);
  }
  return legend.read(height, (y) => {
    const row = [...rows[y]];
    if (row.length === width) return row;
    throw invalidInput(`The map is ragged at row ${y}: it has ${row.length} columns, but the header says ${width}.`);
  });
}

function readMatrix(lines: readonly string[], legend: Legend): Cells {
  // Spreadsheets quote cells, and pad rows with separators.
  const rows = withoutBrackets(lines.filter((line) => !PREAMBLE.test(line)))
    .map((row) =>
      row
        .replaceAll('"', '')
        .replaceAll('−', '-')
        .replace(/(?<![\s,;])[\s,;]+$/, '')
        .trim(),
    )
    .filter((row) => row !== '');
  const separator = [/;/, /(?<!,)\t/, /,/].find((mark) => rows.some((row) => mark.test(row))) ?? /\s+/;
  return legend.read(rows.length, (y) => rows[y].split(separator).map(withDecimalPoint));
}

/** In an array of arrays, as JSON and NumPy print them, brackets end the rows and line breaks mean nothing. */
function withoutBrackets(lines: string[]): string[] {
  const text = lines.join(' ');
  if (text.indexOf('[') === text.lastIndexOf('[')) return lines.map((line) => line.replace(/[[\]]/g, ''));
  return text.split(']').map((row) => row.slice(row.lastIndexOf('[') + 1));
}

/** A comma that is left in a cell is a decimal comma, unless it could as well mark thousands. */
function withDecimalPoint(field: string): string {
  const cell = field.trim();
  return cell.includes(',') && !/^[1-9]\d{0,2},\d{3}$/.test(cell) ? cell.replace(',', '.') : cell;
}
