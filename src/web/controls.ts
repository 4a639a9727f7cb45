// The panel's form, its list of points, and the hint over the map. A field's name is its key in the state.
import { formatPosition } from '../geo/sphere.ts';
import type { App } from './app.ts';
import { button, formatCount, html, icon, part } from './dom.ts';
import { pinLook } from './map/pins.ts';
import type { Roads } from './map/roads.ts';
import { parseState, type State } from './state.ts';

const CROSS = 'M7 7l10 10M17 7L7 17';

export class Controls {
  private readonly app: App;
  private readonly form = part<HTMLFormElement>('controls');
  private shownRoads?: Roads;

  constructor(app: App) {
    this.app = app;
    this.form.addEventListener('submit', (event) => event.preventDefault());
    this.form.addEventListener('change', ({ target }) => {
      const { name, value } = target as HTMLInputElement;
      // Through the URL's reader, which knows each field's type and range.
      app.update({ [name]: parseState(`${name}=${encodeURIComponent(value)}`)[name as keyof State] });
    });
    const actions: Record<string, () => void> = {
      reverse: () => app.update({ points: app.state.points.toReversed() }),
      clear: () => app.update({ points: [] }),
      reseed: () => app.update({ seed: Math.floor(app.state.seed) + 1 }),
      sketch: () => (app.sketch ? app.endSketch(true) : app.beginSketch()),
      'clear-areas': () => app.update({ avoid: [] }),
      fold: () => {
        part('fold').ariaExpanded = String(!document.body.classList.toggle('folded'));
      },
    };
    for (const [id, action] of Object.entries(actions)) part(id).addEventListener('click', action);
    window.addEventListener('keydown', (event) => {
      if (!app.sketch || (event.key !== 'Escape' && event.key !== 'Enter')) return;
      event.preventDefault();
      app.endSketch(event.key === 'Enter');
    });
  }

  render(): void {
    const { state, profile, sketch, roads } = this.app;
    if (roads !== this.shownRoads) this.renderMap(roads);
    const values = { ...state, profile: profile.name, minimize: state.minimize || profile.minimize };
    for (const field of this.form.querySelectorAll<HTMLInputElement>('[name]')) {
      const value = String(values[field.name as keyof State]);
      if (field.type === 'radio') field.checked = field.value === value;
      else field.value = value;
    }
    const situations: string[] = [state.mode, state.mode === 'route' ? state.algorithm : ''];
    for (const element of this.form.querySelectorAll<HTMLElement>('[data-for]')) {
      element.hidden = !element.dataset.for?.split(' ').some((word) => situations.includes(word));
    }
    part('sketch').textContent = sketch ? 'Finish the area' : 'Avoid an area';
    part('sketch').ariaPressed = String(sketch !== undefined);
    part('clear-areas').hidden = state.avoid.length === 0;
    part('hint').textContent = this.hint();
    this.renderPoints();
  }

  private renderMap(roads: Roads): void {
    this.shownRoads = roads;
    const { file } = this.app.state;
    const count = `${formatCount(roads.info.roadCount)} roads`;
    part('map-name').textContent = file ? `${file}, ${count}, in your browser` : count;
    const choices = roads.info.profiles.map(({ name }) =>
      html('label', {}, html('input', { type: 'radio', name: 'profile', value: name }), name),
    );
    part('profiles').replaceChildren(...choices);
  }

  private renderPoints(): void {
    const { app } = this;
    const { pointIndexes, state } = app;
    const rows = pointIndexes.map((index, pin) => {
      const { kind, label, title } = pinLook(pin, pointIndexes.length);
      const remove = (): void => app.update({ points: state.points.toSpliced(index, 1) });
      return html(
        'li',
        {},
        html('i', { class: 'pin', 'data-kind': kind, title }, label),
        html('span', {}, formatPosition(state.points[index]).replace(',', ', ')),
        button({ class: 'quiet', 'aria-label': `Remove ${title.toLowerCase()}` }, remove, icon(CROSS)),
      );
    });
    for (let pin = rows.length; pin < app.mode.leastPoints; pin++) {
      const { label, title } = pinLook(pin, app.mode.leastPoints);
      const prompt = `Click the map for the ${title.toLowerCase()}`;
      rows.push(html('li', { class: 'missing' }, html('i', { class: 'pin' }, label), html('span', {}, prompt)));
    }
    part('points').replaceChildren(...rows);
  }

  private hint(): string {
    const { sketch, mode, pointIndexes, showsExample, state } = this.app;
    if (sketch) return 'Click the corners of the area to avoid, then the first one again.';
    if (pointIndexes.length < mode.leastPoints) {
      return `Click the map to place the ${pointIndexes.length === 0 ? 'start' : 'end'}.`;
    }
    return showsExample && state.mode === 'route' ? 'Click the map to start your own route, or drag a pin.' : mode.hint;
  }
}
