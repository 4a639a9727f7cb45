// A request that failed, as a result like any other.
import { messageOf } from '../errors.ts';
import type { LonLat } from '../geo/sphere.ts';
import { table } from '../network/tags.ts';
import { Refusal } from './backend.ts';
import { button, html } from './dom.ts';
import type { Stage } from './map/stage.ts';
import type { Result } from './modes/mode.ts';

const TITLES = table({ NoRoute: 'No route', NoSegment: 'No road near', TooBig: 'Too much to ask' });
const CAUSES = table({
  gap: 'Gap in the roads',
  crossing: 'Roads cross without joining',
  island: 'Cut off from the rest',
  'one-way': 'One-way street',
  barrier: 'Barrier',
  ban: 'Banned turn',
  'closed-road': 'Closed to this profile',
  closure: 'Avoided area',
  via: 'No turning here',
  approach: 'Wrong side of the road',
});
/** What the page's user can do, where the API's remedy is a parameter that the page does not have. */
const REMEDIES = table({ NoSegment: 'Move the pin nearer to a road.', via: 'Move the stop.' });
const CLOSE_ZOOM = 18;

export function failureOf(error: unknown, points: LonLat[], stage: Stage): Result {
  const { code = '', details = {} } = error instanceof Refusal ? error : {};
  const title = TITLES[code] ?? 'That did not work';
  const isSnap = code === 'NoSegment';
  const place = isSnap ? points[details.point ?? 0] : details.location;
  // The sentence that OSRM's clients look for says nothing more to a reader.
  let message = messageOf(error).replace(/^Could not find a matching segment[^.]*\. /, '');
  const remedy = REMEDIES[details.reason ?? code];
  if (remedy && details.remedy) message = message.replace(details.remedy, remedy);
  const visit = place && (() => stage.main.map.flyTo({ center: place, zoom: CLOSE_ZOOM, maxDuration: 1500 }));
  const card = html(
    'div',
    { class: 'failure', role: 'alert' },
    html('b', {}, title),
    html('p', {}, message),
    visit && !isSnap && button({}, visit, 'Show me the place'),
  );
  return {
    content: [card],
    drawings: [],
    extent: place ? [...points, place] : points,
    onShown: () => place && stage.showTrouble(place, CAUSES[details.reason ?? ''] ?? title),
  };
}
