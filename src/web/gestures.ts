// What the pointer does on a map.
import type { MapMouseEvent } from 'maplibre-gl';
import type { App } from './app.ts';
import type { Pane } from './map/pane.ts';
import { positionOf } from './map/pins.ts';

/** A second click within this time makes a double click, which zooms and places nothing. */
const DOUBLE_CLICK_MS = 260;

export function listenToGestures(pane: Pane, app: App): void {
  const { map } = pane;
  const isOnMap = ({ originalEvent }: MapMouseEvent): boolean => originalEvent.target === map.getCanvas();
  const legAt = ({ point }: MapMouseEvent): number | undefined => pane.featureAt(point, 'route')?.properties.leg;
  let pendingClick: number | undefined;

  // A tap also makes mouse events, so this adds a via point on a touch screen too.
  map.on('mousedown', (event) => {
    const leg = app.sketch || !isOnMap(event) || event.originalEvent.button !== 0 ? undefined : legAt(event);
    if (leg === undefined) return;
    event.preventDefault();
    app.update({ points: app.state.points.toSpliced(leg + 1, 0, positionOf(event.lngLat)) });
    const drag = ({ lngLat }: MapMouseEvent): void => app.movePin(leg + 1, positionOf(lngLat), true);
    map.on('mousemove', drag);
    const drop = (): void => {
      map.off('mousemove', drag);
      app.update({});
    };
    window.addEventListener('mouseup', drop, { once: true });
  });

  map.on('click', (event) => {
    if (!isOnMap(event)) return;
    if (app.sketch) {
      if (app.sketch.click(event)) app.endSketch(true);
      return;
    }
    if (legAt(event) !== undefined) return;
    const alternative = pane.featureAt(event.point, 'alternatives');
    if (alternative) app.update({ route: alternative.properties.index });
    else if (event.originalEvent.detail < 2) {
      pendingClick = window.setTimeout(() => app.place(positionOf(event.lngLat)), DOUBLE_CLICK_MS);
    }
  });
  // A double tap zooms without any dblclick.
  for (const type of ['dblclick', 'zoomstart']) map.on(type, () => clearTimeout(pendingClick));

  map.on('mousemove', (event) => {
    app.sketch?.hover(event);
    const isOnLine = !app.sketch && (legAt(event) !== undefined || pane.featureAt(event.point, 'alternatives'));
    map.getCanvas().style.cursor = isOnLine ? 'pointer' : 'crosshair';
  });
}
