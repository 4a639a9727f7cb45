import readWorkbook from 'read-excel-file/universal';
import { RoutingError } from '../../errors.ts';
import { damaged, MEGABYTE } from '../bytes.ts';
import { chooseLayer } from '../layers.ts';

/** All sheets are unpacked and parsed at once. */
const MAX_UNPACKED_MEGABYTES = 256;

/** The sheet that is named, or else the first with any rows, as CSV, so that one reader finds the header of both. */
export async function sheetAsCsv(
  archive: Uint8Array,
  unpackedBytes: number,
  layer: string | undefined,
): Promise<Uint8Array> {
  if (unpackedBytes > MAX_UNPACKED_MEGABYTES * MEGABYTE) {
    throw new RoutingError(
      'TooBig',
      `The workbook unpacks to over ${MAX_UNPACKED_MEGABYTES} MB. Save its sheet as CSV.`,
    );
  }
  const sheets = await readWorkbook(new Uint8Array(archive).buffer).catch((error) => {
    throw damaged('workbook', error);
  });
  const name =
    layer &&
    chooseLayer(
      'workbook',
      sheets.map(({ sheet }) => sheet),
      layer,
    );
  const rows = sheets.find(({ sheet, data }) => (name ? sheet === name : data.length > 0))?.data ?? [];
  const cellOf = (value: unknown): string =>
    `"${(value instanceof Date ? value.toJSON() : String(value ?? '')).replaceAll('"', '""')}"`;
  return new TextEncoder().encode(rows.map((row) => `${row.map(cellOf).join()}\n`).join(''));
}
