// The panel's list of points, where they can also be typed or pasted.
import { formatPosition } from '../geo/sphere.ts';
import type { App } from './app.ts';
import { button, html, icon } from './dom.ts';
import { pinLook } from './map/pins.ts';
import { parsePositions } from './state.ts';

const CROSS = 'M7 7l10 10M17 7L7 17';

/** A row for each point that the mode uses, and an empty one for each that it lacks. */
export function pointRows(app: App): HTMLElement[] {
  const { pointIndexes, state, mode } = app;
  const count = Math.max(pointIndexes.length, mode.leastPoints);
  return Array.from({ length: count }, (_, pin) => {
    const { kind, label, title } = pinLook(pin, count);
    const index = pointIndexes[pin] ?? state.points.length;
    const point = state.points.at(index);
    const field = html('input', { 'aria-label': title, placeholder: 'Click the map, or type lon, lat' });
    field.value = point ? formatPosition(point).replace(',', ', ') : '';
    field.disabled = pin > pointIndexes.length;
    field.addEventListener('input', () => field.setCustomValidity(''));
    field.addEventListener('change', () => {
      const typed = parsePositions(field.value);
      if (typed.length === 1) return app.update({ points: state.points.toSpliced(index, 1, typed[0]) }, 'if-needed');
      field.setCustomValidity('Expected a longitude and a latitude in degrees, such as 11.97, 57.71.');
      field.reportValidity();
    });
    const remove = (): void => app.update({ points: state.points.toSpliced(index, 1) });
    return html(
      'li',
      {},
      html('i', { class: 'pin', 'data-kind': point ? kind : '' }, label),
      field,
      point && button({ class: 'quiet', 'aria-label': `Remove ${title.toLowerCase()}` }, remove, icon(CROSS)),
    );
  });
}
