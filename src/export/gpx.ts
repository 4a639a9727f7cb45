import type { Feature, Position } from 'geojson';
import type { Notice } from '../engine/notice.ts';
import { invalidInput, quote } from '../errors.ts';
import type { Route, Waypoint } from '../services/route-feature.ts';
import { escaped, type Features, labelOf, XML_DECLARATION } from './features.ts';

/** GPX 1.1 with one track for each route, and the first route's waypoints. */
export function toGpx(routes: Route | readonly Route[]): string {
  const list = [routes].flat();
  if (list.length === 0 || !list.every((route) => route?.geometry?.type === 'LineString')) {
    throw invalidInput(`toGpx was given ${quote(routes)}; expected a route, or a list of one or more.`);
  }
  return [...writeGpx({ each: () => list })].join('');
}

const place = ([lon, lat]: Position): string =>
  `lat="${lat.toFixed(7)}" lon="${(lon === 180 ? -180 : lon).toFixed(7)}"`;
const element = (name: string, text: string | undefined): string => (text ? `<${name}>${escaped(text)}</${name}>` : '');
const waypoint = (position: Position, name: string | undefined, description?: string): string =>
  `  <wpt ${place(position)}>${element('name', name)}${element('desc', description)}</wpt>\n`;

/** Points as waypoints and lines as tracks. Without points, the first route's own waypoints are numbered. */
export function* writeGpx({ each }: Features): Generator<string> {
  yield `${XML_DECLARATION}<gpx version="1.1" creator="wayloom" xmlns="http://www.topografix.com/GPX/1/1">\n`;
  let own: Waypoint[] | undefined;
  for (const feature of each()) {
    const { geometry, properties } = feature;
    own = geometry.type === 'Point' ? [] : (own ?? properties?.waypoints);
    if (geometry.type === 'Point') yield waypoint(geometry.coordinates, labelOf(feature), properties?.description);
  }
  for (const [i, { location }] of own?.entries() ?? []) yield waypoint(location, String(i + 1));
  for (const feature of each()) yield* track(feature);
  yield '</gpx>\n';
}

function* track(feature: Feature): Generator<string> {
  const { geometry, properties } = feature;
  if (geometry.type !== 'LineString') return;
  const notices = (properties?.notices as Notice[] | undefined)?.map(({ message }) => message).join(' ');
  yield `  <trk>${element('name', labelOf(feature))}${element('desc', notices)}<trkseg>\n`;
  for (const position of geometry.coordinates) yield `    <trkpt ${place(position)}/>\n`;
  yield '  </trkseg></trk>\n';
}
