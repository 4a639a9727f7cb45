import { invalidInput, quote } from '../errors.ts';
import type { BaseMap } from '../web/settings.ts';

/** Checks what the user gave as `--base-map`. */
export function baseMapOf(given: string): BaseMap {
  // Leaflet's templates name a subdomain and a retina suffix, which MapLibre does not fill in.
  const url = given.trim().replace('{s}', 'a').replace('{r}', '');
  const isWeb = /^https?:\/\//i.test(url) && URL.canParse(url) && /^[\w.:[\]-]+$/.test(new URL(url).host);
  const placeholders = ['{z}', '{x}', '{y}'].filter((placeholder) => url.includes(placeholder));
  if (isWeb && placeholders.length === 3) return { kind: 'raster', url };
  if (isWeb && placeholders.length === 0) return { kind: 'style', url };
  const expected = 'the http or https URL of a MapLibre style, or of raster tiles with {z}, {x} and {y}';
  throw invalidInput(`--base-map is ${quote(given)}; expected ${expected}.`);
}

/** Where the page may fetch from for this base map. A style names hosts of its own for tiles, fonts and icons. */
export function sourcesOf({ kind, url }: BaseMap): string {
  const { origin, protocol } = new URL(url);
  return kind === 'raster' ? origin : [...new Set(['https:', protocol])].join(' ');
}
