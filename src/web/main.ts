import { setWorkerUrl } from 'maplibre-gl';
import { messageOf } from '../errors.ts';
import { App } from './app.ts';
import { accepted, server } from './backend.ts';
import { Controls } from './controls.ts';
import { part } from './dom.ts';
import { listenForFiles } from './files.ts';
import { listenToGestures } from './gestures.ts';
import { roadsOf } from './map/roads.ts';
import { showNotice } from './notice.ts';
import { parseState, type State } from './state.ts';

async function start(): Promise<App> {
  setWorkerUrl(new URL('maplibre-worker.js', import.meta.url).href);
  const [settings, roads] = await Promise.all([accepted(server.send({ url: '/page/settings.json' })), roadsOf(server)]);
  const app = new App(await settings.json(), roads, listenToGestures);
  const controls = new Controls(app);
  app.onRender = () => controls.render();

  // A link cannot carry a file, so the view in such a link waits until its file is opened again.
  let waiting: State | undefined;
  const followLink = (): void => {
    const state = parseState(location.hash);
    waiting = state.file && state.file !== app.state.file ? state : undefined;
    if (waiting) showNotice(`This link was made on the file ${state.file}. Open that file to see it.`);
    if (waiting) app.open({ ...parseState(''), file: app.state.file });
    else app.open(state, state.file ? app.roads : roads);
  };
  window.addEventListener('hashchange', followLink);
  followLink();
  listenForFiles((fileRoads, file) => {
    app.open(waiting?.file === file ? waiting : { ...parseState(''), mode: app.state.mode, file }, fileRoads);
    waiting = undefined;
  });
  return app;
}

part('dismiss').addEventListener('click', () => showNotice(''));
start().then(
  // For the browser's console: `wayloom.stage.main.map` is the MapLibre map.
  (app) => Object.assign(window, { wayloom: app }),
  (error) => {
    const message = messageOf(error);
    showNotice(/webgl/i.test(message) ? 'The map needs WebGL, which this browser has turned off.' : message);
  },
);
