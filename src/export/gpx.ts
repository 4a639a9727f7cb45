import type { Position } from 'geojson';
import type { Route } from '../services/route-feature.ts';

const escaped = (text: string): string => text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);

/** GPX 1.1 with one track for each route, and the first route's waypoints. */
export function toGpx(routes: readonly Route[]): string {
  const place = ([lon, lat]: Position): string =>
    `lat="${lat.toFixed(7)}" lon="${(lon === 180 ? -180 : lon).toFixed(7)}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<gpx version="1.1" creator="wayloom" xmlns="http://www.topografix.com/GPX/1/1">',
    ...routes[0].properties.waypoints.map(({ location }, i) => `  <wpt ${place(location)}><name>${i + 1}</name></wpt>`),
    ...routes.flatMap(({ geometry, properties: { notices } }) => [
      `  <trk>${notices?.length > 0 ? `<desc>${escaped(notices.map(({ message }) => message).join(' '))}</desc>` : ''}<trkseg>`,
      ...geometry.coordinates.map((position) => `    <trkpt ${place(position)}/>`),
      '  </trkseg></trk>',
    ]),
    '</gpx>\n',
  ].join('\n');
}
