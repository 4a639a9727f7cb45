// shpjs parses whole files and takes a truncated one for whole, so it is handed checked batches of records.
import { invalidInput, messageOf, RoutingError } from '../../errors.ts';
import type { Properties } from '../../network/network.ts';
import { ByteReader, type Chunks, concatenate, MAX_FEATURE_BYTES, MEGABYTE, tooLarge, viewOf } from '../bytes.ts';
import { encodingNamed, encodingOfDriver } from '../encoding.ts';
import { countSkipped, type FeatureSink } from '../features/sink.ts';
import type { OpenFile } from '../open-file.ts';

const SHP_HEADER_BYTES = 100;
const RECORD_HEADER_BYTES = 8;
const DBF_HEADER_BYTES = 32;
const DBF_FIELD_BYTES = 32;
const END_OF_FIELDS = 0x0d;
const DELETED = 0x2a;
const LANGUAGE_DRIVER_BYTE = 29;
const BATCH_RECORDS = 1000;
const GARBLED =
  'Some text of the .dbf file is in an unknown encoding. Name it with --encoding (encoding in code), such as windows-1252.';

export async function readShapefile(
  { reader: shp, platform, encoding }: OpenFile,
  features: FeatureSink,
): Promise<void> {
  const dbfChunks = platform.companion('dbf');
  if (!dbfChunks) {
    const advice = 'Put the .dbf and .prj files beside the .shp file, or all of them in one zip archive.';
    throw invalidInput(`The shapefile's .dbf file, which holds its attributes, is missing. ${advice}`);
  }
  features.crs = await smallText(platform.companion('prj'));
  const dbf = new ByteReader(dbfChunks);
  try {
    const declared = encoding ?? (await smallText(platform.companion('cpg')));
    const { count, takeRows } = await openTable(dbf, declared, features.report.notes);
    const header = await shp.takeExactly(SHP_HEADER_BYTES, '.shp');
    const length = 2 * viewOf(header).getUint32(24);
    let shapeCount = 0;
    while (shp.position < length) {
      const geometries = await takeShapes(shp, header, length);
      shapeCount += geometries.length;
      if (shapeCount > count) break;
      for (const [i, properties] of (await takeRows(geometries.length)).entries()) {
        if (properties) features.row(shapeCount - geometries.length + i, properties, geometries[i]);
        else countSkipped(features, 'deleted objects');
      }
    }
    if (shapeCount !== count) {
      const shapes = shapeCount > count ? 'more' : shapeCount;
      throw invalidInput(
        `The .dbf file has ${count} rows and the .shp file ${shapes} shapes; expected a matching pair.`,
      );
    }
  } catch (error) {
    if (error instanceof RoutingError) throw error;
    throw invalidInput(`The shapefile is damaged (${messageOf(error)}). Fetch or export it again.`);
  } finally {
    await dbf.close();
  }
}

/** Only its build for `import` works in Node, and the command would `require` a static import. */
// @ts-expect-error shpjs has no type declarations.
const shpjs = () => import('shpjs');

async function smallText(chunks: Chunks | undefined): Promise<string | undefined> {
  if (!chunks) return undefined;
  const reader = new ByteReader(chunks);
  const text = new TextDecoder().decode(await reader.take(MEGABYTE)).trim();
  await reader.close();
  return text || undefined;
}

async function takeShapes(shp: ByteReader, header: Uint8Array, length: number): Promise<unknown[]> {
  const parts = [header];
  const batchEnd = Math.min(length, shp.position + MEGABYTE);
  let count = 0;
  for (; count < BATCH_RECORDS && shp.position < batchEnd; count++) {
    const recordHeader = await shp.takeExactly(RECORD_HEADER_BYTES, '.shp');
    const size = 2 * viewOf(recordHeader).getUint32(4);
    if (size > MAX_FEATURE_BYTES) throw tooLarge(`The shape at byte ${shp.position} of the .shp file`);
    parts.push(recordHeader, await shp.takeExactly(size, '.shp'));
  }
  const shapes: unknown[] = (await shpjs()).parseShp(concatenate(parts));
  if (shapes.length !== count) throw new Error('a record of the wrong length');
  return shapes;
}

/** A deleted row comes back as undefined. */
async function openTable(dbf: ByteReader, declared: string | undefined, notes: string[]) {
  const start = await dbf.takeExactly(DBF_HEADER_BYTES, '.dbf');
  const view = viewOf(start);
  const [count, headerBytes, rowBytes] = [view.getUint32(4, true), view.getUint16(8, true), view.getUint16(10, true)];
  if (headerBytes <= DBF_HEADER_BYTES || rowBytes === 0) throw new Error('a .dbf header of the wrong length');
  const fields = new Uint8Array(await dbf.takeExactly(headerBytes - DBF_HEADER_BYTES, '.dbf'));
  let fieldsEnd = 0;
  for (; fieldsEnd < fields.length - 1 && fields[fieldsEnd] !== END_OF_FIELDS; fieldsEnd += DBF_FIELD_BYTES) {
    // A date is read as text: as a Date it would depend on the time zone, and so would the built file.
    if (fields[fieldsEnd + 11] === 'D'.charCodeAt(0)) fields[fieldsEnd + 11] = 'C'.charCodeAt(0);
  }
  const header = concatenate([start, fields.subarray(0, fieldsEnd + 1)]);
  const encoding = encodingNamed(declared ?? '') ?? encodingOfDriver(start[LANGUAGE_DRIVER_BYTE]);
  const takeRows = async (rowCount: number): Promise<Array<Properties | undefined>> => {
    const rows = await dbf.takeExactly(rowCount * rowBytes, '.dbf');
    viewOf(header).setUint32(4, rowCount, true);
    const parsed: Properties[] = (await shpjs()).parseDbf(concatenate([header, rows]), encoding);
    const isGarbled = (value: unknown): boolean => typeof value === 'string' && /\uFFFD./.test(value);
    if (!notes.includes(GARBLED) && parsed.some((row) => Object.values(row).some(isGarbled))) notes.push(GARBLED);
    return parsed.map((row, i) => (rows[i * rowBytes] === DELETED ? undefined : row));
  };
  return { count, takeRows };
}
