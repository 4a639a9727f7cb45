import { formatMeters } from '../../geo/sphere.ts';
import { formatDuration } from '../../report/text.ts';
import type { Loop } from '../../services/loop/index.ts';
import { html } from '../dom.ts';
import { COLORS } from '../map/colors.ts';
import { lineThrough } from '../map/overlays.ts';
import { directionsOf } from './directions.ts';
import { FROM_ONE_POINT, type Mode, type Result, type Scene } from './mode.ts';
import { noticeList } from './notices.ts';

export const loop: Mode = { ...FROM_ONE_POINT, hint: 'Click the map, or drag the pin, to start the loop there.', run };

async function run({ state: { km, seed }, points, stage, ask }: Scene): Promise<Result> {
  const { geometry, properties } = await ask<Loop>('loop', { meters: 1000 * km, seed, steps: true });
  const summary = html(
    'div',
    { class: 'choice lone' },
    html('strong', {}, formatMeters(properties.distanceMeters)),
    html('span', {}, formatDuration(properties.durationSeconds)),
    html('small', {}, `${formatMeters(Math.round(properties.repeatedMeters))} of it is covered twice`),
  );
  const steps = properties.legs.flatMap(({ steps = [] }) => steps);
  return {
    content: [summary, noticeList(properties.notices), directionsOf(steps, stage.main)],
    drawings: [
      {
        route: [lineThrough(geometry.coordinates, { color: COLORS.route })],
        tethers: [lineThrough([points[0], properties.waypoints[0].location])],
      },
    ],
    extent: [...geometry.coordinates, ...points],
  };
}
