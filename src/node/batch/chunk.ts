// The unit of work, the same on a local thread and behind a queue: rows of CSV in, lines of the result out.
import { parse } from 'csv-parse/sync';
import type { QueryGraph } from '../../engine/query-graph.ts';
import { RoutingError } from '../../errors.ts';
import type { Transit } from '../../hierarchy/query/transit.ts';
import { findItinerary, snapAll } from '../../itinerary/itinerary.ts';
import { reported } from '../../itinerary/rounding.ts';
import { routeFeature } from '../../services/route/index.ts';
import { snapLimitsOf } from '../../snap/snap.ts';
import type { Layout } from '../../table/layout.ts';
import { isFiller, positionsIn } from '../../table/row.ts';
import { type Answer, type Format, lineWriter } from './formats.ts';
import { recordScanner } from './records.ts';
import { finderOf, type Search } from './searches.ts';

/** With the map and a row, these decide the row's line. */
export interface Settings {
  layout: Layout;
  format: Format;
  search: Search;
  maxSnapMeters: number;
}

export interface Chunk {
  /** The same whenever the same run is started. */
  id: string;
  settings: Settings;
  text: string;
}

export interface Tally {
  rowCount: number;
  errorCount: number;
  /** Rows with a point that was moved to the main part of the network. */
  movedCount: number;
  firstError?: string;
}

export interface ChunkResult extends Tally {
  text: string;
}

/** Somewhere to have chunks routed. */
export interface Runner {
  /** How many chunks it should be given at once. */
  capacity: number;
  run(chunk: Chunk): Promise<ChunkResult>;
  close(): Promise<void>;
}

export const NO_ROWS: Tally = { rowCount: 0, errorCount: 0, movedCount: 0 };

const OPEN_QUOTE = 'InvalidInput: the row opens a quote and does not close it. Close the quote, or write it twice.';

export function addTallies(a: Tally, b: Tally): Tally {
  return {
    rowCount: a.rowCount + b.rowCount,
    errorCount: a.errorCount + b.errorCount,
    movedCount: a.movedCount + b.movedCount,
    firstError: a.firstError ?? b.firstError,
  };
}

export function routeChunk(queryGraph: QueryGraph, { settings, text }: Chunk, transit?: Transit): ChunkResult {
  const { layout, format } = settings;
  const answerTo = pairRouter(queryGraph, settings, transit);
  const lineFor = lineWriter(format, layout);
  const tally = { ...NO_ROWS };
  const lines: string[] = [];
  for (const { rows, isBroken } of rowsIn(text, layout)) {
    for (const cells of rows) {
      if (isFiller(layout, cells)) continue;
      const answer = isBroken ? { error: OPEN_QUOTE } : answerTo(cells);
      if (answer.error) {
        // Cells past the header have no column to be kept in.
        const surplus = cells.slice(layout.header.length);
        if (surplus.some((cell) => cell.trim())) answer.error += ` Left over: ${surplus.join(layout.delimiter)}`;
        tally.errorCount++;
        tally.firstError ??= answer.error;
      }
      if (answer.isMoved) tally.movedCount++;
      tally.rowCount++;
      lines.push(lineFor(cells, answer));
    }
  }
  return { ...tally, text: lines.join('') };
}

/** Runs of sound rows, and between them each row with an open quote. */
function* rowsIn(text: string, layout: Layout): Generator<{ rows: string[][]; isBroken: boolean }> {
  const options = { ...layout.parserOptions, bom: false, from: 1 };
  const scan = recordScanner(layout.delimiter);
  let soundFrom = 0;
  for (let start = 0; start < text.length; ) {
    const { end, isBroken } = scan(text, start);
    if (isBroken) {
      yield { rows: parse(text.slice(soundFrom, start), options), isBroken: false };
      yield { rows: parse(text.slice(start, end), { ...options, quote: false }), isBroken };
      soundFrom = end;
    }
    start = end;
  }
  yield { rows: parse(text.slice(soundFrom), options), isBroken: false };
}

function pairRouter(
  queryGraph: QueryGraph,
  settings: Settings,
  transit?: Transit,
): (cells: readonly string[]) => Answer {
  const totalsOnly = settings.format === 'csv';
  const finder = finderOf(queryGraph, settings.search, totalsOnly, transit);
  const limits = snapLimitsOf(settings);
  // Finding the cause takes as long as a thousand routes, so that is left to `wayloom route`.
  const noRoute = `NoRoute: no roads open to profile ${queryGraph.engine.profile.name} connect the points. Run wayloom route on them to see why.`;
  return (cells) => {
    try {
      const itinerary = findItinerary(
        queryGraph,
        finder,
        snapAll(queryGraph, positionsIn(settings.layout, cells), limits),
      );
      if (typeof itinerary === 'number') return { error: noRoute };
      const { legs, snaps } = itinerary;
      return {
        meters: reported(legs[0].meters),
        seconds: reported(legs[0].seconds),
        geometry: totalsOnly ? undefined : routeFeature(queryGraph, itinerary, finder).geometry,
        isMoved: snaps[0].isMoved || snaps[1].isMoved,
      };
    } catch (error) {
      if (error instanceof RoutingError) return { error: `${error.code}: ${error.message}` };
      throw error;
    }
  };
}
