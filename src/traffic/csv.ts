// Speeds as people save them, and as OSRM's segment speed files.
import { invalidInput, quote } from '../errors.ts';
import type { Network } from '../network/network.ts';
import { KMH_PER_MPH } from '../network/tags.ts';
import { Csv, OPEN_QUOTE } from '../table/csv.ts';
import { DELIMITERS, lineCountOf } from '../table/layout.ts';
import { type Speeds, speedsOf } from './speeds.ts';

/** Headers, in lower case and without what is no letter. Of two columns for one field, the earlier name wins. */
const HEADERS = {
  id: 'wayid osmwayid osmid roadid sourceid id way road segmentid linkid',
  fromNode: 'fromnode fromnodeid fromosmid osmstartnodeid startnode startnodeid nodefrom u from source',
  toNode: 'tonode tonodeid toosmid osmendnodeid endnode endnodeid nodeto v to target',
  highway: 'highway class roadclass fclass',
  speedKmh: 'speedkmh speedkph kmh kph speedinkmh edgespeedinkmh speedkmhmean speedkphmean speed',
  speedMph: 'speedmph mph speedmphmean',
  factor: 'factor speedfactor',
  direction: 'direction dir',
  when: 'when hours',
};
type Columns = Record<keyof typeof HEADERS, number>;

const NO_COLUMN = -1;
const MAX_TITLE_ROWS = 20;
const HEAD_LENGTH = 1 << 14;
const OSRM_LINE = /^\s*\d+ *([,;\t]) *\d+ *\1 *\d/;
const QUANTITY = /^(\d*[.,]?\d+) *(km\/?h|kph|mph|%)$/i;

interface Layout {
  delimiter: string;
  columns: Columns;
  /** Absent from OSRM's files. */
  header?: string[];
  headRowCount: number;
}

/** `name` is for messages. */
export function parseSpeeds(network: Network, text: string, name: string): Speeds {
  const { delimiter, columns, header, headRowCount } = layoutOf(text.slice(0, HEAD_LENGTH), name);
  let line = 1;
  // The rows are checked as they are read, so the line in hand is the one at fault.
  function* rows(): Generator<object> {
    // OSRM's files run to millions of lines, so a quicker pattern takes them for as long as they are plain.
    const plain = /(\d+),(\d+),(\d+(?:\.\d+)?)(?:,[^\r\n"]*)?\r?\n/y;
    let start = 0;
    for (let match = header ? null : plain.exec(text); match; match = plain.exec(text), line++) {
      start = plain.lastIndex;
      yield { fromNode: Number(match[1]), toNode: Number(match[2]), speedKmh: Number(match[3]) };
    }
    let count = 0;
    for (const { cells, isBroken } of new Csv(delimiter).rows(text.slice(start))) {
      if (count++ >= headRowCount && !isFiller(cells, header)) {
        if (isBroken) throw invalidInput(OPEN_QUOTE);
        if (header && cells.length > header.length && cells.slice(header.length).some(Boolean)) {
          const advice = `Put quotes around a cell that holds ${quote(delimiter)}.`;
          throw invalidInput(`the row has ${cells.length} cells and the header ${header.length}. ${advice}`);
        }
        yield rowOf(cells, columns);
      }
      line += lineCountOf(cells);
    }
  }
  return speedsOf(network, rows(), name, () => `line ${line}`);
}

/** An empty row, a comment, or the header again where files were joined. */
function isFiller(cells: string[], header?: string[]): boolean {
  return cells[0].startsWith('#') || !cells.some(Boolean) || cells.every((cell, i) => cell === header?.[i]);
}

function layoutOf(head: string, name: string): Layout {
  for (const delimiter of DELIMITERS) {
    let headRowCount = 0;
    for (const { cells } of new Csv(delimiter).rows(head)) {
      if (++headRowCount > MAX_TITLE_ROWS) break;
      const columns = columnsOf(cells);
      const { id, fromNode, toNode, highway, speedKmh, speedMph, factor } = columns;
      const namesRoads = Math.max(id, highway, Math.min(fromNode, toNode)) !== NO_COLUMN;
      if (namesRoads && Math.max(speedKmh, speedMph, factor) !== NO_COLUMN)
        return { delimiter, columns, header: cells, headRowCount };
    }
  }
  const first = head.split(/\r\n?|\n/).find((line) => /^\s*[^#\s]/.test(line));
  const delimiter = OSRM_LINE.exec(first ?? '')?.[1];
  if (delimiter) return { delimiter, columns: columnsOf(['from', 'to', 'speed']), headRowCount: 0 };
  throw invalidInput(
    `${name} ${first === undefined ? 'is empty' : `starts with ${quote(first)}`}; expected a header such as id,speed_kmh or highway,factor, or OSRM's lines of two nodes and a speed.`,
  );
}

function columnsOf(header: string[]): Columns {
  const names = header.map((cell) => cell.toLowerCase().replace(/[^a-z]/g, ''));
  const columnOf = (known: string): number => names.indexOf(known.split(' ').find((own) => names.includes(own)) ?? '-');
  return Object.fromEntries(Object.entries(HEADERS).map(([field, known]) => [field, columnOf(known)])) as Columns;
}

function rowOf(cells: string[], columns: Columns): object {
  const cell = (column: number): string | undefined => (column !== NO_COLUMN && cells[column]?.trimEnd()) || undefined;
  const [fromNode, toNode] = [numberIn(cell(columns.fromNode)), numberIn(cell(columns.toNode))];
  // Exports describe a road in several ways at once, and mean the narrowest. `from` and `to` may also be places.
  const isStretch = typeof fromNode === 'number' && typeof toNode === 'number';
  // A column of ids with gaps comes out of a data frame as 123.0.
  const id = isStretch ? undefined : cell(columns.id)?.replace(/(?<=^\d+)\.0$/, '');
  const highway = isStretch || id ? undefined : cell(columns.highway);
  const isNamed = id !== undefined || highway !== undefined;
  const kmh = cell(columns.speedKmh);
  return {
    id,
    fromNode: isNamed ? undefined : fromNode,
    toNode: isNamed ? undefined : toNode,
    highway,
    speedKmh: kmh ? numberIn(kmh, KMH_IN) : numberIn(cell(columns.speedMph), KMH_IN, KMH_PER_MPH),
    factor: numberIn(cell(columns.factor), { '%': 0.01 }),
    direction: cell(columns.direction)?.toLowerCase(),
    when: cell(columns.when),
  };
}

const KMH_IN = { 'km/h': 1, kmh: 1, kph: 1, mph: KMH_PER_MPH };

/** What is no number stays text, for the row's check to name. */
function numberIn(cell?: string, units: Record<string, number> = {}, scale = 1): number | string | undefined {
  if (cell === undefined) return undefined;
  if (!Number.isNaN(Number(cell))) return Number(cell) * scale;
  const [, digits = cell, unit] = QUANTITY.exec(cell) ?? [];
  const value = Number(digits.replace(',', '.')) * (unit ? units[unit.toLowerCase()] : scale);
  return Number.isNaN(value) ? cell : value;
}
