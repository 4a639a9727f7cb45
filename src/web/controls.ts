// The panel's form, and the hint over the map. A field's name is its key in the state.
import type { App } from './app.ts';
import { formatCount, html, part } from './dom.ts';
import type { Roads } from './map/roads.ts';
import { pointRows } from './point-rows.ts';
import { parseState, type State } from './state.ts';

export class Controls {
  private readonly app: App;
  private readonly form = part<HTMLFormElement>('controls');
  private shownRoads?: Roads;
  private shownMode?: State['mode'];

  constructor(app: App) {
    this.app = app;
    this.form.addEventListener('submit', (event) => event.preventDefault());
    this.form.addEventListener('change', ({ target }) => {
      const { name, value } = target as HTMLInputElement;
      if (!name) return;
      // Through the URL's reader, which knows each field's type and range.
      app.update({ [name]: parseState(`${name}=${encodeURIComponent(value)}`)[name as keyof State] }, 'if-needed');
    });
    const actions: Record<string, () => void> = {
      reverse: () => app.update({ points: app.state.points.toReversed() }),
      clear: () => app.update({ points: [] }),
      reseed: () => app.update({ seed: Math.floor(app.state.seed) + 1 }, 'if-needed'),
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
    if (state.mode !== this.shownMode) this.form.parentElement?.scrollTo(0, 0);
    this.shownMode = state.mode;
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
    part('points').replaceChildren(...pointRows(this.app));
  }

  private renderMap(roads: Roads): void {
    this.shownRoads = roads;
    const { file } = this.app.state;
    const { roadCount } = roads.info;
    const count = `${formatCount(roadCount)} ${roadCount === 1 ? 'road' : 'roads'}`;
    part('map-name').textContent = file ? `${file}, ${count}` : count;
    part('close-file').hidden = file === '';
    const choices = roads.info.profiles.map(({ name }) =>
      html('label', {}, html('input', { type: 'radio', name: 'profile', value: name }), name),
    );
    part('profiles').replaceChildren(...choices);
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
