import type { NumberArray } from '../arrays.ts';
import type { Router } from '../router.ts';
import type { WayloomFile } from '../storage/file.ts';
import type { Speeds } from '../traffic/speeds.ts';

/**
 * All that the router would store, in memory that threads share. Sending it to a thread copies no array, and neither
 * does opening it there with `Router.fromWayloomFile`, which takes this router's profile unless it is asked for another.
 */
export function shareMap(router: Router): WayloomFile {
  const { contents, sections } = router.toWayloomFile('plain');
  // As in a file, a profile's function stays behind.
  return {
    contents: JSON.parse(JSON.stringify(contents)),
    sections: mapValues(sections, (section) => mapValues(section, shared)),
  };
}

function mapValues<T, U>(record: Record<string, T>, convert: (value: T) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value)]));
}

function shared<T extends NumberArray>(array: T): T {
  if (array.buffer instanceof SharedArrayBuffer) return array;
  const Type = array.constructor as new (buffer: SharedArrayBuffer) => T;
  const copy = new Type(new SharedArrayBuffer(array.byteLength));
  copy.set(array);
  return copy;
}

/** The same speeds in memory that threads share. */
export function shareSpeeds(speeds: Speeds): Speeds {
  return { ...speeds, firstRule: shared(speeds.firstRule), rules: shared(speeds.rules) };
}
