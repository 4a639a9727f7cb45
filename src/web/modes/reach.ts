import { feature } from '@turf/helpers';
import { formatMeters } from '../../geo/sphere.ts';
import { formatDuration } from '../../report/text.ts';
import type { Isochrones } from '../../services/isochrone/index.ts';
import { html, swatch } from '../dom.ts';
import { COLORS } from '../map/colors.ts';
import { lineThrough } from '../map/overlays.ts';
import { FROM_ONE_POINT, type Mode, type Result, type Scene } from './mode.ts';
import { noticeList } from './notices.ts';

export const reach: Mode = { ...FROM_ONE_POINT, hint: 'Click the map, or drag the pin, to see what is in reach.', run };

async function run({ state: { minutes, direction }, points, ask }: Scene): Promise<Result> {
  const seconds = COLORS.bands.map((_, index) => (60 * minutes * (index + 1)) / COLORS.bands.length);
  const { features, waypoints, notices } = await ask<Isochrones>('isochrone', { seconds, direction });
  // They come largest first, which is the order to draw them in.
  const bands = features.map((area, index) => ({ ...area, color: COLORS.bands[features.length - 1 - index] }));
  const rows = bands
    .toReversed()
    .map(({ color, properties }) =>
      html(
        'li',
        {},
        swatch(color),
        html('b', {}, formatLimit(properties.seconds ?? 0)),
        html('span', {}, `${formatMeters(properties.roadMeters)} of road`),
      ),
    );
  const outline = bands[0].geometry.type === 'MultiPolygon' ? bands[0].geometry.coordinates.flat(2) : [];
  return {
    content: [html('ul', { class: 'bands' }, ...rows), noticeList(notices)],
    drawings: [
      {
        bands: bands.map(({ geometry, color }) => feature(geometry, { color })),
        tethers: [lineThrough([points[0], waypoints[0].location])],
      },
    ],
    extent: [...points, ...outline],
  };
}

/** A third of the minutes need not be whole, and must not be shown rounded. */
function formatLimit(seconds: number): string {
  const rest = Math.round(seconds % 60);
  return seconds < 60 || rest === 0 ? formatDuration(seconds) : `${formatDuration(seconds - rest)} ${rest} s`;
}
