// Holds the state. Each change goes to the URL, the controls and the map, and then to the backend for an answer.
import type { LonLat } from '../geo/sphere.ts';
import { accepted } from './backend.ts';
import { html, part } from './dom.ts';
import { failureOf } from './failure.ts';
import { areaWithin } from './map/overlays.ts';
import type { Pane } from './map/pane.ts';
import type { Roads } from './map/roads.ts';
import { Sketch } from './map/sketch.ts';
import { Stage } from './map/stage.ts';
import { MODES } from './modes/index.ts';
import type { Mode, Result, Scene } from './modes/mode.ts';
import { showNotice } from './notice.ts';
import type { PageSettings } from './settings.ts';
import { formatPositions, formatState, parseState, type State } from './state.ts';

/** Whether the camera goes to the next result: at once, smoothly, or only if some of it is out of sight. */
type Framing = 'jump' | 'fly' | 'if-needed';

/** Browsers limit how often a page may rewrite its URL. */
const URL_DELAY_MS = 150;

export class App {
  state = parseState('');
  roads: Roads;
  /** Set while the user draws an area. */
  sketch?: Sketch;
  /** Called whenever the state is to be shown. */
  onRender?: () => void;
  readonly stage: Stage;
  private request = new AbortController();
  private framing?: Framing;
  private isWaiting = false;
  /** A pin moved on while an answer was awaited. */
  private isBehind = false;
  private urlTimer?: number;

  constructor({ baseMap }: PageSettings, roads: Roads, onPane: (pane: Pane, app: App) => void) {
    this.roads = roads;
    this.stage = new Stage({
      baseMap,
      onPane: (pane) => onPane(pane, this),
      onPinMove: (index, position, isDragging) => this.movePin(index, position, isDragging),
      onBaseMapError: (message) => showNotice(`The base map did not load: ${message}`),
    });
    this.stage.showRoads(roads);
    this.stage.main.map.on('moveend', () => this.framing !== 'jump' && this.remember({ view: this.stage.view }));
  }

  get mode(): Mode {
    return MODES[this.state.mode];
  }

  /** Where in the state the points are that the mode uses. */
  get pointIndexes(): number[] {
    return this.mode.indexesOf(this.state.points.length);
  }

  get profile(): Roads['info']['profiles'][number] {
    const { profiles } = this.roads.info;
    return profiles.find(({ name }) => name === this.state.profile) ?? profiles[0];
  }

  /** The user has not yet placed or moved a point. */
  get showsExample(): boolean {
    const { example } = this.roads.info;
    return example.length > 0 && formatPositions(example) === formatPositions(this.state.points);
  }

  /** Starts afresh from a state, on other roads if they are given. With no points and no view it shows the example. */
  open(state: State, roads = this.roads): void {
    if (roads !== this.roads) {
      this.stage.showRoads(roads);
      this.roads.backend.close();
      this.roads = roads;
    }
    const { example, bounds } = roads.info;
    this.remember({ ...state, points: state.points.length > 0 || state.view.length > 0 ? state.points : example });
    this.framing = state.view.length > 0 ? undefined : 'jump';
    this.endSketch(false);
    this.stage.showResult([]);
    if (state.view.length > 0) this.stage.view = state.view;
    else
      this.stage.main.fit(
        this.state.points.length > 1 ? this.state.points : [bounds.slice(0, 2), bounds.slice(2)],
        false,
      );
    this.refresh();
  }

  /** Without `framing` the camera stays, as it must while the user works on the map itself. */
  update(change: Partial<State>, framing?: Framing): void {
    this.framing = 'mode' in change ? 'fly' : framing;
    this.remember({ route: 0, generation: -1, ...change });
    this.render();
    this.refresh();
  }

  /** A click on the map. On a route, the first one replaces the example. */
  place(position: LonLat): void {
    const isFresh = this.showsExample && this.state.mode === 'route';
    this.update({ points: this.mode.afterClick(isFresh ? [] : this.state.points, position) });
  }

  movePin(pin: number, position: LonLat, isDragging: boolean): void {
    const points = this.state.points.with(this.pointIndexes[pin], position);
    if (!isDragging || (this.mode.isLive(this.state) && !this.isWaiting)) {
      this.update({ points });
      return;
    }
    this.remember({ points });
    this.render();
    this.isBehind = this.mode.isLive(this.state);
  }

  beginSketch(): void {
    this.sketch = new Sketch(this.stage.panes);
    this.render();
  }

  endSketch(keeps: boolean): void {
    const corners = this.sketch?.corners ?? [];
    this.sketch?.erase();
    this.sketch = undefined;
    if (keeps && corners.length >= 3) this.update({ avoid: [...this.state.avoid, corners] });
    else this.render();
  }

  private get points(): LonLat[] {
    return this.pointIndexes.map((index) => this.state.points[index]);
  }

  private remember(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    clearTimeout(this.urlTimer);
    this.urlTimer = window.setTimeout(
      () => history.replaceState(null, '', `#${formatState(this.state)}`),
      URL_DELAY_MS,
    );
  }

  private render(): void {
    this.onRender?.();
    this.stage.split(this.state.mode === 'compare');
    this.stage.showInput(this.points, this.state.avoid);
  }

  private async refresh(): Promise<void> {
    this.request.abort();
    this.request = new AbortController();
    const { signal } = this.request;
    const { mode, points } = this;
    this.isBehind = false;
    this.setWaiting(true);
    const result =
      points.length < mode.leastPoints
        ? { content: [], drawings: [], extent: [] }
        : await mode.run(this.sceneFor(signal)).catch((error) => failureOf(error, points, this.stage));
    if (signal.aborted) return;
    this.present(result);
    this.setWaiting(false);
    if (this.isBehind) this.refresh();
  }

  private sceneFor(signal: AbortSignal): Scene {
    const { state, points, profile, stage } = this;
    const shared = {
      coordinates: points,
      // Naming the profile's own objective would only keep the request off the quickest path.
      minimize: (state.minimize !== profile.minimize && state.minimize) || undefined,
      avoid: state.avoid.length > 0 ? state.avoid.map(areaWithin) : undefined,
    };
    const ask: Scene['ask'] = async (service, options) => {
      const url = `/${service}/v1/${encodeURIComponent(profile.name)}`;
      const body = JSON.stringify({ ...shared, ...options });
      return (await accepted(this.roads.backend.send({ url, body }, signal))).json();
    };
    return { state, points, stage, signal, ask, update: this.update.bind(this), remember: this.remember.bind(this) };
  }

  private present({ content, drawings, extent, onShown }: Result): void {
    part('result').replaceChildren(html('div', {}, ...content));
    for (const id of ['first-caption', 'second-caption']) part(id).textContent = '';
    this.stage.showResult(drawings);
    const { framing, stage } = this;
    this.framing = undefined;
    const isInSight = framing === 'if-needed' && extent.every((position) => stage.main.shows(position));
    if (framing && !isInSight && extent.length > 1) stage.main.fit(extent, framing !== 'jump');
    onShown?.();
  }

  private setWaiting(isWaiting: boolean): void {
    this.isWaiting = isWaiting;
    // The last result stays in sight, but its buttons belong to a request that is over.
    Object.assign(part('result'), { ariaBusy: String(isWaiting), inert: isWaiting });
  }
}
