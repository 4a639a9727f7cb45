import { point } from '@turf/helpers';
import { formatMeters } from '../../geo/sphere.ts';
import type { Step } from '../../guidance/steps.ts';
import { describeStep } from '../../report/directions.ts';
import { button, html, icon } from '../dom.ts';
import type { Pane } from '../map/pane.ts';

const STRAIGHT = 'M12 20V5M7 10l5-5 5 5';
/** To the right; mirrored for the left. */
const TURNS: Record<string, string> = {
  slight: 'M9 20v-7l8-8M11 5h6v6',
  plain: 'M7 20v-8a3 3 0 0 1 3-3h9M15 5l4 4-4 4',
  sharp: 'M7 20V5l11 11M18 10v6h-6',
};
const U_TURN = 'M17 20V9a4.5 4.5 0 0 0-9 0v8M4 13l4 4 4-4';
const ROUNDABOUT = 'M5 12a7 7 0 0 1 12-5M19 12a7 7 0 0 1-12 5M17 3v4h-4M7 21v-4h4';
const DEPART = 'M12 15V4M8 8l4-4 4 4M12 15a2.5 2.5 0 1 0 .01 0';
const ARRIVE = 'M7 21V4h11l-3 4 3 4H7';
const STEP_ZOOM = 16.5;

function iconOf({ type, modifier = 'straight' }: Step): SVGElement {
  if (type === 'depart') return icon(DEPART);
  if (type === 'arrive') return icon(ARRIVE);
  if (type === 'roundabout' || type === 'rotary') return icon(ROUNDABOUT);
  if (modifier === 'uturn') return icon(U_TURN);
  if (modifier === 'straight') return icon(STRAIGHT);
  const mirror = modifier.endsWith('left') ? 'matrix(-1 0 0 1 24 0)' : '';
  return icon(TURNS[modifier.split(' ')[0]] ?? TURNS.plain, mirror);
}

/** Pointing at a step marks it on the map, and a click goes there. */
export function directionsOf(steps: readonly Step[], pane: Pane): HTMLElement {
  const items = steps.map((step) => {
    const mark = (): void => pane.draw({ spot: [point(step.location)] });
    const visit = (): void => {
      mark();
      pane.map.easeTo({ center: step.location, zoom: Math.max(STEP_ZOOM, pane.map.getZoom()) });
    };
    const length = step.type !== 'arrive' && html('small', {}, formatMeters(Math.round(step.distanceMeters)));
    const row = button({}, visit, iconOf(step), html('span', {}, describeStep(step)), length);
    row.addEventListener('mouseenter', mark);
    return html('li', {}, row);
  });
  const list = html('ol', { class: 'directions', 'aria-label': 'Directions' }, ...items);
  list.addEventListener('mouseleave', () => pane.draw({ spot: [] }));
  return list;
}
