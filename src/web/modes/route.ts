import type { LineString } from 'geojson';
import type { OsrmWaypoint } from '../../api/waypoints.ts';
import type { Notice } from '../../engine/notice.ts';
import { formatMeters, type LonLat } from '../../geo/sphere.ts';
import type { Step } from '../../guidance/steps.ts';
import { formatDuration } from '../../report/text.ts';
import { button, html } from '../dom.ts';
import { COLORS } from '../map/colors.ts';
import { lineThrough } from '../map/overlays.ts';
import { directionsOf } from './directions.ts';
import type { Mode, Result, Scene } from './mode.ts';
import { noticeList } from './notices.ts';

interface OsrmStep extends Pick<Step, 'name' | 'ref' | 'destinations' | 'mode'> {
  maneuver: Pick<Step, 'type' | 'modifier' | 'exit' | 'location'> & { bearing_before: number; bearing_after: number };
  geometry: LineString;
  rotary_name?: string;
  distance: number;
  duration: number;
}

interface OsrmRoute {
  distance: number;
  duration: number;
  notices: Notice[];
  legs: Array<{ summary: string; steps: OsrmStep[] }>;
}

export const route: Mode = {
  leastPoints: 2,
  indexesOf: (count) => Array.from({ length: count }, (_, index) => index),
  afterClick: (points, clicked) => [...points, clicked],
  hint: 'Drag a pin or the line, or click to add a stop.',
  isLive: ({ algorithm }) => algorithm !== 'genetic',
  run,
};

async function run({ state, points, stage, ask, update }: Scene): Promise<Result> {
  const { algorithm, preset, seed } = state;
  const { routes, waypoints } = await ask<{ routes: OsrmRoute[]; waypoints: OsrmWaypoint[] }>('route', {
    algorithm,
    ...(algorithm === 'genetic' ? { preset, seed } : { alternatives: 2 }),
    steps: true,
    overview: false,
    geometries: 'geojson',
  });
  const chosen = routes[state.route] ?? routes[0];
  const choices = routes.map((route, index) =>
    button(
      { class: 'choice', 'aria-pressed': String(route === chosen) },
      () => update({ route: index }),
      ...summaryOf(route),
    ),
  );
  const invitation = button(
    { class: 'invitation' },
    () => update({ mode: 'compare' }),
    'Watch A* and evolution find it',
  );
  const steps = chosen.legs.flatMap(({ steps }) => steps.map(stepOf));
  const drawing = {
    route: chosen.legs.map(({ steps }, leg) => lineThrough(lineOf(steps), { leg, color: COLORS.route })),
    alternatives: routes.flatMap((route, index) =>
      route === chosen ? [] : lineThrough(lineOf(route.legs[0].steps), { index }),
    ),
    tethers: waypoints.map(({ location }, index) => lineThrough([points[index], location])),
  };
  return {
    content: [
      html('div', { class: 'choices' }, ...choices),
      noticeList(chosen.notices),
      invitation,
      directionsOf(steps, stage.main),
    ],
    drawings: [drawing],
    extent: [...routes.flatMap(({ legs }) => legs.flatMap(({ steps }) => lineOf(steps))), ...points],
  };
}

function summaryOf({ duration, distance, legs }: OsrmRoute): HTMLElement[] {
  const streets = [...new Set(legs.map(({ summary }) => summary).filter(Boolean))].join(', ');
  return [
    html('strong', {}, formatDuration(duration)),
    html('span', {}, formatMeters(Math.round(distance))),
    html('small', {}, streets && `via ${streets}`),
  ];
}

function lineOf(steps: OsrmStep[]): LonLat[] {
  return steps.flatMap(({ geometry }) => geometry.coordinates as LonLat[]);
}

function stepOf({ maneuver, geometry, rotary_name, distance, duration, ...road }: OsrmStep): Step {
  return {
    ...road,
    ...maneuver,
    bearingBefore: maneuver.bearing_before,
    bearingAfter: maneuver.bearing_after,
    rotaryName: rotary_name,
    distanceMeters: distance,
    durationSeconds: duration,
    coordinates: geometry.coordinates as LonLat[],
  };
}
