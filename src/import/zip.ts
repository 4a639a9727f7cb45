import { unzipSync } from 'fflate';
import { invalidInput, mention, messageOf, quote, RoutingError, say } from '../errors.ts';
import { type ByteReader, type Chunks, checkExpansion, chunksOf, MEGABYTE, type Platform } from './bytes.ts';
import { needsOgr2ogr } from './unreadable.ts';

/** An archive's index is at its end, so the whole archive is held in memory. */
const MAX_ZIP_BYTES = 4000 * MEGABYTE;
const MAP_NAME = /\.(shp|geojson\w*|(nd)?jsonl?|osm|pbf|gr)(\.gz)?$/i;
const ROAD_NAME = /road_?link|roads|street|cent(er|re)_?line|edges/i;

/** Finds the map in a zip archive, and the files that go with it. */
export async function openZip(
  reader: ByteReader,
  layer: string | undefined,
): Promise<{ file: Chunks; companion: Platform['companion'] }> {
  const archive = await reader.take(MAX_ZIP_BYTES);
  if (!(await reader.isAtEnd())) throw new RoutingError('TooBig', 'The zip archive is over 4 GB. Unpack it first.');
  const names: string[] = [];
  unzip(archive, ({ name }) => {
    // A damaged index can claim billions of entries.
    if (names.push(name) > archive.length / 46) throw new Error('an index longer than the archive');
    return false;
  });
  const chosen = chooseMap(
    names.filter((name) => !/(^|\/)(__MACOSX\/|\._)/.test(name)),
    layer,
  );
  async function* extract(wanted: string): Chunks {
    const files = unzip(archive, ({ name, originalSize }) => {
      if (name === wanted) checkExpansion(archive.length, originalSize);
      return name === wanted;
    });
    yield* chunksOf(files[wanted]);
  }
  return {
    file: extract(chosen),
    companion(extension) {
      const wanted = chosen.replace(MAP_NAME, `.${extension}`).toLowerCase();
      const found = names.find((name) => name.toLowerCase() === wanted);
      return found === undefined ? undefined : extract(found);
    },
  };
}

function unzip(
  archive: Uint8Array,
  filter: (entry: { name: string; originalSize: number }) => boolean,
): Record<string, Uint8Array> {
  try {
    return unzipSync(archive, { filter });
  } catch (error) {
    if (error instanceof RoutingError) throw error;
    throw invalidInput(`The zip archive is truncated or damaged (${messageOf(error)}). Fetch it again.`);
  }
}

function chooseMap(names: string[], layer: string | undefined): string {
  const maps = names.filter((name) => MAP_NAME.test(name));
  const stemOf = (name: string): string => name.replace(/^.*\//, '').replace(MAP_NAME, '');
  if (maps.length === 0) {
    if (names.some((name) => /\.gdbtable$/i.test(name))) throw needsOgr2ogr('a zipped file geodatabase', 'map.gdb.zip');
    if (names.some((name) => /\.gpkg$/i.test(name))) throw needsOgr2ogr('a zipped GeoPackage', 'map.gpkg');
    throw invalidInput(`The zip archive holds ${quote(names)}; expected a shapefile, GeoJSON or OSM data.`);
  }
  let matches = maps;
  if (layer !== undefined) {
    const isLayer = (text: string): boolean => text.toLowerCase() === layer.toLowerCase();
    matches = maps.filter((name) => [name, stemOf(name), name.replace(/^.*\//, '')].some(isLayer));
  } else if (maps.length > 1) matches = maps.filter((name) => ROAD_NAME.test(stemOf(name)));
  if (matches.length === 1) return matches[0];
  const choices = `${maps.slice(0, 30).join(', ')}${maps.length > 30 ? ', …' : ''}`;
  throw invalidInput(
    `The zip archive holds the layers ${choices}.`,
    {},
    say`Name the one with the roads, with ${mention('layer')}.`,
  );
}
