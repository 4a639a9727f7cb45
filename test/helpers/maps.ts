import { join } from 'node:path';
import { Router, RoutingError } from '../../src/index.ts';

/** One unit is 0.001 degree near (0, 0). */
export const UNIT_METERS = 111.19508;
export const at = (x, y) => [x / 1000, y / 1000];

/** A LineString feature through `[x, y]` pairs in units. */
export const line = (points, properties = {}, id = undefined) => ({
  type: 'Feature',
  id,
  properties,
  geometry: { type: 'LineString', coordinates: points.map(([x, y]) => at(x, y)) },
});

export const collection = (...features) => ({ type: 'FeatureCollection', features });

/** A file among the real maps. */
export function dataFile(...parts) {
  if (!process.env.WAYLOOM_DATA) throw new Error('Set WAYLOOM_DATA to the folder of real maps.');
  return join(process.env.WAYLOOM_DATA, ...parts);
}

/** The RoutingError that `action` throws. */
export function failure(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof RoutingError) return error;
    throw error;
  }
  throw new Error('Expected a RoutingError.');
}

/**
 * Turns a drawing into OSM XML and reads it with the real importer. Each letter or digit is a node, a column is half
 * a unit and a row one unit. `ways` maps node names, such as `abc`, to tags (default class: residential); `nodes` maps
 * a name to tags; a restriction is `{ from, via, to, ...tags }`, where `via` is a node or a list of ways; a route
 * relation is `{ ways, ...tags }`.
 */
export async function drawn(drawing, { ways, nodes = {}, restrictions = [], routes = [] }, options = {}) {
  const places = {};
  drawing.split('\n').forEach((row, y) => {
    for (const { 0: name, index: x } of row.matchAll(/\w/g)) places[name] = at(x / 2, -y);
  });
  const nodeId = (name) => name.charCodeAt(0);
  const wayId = (name) => Object.keys(ways).indexOf(name) + 1;
  const tagsXml = (tags = {}) =>
    Object.entries(tags)
      .map(([k, v]) =>
        v === undefined ? '' : `<tag k="${k}" v="${v.replace(/[&<"]/g, (c) => `&#${c.charCodeAt(0)};`)}"/>`,
      )
      .join('');
  const member = (type, ref, role) => `<member type="${type}" ref="${ref}" role="${role}"/>`;
  const wayMembers = (names, role) => [names].flat().map((name) => member('way', wayId(name), role));
  const xml = [
    ...Object.entries(places).map(
      ([name, [lon, lat]]) => `<node id="${nodeId(name)}" lon="${lon}" lat="${lat}">${tagsXml(nodes[name])}</node>`,
    ),
    ...Object.entries(ways).map(([name, tags]) => {
      const refs = [...name].map((node) => `<nd ref="${nodeId(node)}"/>`).join('');
      return `<way id="${wayId(name)}">${refs}${tagsXml({ highway: 'residential', ...tags })}</way>`;
    }),
    ...restrictions.map(({ from, via, to, ...tags }, index) => {
      const vias = Array.isArray(via) ? wayMembers(via, 'via') : [member('node', nodeId(via), 'via')];
      const members = [...wayMembers(from, 'from'), ...vias, ...wayMembers(to, 'to')].join('');
      return `<relation id="${index + 1}">${members}${tagsXml({ type: 'restriction', ...tags })}</relation>`;
    }),
    ...routes.map(
      ({ ways, ...tags }, index) =>
        `<relation id="${index + 101}">${wayMembers(ways, '').join('')}${tagsXml({ type: 'route', ...tags })}</relation>`,
    ),
  ];
  const router = await Router.load(new TextEncoder().encode(`<osm>${xml.join('\n')}</osm>`), options);
  /** The route through the named points, such as `'ac'`. */
  const route = (names, request = {}) =>
    router.route(
      [...names].map((name) => places[name]),
      request,
    );
  /** The ways that route takes, such as `'ab bc'`, or the code of its error. */
  const taken = (names, request = {}) => {
    try {
      return route(names, request)
        .properties.sourceIds.map((id) => Object.keys(ways)[id - 1])
        .join(' ');
    } catch (error) {
      if (error instanceof RoutingError) return error.code;
      throw error;
    }
  };
  return { router, places, route, taken };
}
